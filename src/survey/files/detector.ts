import type { ParentFolders } from '../../file-index/parent-folders.ts';
import type { Reader } from '../../file-index/reader.ts';
import type { Folder, IndexedFile } from '../../file-index/tree.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { FileSelection } from '../../knowledge/names.ts';
import type { Findings } from './findings.ts';
import type { StepMemory } from './step-memory.ts';

export interface DetectorContext {
  root: Folder;
  reader: Reader;
  memory: StepMemory;
  /** By the link's name. Complete once the walk is. */
  rootLinks(): Map<string, IndexedFile>;
  above: ParentFolders;
  knowledge: Knowledge;
  findings: Findings;
  /** It is what a project publishes, and no checkout. */
  isPackage: boolean;
}

/** Its picks are coarse: `inspect` makes the exact check. */
export interface Detector extends FileSelection {
  /** Also be given what is set aside or named like a secret. The reader still refuses the latter. */
  everywhere?: true;
  /** Called for the project's own files once their language and zone are set. A throw becomes an unknown. */
  inspect?(file: IndexedFile): void;
  /** Called for each of the project's own folders, after its files. */
  inspectFolder?(folder: Folder): void;
  /** Called after the walk, in the order of the detector list. */
  finish?(): void | Promise<void>;
}

export type DetectorFactory = (scan: DetectorContext) => Detector;

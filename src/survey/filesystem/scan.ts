import type { Folder } from '../../file-index/tree.ts';
import type { Findings } from './findings.ts';

/** One folder that was walked: the target, or a folder that the user added. */
export interface ScannedTree {
  /** Its files carry their language, zone, suite and size. */
  root: Folder;
  /** Real and absolute, with forward slashes and a closing one. */
  location: string;
  findings: Findings;
  /** Files that were off-limits when the walk began, and so are not in the tree. */
  withheld: string[];
  /** False when the walk was stopped. */
  isComplete: boolean;
  /** True when the sizes come from a sample. */
  hasEstimatedSizes: boolean;
  /** Things to tell the user about the walk itself, such as an ignore rule that was disregarded. */
  notices: string[];
}

export interface ScanProgress {
  files: number;
  /** The folder being read. */
  folder: string;
  /** The project's own files so far, by language. */
  languages: [string, number][];
}

import { type Folder, findNode, type IndexedFile, isFolder } from '../../../file-index/tree.ts';
import { parentOf } from '../../../text/paths.ts';
import type { Commands, ComponentKind, Manifest, Registry } from '../findings.ts';

/** One kind of manifest: how to know it and how to read it. */
export interface ManifestFormat {
  ecosystem: string;
  language: string;
  registry?: Registry;
  /** The coarse picks of a detector. `names` decides. */
  stems?: readonly string[];
  extensions?: readonly string[];
  names: RegExp;
  /** The name that its folder must have. */
  inFolder?: string;
  /** Listed among the build files, and a manifest only when it declares a project. */
  isBuildFile?: true;
  /** Deeper files of this name are not opened. */
  isForRootOnly?: true;
  /** Throws when the file is broken. */
  read(source: ManifestSource): Declared | undefined;
}

export interface ManifestSource {
  file: IndexedFile;
  folder: Folder;
  text: string;
  /** The start of another file, which is empty when there is no such file. */
  head(file: IndexedFile | undefined): string;
  /** Another manifest, parsed once for all that inherit from it. Undefined when it is missing or broken. */
  parsed(file: IndexedFile | undefined, parse: (text: string) => unknown): unknown;
}

/** What a manifest says, before it is tidied and its kind is judged. */
export interface Declared {
  name?: string;
  version?: string;
  description?: string;
  licence?: string;
  language?: string;
  isPrivate?: boolean;
  isWrapper?: boolean;
  /** It installs or builds something that can be started. */
  isProgram?: boolean;
  /** Made for other code to build on, so a framework among its dependencies does not make it an application. */
  isForReuse?: boolean;
  /** Where the manifest says so itself. */
  kind?: ComponentKind;
  runtime?: string[];
  development?: string[];
  links?: Manifest['links'];
  commands?: Commands;
  /** Those that its run commands name. */
  ports?: string[];
}

/** The folder of the package that a manifest describes. Python's lists may lie one level below it. */
export function packageFolderOf({ path }: Pick<Manifest, 'path'>): string {
  return parentOf(path.replace(/(^|\/)requirements\/(?=[^/]+\.(txt|in)$)/, '$1'));
}

export function fileAt(folder: Folder | undefined, path: string): IndexedFile | undefined {
  const node = folder && findNode(folder, folder.path + path);
  return node && !isFolder(node) ? node : undefined;
}

export function folderAt(folder: Folder | undefined, path: string): Folder | undefined {
  const node = folder && findNode(folder, folder.path + path);
  return node && isFolder(node) ? node : undefined;
}

/** The folder and those above it, nearest first. */
export function upwardFrom(folder: Folder | undefined): Folder[] {
  return folder ? [folder, ...upwardFrom(folder.parent)] : [];
}

/** The checked-in launcher of a build tool as it is typed from `folder`, or else the tool itself. */
export function launcher(folder: Folder, script: string, tool: string): string {
  const levels = upwardFrom(folder).findIndex((above) => fileAt(above, script));
  return levels < 0 ? tool : `${'../'.repeat(levels) || './'}${script}`;
}

/** The string that follows `lead` in code. One that is computed counts as missing. */
export function quotedAfter(code: string, lead: RegExp): string | undefined {
  const match = new RegExp(`(?:${lead.source})\\s*(?:"([^"\\n]*)"|'([^'\\n]*)')`, 'm').exec(code);
  const value = (match?.at(-2) ?? match?.at(-1))?.trim();
  return value && !/[#$]\{|^\$\w/.test(value) ? value : undefined;
}

/** Sorts links whose labels are free text. */
export function labelledLinks(entries: readonly (readonly [string, unknown])[]): Manifest['links'] {
  const labelled = (pattern: RegExp): string | undefined =>
    entries.flatMap(([label, url]) => (pattern.test(label) && typeof url === 'string' ? [url] : []))[0];
  return {
    repository: labelled(/^(source|repo|code|git(hub|lab)?$)/i),
    homepage: labelled(/^(home|website)/i),
    documentation: labelled(/^doc/i),
    issues: labelled(/issue|bug|tracker/i),
  };
}

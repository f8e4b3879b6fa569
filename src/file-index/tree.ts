import { type AsideReason, isOwn, type OwnZone, type Zone } from '../knowledge/tree.ts';
import { composed } from '../text/accents.ts';
import type { PatternStack } from './patterns.ts';

export { type AsideReason, type AsideZone, hasFile, isOwn, type OwnZone, type Zone } from '../knowledge/tree.ts';

/** A workflow or a changelog that a tool wrote is still the project's, unless it lies in build output. */
export function isOwnOrMadeForIt({ zone, folder }: IndexedFile): boolean {
  return isOwn(zone) || (zone === 'generated' && isOwn(folder.zone));
}

export interface Suite {
  framework: string;
  type: 'unit' | 'integration' | 'e2e';
}

export interface IndexedFile {
  readonly name: string;
  readonly folder: Folder;
  /** Lower case and without the dot; empty when there is none. */
  readonly extension: string;
  readonly isSecret: boolean;
  zone: Zone;
  language: string | undefined;
  suite: Suite | undefined;
  /** -1 until something has measured or estimated it. */
  bytes: number;
}

export interface Folder {
  readonly name: string;
  /** Empty for the target's root, and absolute within an added folder. */
  readonly path: string;
  readonly parent: Folder | undefined;
  readonly folders: Folder[];
  files: IndexedFile[];
  zone: Zone;
  /** Its own zone, or the last such zone above it: build output in a fixture is still a fixture. */
  ownZone: OwnZone;
  /** Set on the outermost folder that was set aside. */
  setAside: AsideReason | undefined;
  /** False for dependencies, for what is off-limits and for what could not be read. */
  wasEntered: boolean;
  /** The `linguist-language` lines that apply to its files. */
  languageMarks?: PatternStack<string>;
  /** With those of its subfolders. */
  fileCount: number;
}

export type TreeNode = Folder | IndexedFile;

export function isFolder(node: TreeNode): node is Folder {
  return 'folders' in node;
}

export function pathOf(node: TreeNode): string {
  return isFolder(node) ? node.path : node.folder.path + node.name;
}

export function newFolder(name: string, path: string, parent?: Folder): Folder {
  const [zone, ownZone] = [parent?.zone ?? 'shipped', parent?.ownZone ?? 'shipped'] as const;
  return {
    name,
    path,
    parent,
    folders: [],
    files: [],
    zone,
    ownZone,
    setAside: undefined,
    wasEntered: false,
    fileCount: 0,
  };
}

/** The folder and every folder beneath it, parents first. */
export function foldersUnder(root: Folder): Folder[] {
  const found = [root];
  for (const folder of found) for (const child of folder.folders) found.push(child);
  return found;
}

/** The file or folder at a path, with or without its closing slash. */
export function findNode(root: Folder, path: string): TreeNode | undefined {
  if (`${path}/` === root.path) return root;
  if (!path.startsWith(root.path)) return undefined;
  let node: TreeNode | undefined = root;
  for (const part of path.slice(root.path.length).split('/').filter(Boolean)) {
    if (!node || !isFolder(node)) return undefined;
    node = node.folders.find(({ name }) => name === part) ?? node.files.find(({ name }) => name === part);
  }
  return node;
}

/** As `findNode`, however the path's accents are composed. A folder can hold one name in several spellings. */
export function findSpellings(root: Folder, path: string): TreeNode[] {
  const [top, wanted] = [composed(root.path), composed(path)];
  if (!`${wanted}/`.startsWith(top)) return [];
  let nodes: TreeNode[] = [root];
  for (const part of wanted.slice(top.length).split('/').filter(Boolean)) {
    const isNamed = ({ name }: TreeNode): boolean => composed(name) === part;
    nodes = nodes
      .filter(isFolder)
      .flatMap(({ folders, files }) => [...folders.filter(isNamed), ...files.filter(isNamed)]);
  }
  return nodes;
}

const knownExtensions = new Map<string, string>();

/** Equal extensions share one string, which saves memory in a large tree and hashing in every later look-up. */
export function extensionOf(name: string): string {
  const dot = name.lastIndexOf('.');
  if (dot < 1) return '';
  const spelled = name.slice(dot + 1);
  let extension = knownExtensions.get(spelled);
  if (extension === undefined) {
    extension = spelled.toLowerCase();
    if (knownExtensions.size < 10_000) knownExtensions.set(spelled, extension);
  }
  return extension;
}

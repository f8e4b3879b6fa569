// As much of the file index as a parser may see.
import { nameOf, parentOf } from '../text/paths.ts';
import type { Matcher } from './names.ts';

/** Whose code a file is. */
export type Zone = OwnZone | AsideZone;
export type OwnZone = 'shipped' | 'upkeep' | 'docs' | 'test' | 'example' | 'fixture';
export type AsideZone = 'vendored' | 'generated' | 'minified' | 'ignored';
export type AsideReason = AsideZone | 'dependencies' | 'submodule' | 'worktree';

export function isOwn(zone: Zone): zone is OwnZone {
  return zone !== 'vendored' && zone !== 'generated' && zone !== 'minified' && zone !== 'ignored';
}

export interface FileView {
  readonly name: string;
  readonly folder: FolderView;
  /** Lower case and without the dot; empty when there is none. */
  readonly extension: string;
  readonly zone: Zone;
  readonly language: string | undefined;
  /** -1 until it has been opened. */
  readonly bytes: number;
}

export interface FolderView {
  readonly name: string;
  /** It ends in a slash, but is empty for the target's root. */
  readonly path: string;
  readonly parent: FolderView | undefined;
  readonly folders: readonly FolderView[];
  readonly files: readonly FileView[];
  readonly ownZone: OwnZone;
}

export interface ReaderView {
  text(file: FileView, most: number): string;
}

export function hasFile(folder: FolderView | undefined, names: Matcher): boolean {
  return folder?.files.some(({ name }) => names.test(name)) ?? false;
}

export function folderAt(folder: FolderView | undefined, path: string): FolderView | undefined {
  const parts = path.split('/').filter(Boolean);
  return parts.reduce((outer, part) => outer?.folders.find(({ name }) => name === part), folder);
}

export function fileAt(folder: FolderView | undefined, path: string): FileView | undefined {
  const wanted = nameOf(path);
  return folderAt(folder, parentOf(path))?.files.find(({ name }) => name === wanted);
}

/** The folder and those above it, nearest first. */
export function upwardFrom<Node extends { readonly parent?: Node }>(folder: Node | undefined): Node[] {
  return folder ? [folder, ...upwardFrom(folder.parent)] : [];
}

/** Every detector asks for this much of a file, so that one read serves them all. */
export const HEAD_BYTES = 4096;

/** Files without an extension that are neither scripts nor binaries, and so need not be opened. */
export const PLAIN_FILE =
  /^(Makefile|Kconfig|Kbuild|Dockerfile|BUILD|LICEN[CS]E|COPYING|NOTICE|README|AUTHORS|OWNERS|TODO|\.git\w+)$/;

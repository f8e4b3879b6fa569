import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { isInside } from '../file-index/guard.ts';
import type { Files } from '../system/files.ts';
import { isAbsolutePath } from '../text/paths.ts';
import { isUnnamedArchive } from './archive-bytes.ts';
import { archiveFormat, archiveOrigin, type Origin, remoteOrigin } from './origin.ts';

/** A folder or a single file to survey. */
export interface Target {
  /** Real and absolute. */
  path: string;
  /** The folder itself, or the one that holds the file, with forward slashes and a closing one. */
  location: string;
  onlyFile: string | undefined;
  /** What it was fetched or unpacked from. */
  origin?: Origin;
  /** It is what a project publishes, and no checkout. */
  isPackage?: boolean;
  /** About how it and its additions were fetched. */
  notices?: string[];
  /** The files in it and in its additions that arrived as Git LFS pointers. Absolute. */
  lfsPointers?: string[];
  /** The folder that holds all that is fetched. */
  fetchCache?: string;
}

/** Stands for the fetch cache in a saved path, as each machine has its own. */
const FETCHED = '~fetched/';

export function forwardSlashes(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/');
}

function asFolder(path: string): string {
  return path.endsWith('/') ? path : `${path}/`;
}

export function folderTarget(path: string): Target {
  return { path, location: asFolder(forwardSlashes(path)), onlyFile: undefined };
}

/** Undefined when there is neither a folder nor a regular file at the path. */
export function findTarget(files: Files, path: string): Target | undefined {
  const real = files.realPath(path);
  const stats = real === undefined ? undefined : files.stat(real);
  if (real === undefined || !(stats?.isFile() || stats?.isDirectory())) return undefined;
  const folder = stats.isFile() ? dirname(real) : real;
  const location = asFolder(forwardSlashes(folder));
  return { path: real, location, onlyFile: stats.isFile() ? basename(real) : undefined };
}

/** How a path is saved: relative to the target, so that it holds in a teammate's checkout too. */
export function savedPath(target: Target, path: string): string {
  if (!isAbsolutePath(path)) return path;
  if (target.fetchCache && isInside(path, target.fetchCache) && !isInside(path, target.location))
    return FETCHED + path.slice(target.fetchCache.length + 1);
  const fromTarget = forwardSlashes(relative(target.location, path));
  return fromTarget !== '' && path.endsWith('/') ? asFolder(fromTarget) : fromTarget;
}

/** How a path stands in the inventory: relative within the target, and absolute outside it. */
export function inventoryPath(target: Target, saved: string): string {
  const absolute = absolutePath(target, saved);
  return `${absolute}/`.startsWith(target.location) ? absolute.slice(target.location.length) : absolute;
}

export function absolutePath(target: Target, path: string): string {
  const isFetched = target.fetchCache && path.startsWith(FETCHED);
  const absolute = forwardSlashes(
    resolve(target.location, isFetched ? `${target.fetchCache}/${path.slice(FETCHED.length)}` : path),
  );
  return path.endsWith('/') ? asFolder(absolute) : absolute;
}

/** The shorter way to type a path from `from`. */
export function typedPath(from: string, path: string): string {
  const near = relative(from, path) || '.';
  return forwardSlashes(isAbsolute(near) || near.length > path.length ? path : near.replace(/^-/, './-'));
}

/** What a saved or typed target names, if not a plain folder or file. A path that exists wins. */
export function originAt(files: Files, from: string, text: string): Origin | undefined {
  const path = resolve(from, text);
  const stats = files.stat(path);
  if (!stats) return remoteOrigin(text) ?? (archiveFormat(path) && archiveOrigin(path));
  if (!stats.isFile()) return undefined;
  const realName = basename(files.realPath(path) ?? path);
  return archiveFormat(path) || archiveFormat(realName) || isUnnamedArchive(files, path, realName)
    ? archiveOrigin(join(files.realPath(dirname(path)) ?? dirname(path), basename(path)))
    : undefined;
}

/** How an origin is saved. An archive is a path like any other. */
export function savedOrigin(from: string, { kind, text }: Origin): string {
  return kind === 'archive' ? forwardSlashes(relative(from, text)) : text;
}

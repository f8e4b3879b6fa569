import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import type { Files } from '../system/files.ts';
import { isAbsolutePath } from '../text/paths.ts';

/** A folder or a single file to survey. */
export interface Target {
  /** Real and absolute. */
  path: string;
  /** The folder itself, or the one that holds the file, with forward slashes and a closing one. */
  location: string;
  onlyFile: string | undefined;
}

export function forwardSlashes(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/');
}

function asFolder(path: string): string {
  return path.endsWith('/') ? path : `${path}/`;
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
  const fromTarget = forwardSlashes(relative(target.location, path));
  return fromTarget !== '' && path.endsWith('/') ? asFolder(fromTarget) : fromTarget;
}

/** How a path stands in the inventory: relative within the target, and absolute outside it. */
export function inventoryPath(target: Target, saved: string): string {
  const absolute = absolutePath(target, saved);
  return `${absolute}/`.startsWith(target.location) ? absolute.slice(target.location.length) : absolute;
}

export function absolutePath(target: Target, path: string): string {
  const absolute = forwardSlashes(resolve(target.location, path));
  return path.endsWith('/') ? asFolder(absolute) : absolute;
}

/** The shorter way to type a path from `from`. */
export function typedPath(from: string, path: string): string {
  const near = relative(from, path) || '.';
  return forwardSlashes(isAbsolute(near) || near.length > path.length ? path : near.replace(/^-/, './-'));
}

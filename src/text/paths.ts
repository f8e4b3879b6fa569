// Inventory paths use forward slashes, and a folder ends in one. The target's root is '' and is shown as './'.

import { join } from 'node:path';

export function shownPath(path: string): string {
  return path === '' ? './' : path;
}

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/', path.length - 2) + 1);
}

export function nameOf(path: string): string {
  return path.slice(parentOf(path).length).replace(/\/$/, '');
}

/** An added folder's paths are absolute. */
export function isAbsolutePath(path: string): boolean {
  return /^([A-Za-z]:)?\//.test(path);
}

export function expandHome(home: string, path: string): string {
  return /^~($|[\\/])/.test(path) ? join(home, path.slice(1)) : path;
}

/** Whether `path` is `outer` or lies beneath it. */
export function isWithin(path: string, outer: string): boolean {
  if (outer === '' || outer === './') return !isAbsolutePath(path);
  return path === outer || (outer.endsWith('/') && path.startsWith(outer));
}

/** Sorted, and without the paths that lie beneath another one. */
export function outermost(paths: Iterable<string>): string[] {
  const kept: string[] = [];
  for (const path of [...new Set(paths)].sort()) {
    const last = kept.at(-1);
    if (last === undefined || !(isWithin(path, last) || (kept[0] === '' && isWithin(path, '')))) kept.push(path);
  }
  return kept;
}

export function depthOf(path: string): number {
  return parentOf(path).split('/').length - 1;
}

/** Shallow paths first, as a reader would look for them. */
export function shallowFirst<T extends { path: string }>(items: readonly T[]): T[] {
  const keyed = items.map((item) => ({ item, depth: depthOf(item.path) }));
  return keyed.sort((a, b) => a.depth - b.depth).map(({ item }) => item);
}

/** Linux makes up what these hold, and some of it has no end. Takes an absolute path. */
export function isKernelFolder(path: string): boolean {
  return /^\/(proc|sys|dev|run)\/?$/.test(path);
}

/** Whether a folder above the path is one of `folders`. */
export function isBeneathAny(path: string, folders: ReadonlySet<string>): boolean {
  for (let above = parentOf(path); above !== ''; above = parentOf(above)) {
    if (folders.has(above)) return true;
    if (above === '/') return false;
  }
  return folders.has('./') && isWithin(path, './');
}

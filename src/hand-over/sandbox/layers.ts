// What a sandbox is to hide and show, put in the order in which any system can apply it.
import { basename, dirname, join } from 'node:path';
import { isInside } from '../../file-index/guard.ts';
import type { Files } from '../../system/files.ts';

export interface Shown {
  path: string;
  isWritable: boolean;
  /** A folder to show in its place, where the system can. */
  from?: string;
}

/** Paths are absolute. The innermost entry decides for a path, and one that does not exist is passed over. */
export interface Enclosure {
  cwd: string;
  /** Hidden, but for what is shown within. */
  hidden: string[];
  /** Hidden, and it outranks what is shown at the same path. */
  closed: string[];
  shown: Shown[];
  ports: number[];
  /** Names that are not to resolve. */
  hosts: string[];
}

export type Layer =
  | { kind: 'hide' | 'close'; path: string; isFolder: boolean }
  | ({ kind: 'show' } & Shown)
  /** A link in a hidden folder, by which something that is shown is named. */
  | { kind: 'link'; path: string; to: string };

/** Outermost first, with real paths, and without what would change nothing. */
export function layersOf(files: Files, { hidden, closed, shown }: Enclosure): Layer[] {
  const wanted = new Map<string, Layer>();
  const cover = (kind: 'hide' | 'close', spelled: string): void => {
    const path = files.realPath(spelled.replace(/(?<=.)\/$/, ''));
    const stats = path === undefined ? undefined : files.stat(path);
    if (path && stats && !stats.isCharacterDevice()) wanted.set(path, { kind, path, isFolder: stats.isDirectory() });
  };
  for (const path of hidden) cover('hide', path);
  for (const entry of shown) {
    const path = files.realPath(entry.path);
    if (path) wanted.set(path, { ...entry, kind: 'show', path });
  }
  for (const path of closed) cover('close', path);

  const kept = new Map<string, Layer>();
  const above = (path: string): Layer | undefined =>
    dirname(path) === path ? undefined : (kept.get(dirname(path)) ?? above(dirname(path)));
  const isCovered = (path: string): boolean => ['hide', 'close'].includes(above(path)?.kind ?? '');
  for (const layer of [...wanted.values()].sort((a, b) => a.path.length - b.path.length)) {
    const outer = above(layer.path);
    const isNeeded = layer.kind === 'show' || !outer || (outer.kind === 'show' && !outer.from);
    if (isNeeded) kept.set(layer.path, layer);
  }

  const linksTo = (path: string): Layer[] => {
    if (dirname(path) === path) return [];
    const at = join(files.realPath(dirname(path)) ?? dirname(path), basename(path));
    const to = files.linkTarget(at) !== undefined && isCovered(at) && files.realPath(at);
    return [...linksTo(dirname(path)), ...(to ? [{ kind: 'link' as const, path: at, to }] : [])];
  };
  const links = new Map(shown.flatMap(({ path }) => linksTo(path)).map((link) => [link.path, link]));
  return [...kept.values(), ...links.values()];
}

export function holdsAnother(layer: Layer, layers: Layer[]): boolean {
  return layers.some((other) => other.kind === 'show' && isInside(other.path, layer.path));
}

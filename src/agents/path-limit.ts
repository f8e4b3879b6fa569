import { posix } from 'node:path';
import { UserError } from '../system/errors.ts';
import type { Files } from '../system/files.ts';
import { forwardSlashes } from '../target/target.ts';
import { unique } from '../text/lists.ts';
import type { Launch } from './launcher.ts';
import type { Restriction } from './restriction.ts';

/** A sandbox mounts over each closed path anew for every command, so more than this makes it slow. */
const FEW = 100;

const asFolder = (path: string): string => posix.join(path, '/');
const depthOf = (path: string): number => asFolder(path).split('/').length;

/** All of `folder` but the way to what is `needed`. A link is left, as closing it would close what it leads to. */
function around(files: Files, folder: string, needed: string[]): string[] {
  if (needed.includes(folder)) return [];
  if (!needed.some((path) => path.startsWith(folder))) return [folder];
  return files.list(folder).flatMap((entry) => {
    if (entry.isDirectory()) return around(files, `${folder}${entry.name}/`, needed);
    return entry.isFile() ? [folder + entry.name] : [];
  });
}

function outermost(paths: string[]): string[] {
  const all = new Set(paths);
  const isCovered = (path: string): boolean => {
    const parent = asFolder(posix.dirname(path));
    return parent.length < path.length && (all.has(parent) || isCovered(parent));
  };
  return [...all].filter((path) => !isCovered(path));
}

/** An agent in the copy needs nothing of the original, so whole folders can stand in for globs and long lists. */
function widened(files: Files, { restrictions, cwd, findings, readable }: Launch): Restriction[] {
  const needed = [cwd, findings, ...readable].map((path) => asFolder(forwardSlashes(path)));
  const bases = unique(restrictions.flatMap((restriction) => (restriction.kind === 'glob' ? restriction.base : [])));
  let paths = outermost([
    ...restrictions.flatMap((restriction) => (restriction.kind === 'path' ? restriction.path : [])),
    ...bases.flatMap((base) => around(files, base, needed)),
  ]);
  const deepest = paths.reduce((most, path) => Math.max(most, depthOf(path)), 0);
  for (let depth = deepest; depth > 0 && paths.length > FEW; depth--) {
    paths = outermost(
      paths.map((path) => {
        const parent = asFolder(posix.dirname(path));
        return depthOf(path) === depth && !needed.some((kept) => kept.startsWith(parent)) ? parent : path;
      }),
    );
  }
  return [
    ...paths.map((path): Restriction => ({ kind: 'path', path })),
    ...restrictions.filter(({ kind }) => kind !== 'path' && kind !== 'glob'),
  ];
}

/** The launch's restrictions, for a sandbox that takes at most `most` paths. */
export function withinPathLimit(files: Files, launch: Launch, most: number): Restriction[] {
  const restrictions = launch.isInPlace ? launch.restrictions : widened(files, launch);
  const count = restrictions.filter(({ kind }) => kind === 'path').length;
  if (count <= most) return restrictions;
  throw new UserError((option) => {
    const remedy = launch.isInPlace
      ? `Leave out ${option('inPlace')}, or mark folders instead of whole source types.`
      : 'Keep the workspace outside the target.';
    return `${count} paths are off-limits, and this agent's sandbox takes at most ${most}. ${remedy}`;
  });
}

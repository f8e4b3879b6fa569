import { Boundary } from '../file-index/boundary.ts';
import type { PathTest } from '../file-index/without-off-limits.ts';
import type { Files } from '../system/files.ts';
import { forwardSlashes, inventoryPath, type Target } from '../target/target.ts';
import { isAbsolutePath } from '../text/paths.ts';
import type { Scope } from './survey.ts';

/** Undefined when no path is off-limits, which spares every look that a test would take. */
export function pathTestOf(files: Files, target: Target, { paths, globs, addedFolders }: Scope): PathTest | undefined {
  if (paths.length + globs.length === 0) return undefined;
  const surveyed = new Boundary(paths, globs);
  // `*.json` speaks of what is surveyed, and not of the user's own settings.
  const elsewhere = new Boundary(
    paths,
    globs.filter((glob) => isAbsolutePath(glob) || glob.startsWith('../')),
  );
  const added = addedFolders.map((folder) => folder.replace(/\/?$/, '/'));
  return (absolute) => {
    const path = inventoryPath(target, forwardSlashes(absolute));
    const isSurveyed = !isAbsolutePath(path) || added.some((folder) => `${path}/`.startsWith(folder));
    const boundary = isSurveyed ? surveyed : elsewhere;
    if (boundary.hides(path)) return true;
    return /[^/]$/.test(path) && boundary.hides(`${path}/`) && files.stat(absolute)?.isDirectory() === true;
  };
}

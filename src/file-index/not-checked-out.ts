import { join } from 'node:path';
import { runGit } from '../system/git.ts';
import type { System } from '../system/system.ts';
import { captures } from '../text/loose-data.ts';
import { parentOf } from '../text/paths.ts';
import { isClosedToGit } from './git-inputs.ts';
import { findWorkTree, isSwitchedOn, ownGitFolder } from './repository.ts';
import { type PathTest, withoutOffLimits } from './without-off-limits.ts';

export const NOT_CHECKED_OUT = 'git tracks it, but it is not checked out (as in a sparse checkout)';

/** The outermost paths beneath `folder` that git tracks and has not checked out, from that folder. */
export async function notCheckedOut(system: System, folder: string, isOffLimits?: PathTest): Promise<string[]> {
  const files = withoutOffLimits(system.files, isOffLimits);
  const workTree = findWorkTree(files, folder);
  if (!workTree) return [];
  // A clone that was made with `--no-checkout` has no index.
  const hasIndex = files.stat(join(ownGitFolder(files, workTree), 'index'));
  if (hasIndex && !isSwitchedOn(files, workTree, 'sparseCheckout')) return [];
  if (isClosedToGit(system, workTree, hasIndex ? 'index' : 'history', isOffLimits)) return [];
  const listing = hasIndex ? ['ls-files', '-z', '-t'] : ['ls-tree', '-z', '-r', '--name-only', 'HEAD'];
  const { stdout } = await runGit(system, folder, listing);
  const known = new Map([['', true]]);
  const missing: string[] = [];
  const isThere = (path: string): boolean => {
    if (!known.has(path)) {
      const isOutermost = isThere(parentOf(path));
      known.set(path, isOutermost && system.files.stat(join(folder, path)) !== undefined);
      if (isOutermost && !known.get(path)) missing.push(path);
    }
    return known.get(path) === true;
  };
  for (const path of captures(stdout, hasIndex ? /(?:^|\0)S ([^\0]+)/g : /([^\0]+)/g)) isThere(path);
  return missing;
}

import { relative } from 'node:path';
import { findWorkTree } from '../file-index/repository.ts';
import type { GitHistory } from '../survey/git/history.ts';
import { runGit } from '../system/git.ts';
import { forwardSlashes } from '../target/target.ts';
import { textAt } from '../text/loose-data.ts';
import type { SinceSaved } from '../workspace/quiet.ts';
import { INVENTORY_JSON } from '../workspace/seal.ts';
import type { Plan } from './plan.ts';

/** What git says of the saved inventory. Where git may not be asked, one that lies in a repository counts as committed. */
export async function sinceSaved({ system, target, workspace }: Plan, history: GitHistory): Promise<SinceSaved> {
  if (workspace.wayToTarget === undefined || !workspace.has(INVENTORY_JSON))
    return { isCommitted: false, hasNewCommits: true };
  if (history.status !== 'found')
    return { isCommitted: Boolean(findWorkTree(system.files, target.path)), hasNewCommits: false };
  const git = (...args: string[]): ReturnType<typeof runGit> => runGit(system, target.path, args);
  const inTarget = (path: string): string => forwardSlashes(relative(target.path, path));
  const inventory = inTarget(workspace.pathOf(INVENTORY_JSON));
  const isCommitted = (await git('rev-parse', '--verify', '--quiet', `HEAD:./${inventory}`)).outcome === 'ok';
  const saved = textAt(workspace.savedInventory(), 'versionControl', 'commit') ?? null;
  const hasMoved = saved !== history.versionControl.commit;
  if (!isCommitted || !hasMoved) return { isCommitted, hasNewCommits: hasMoved };
  const ours = workspace.ownFiles.map(inTarget).filter((path) => !path.startsWith('../'));
  const others = ['.', ...ours.map((path) => `:(exclude,literal)${path}`)];
  const isSameAs = async (commit: string): Promise<boolean> =>
    /^[0-9a-f]{40,64}$/.test(commit) &&
    (await git('diff-tree', '-r', '--quiet', commit, 'HEAD', '--', ...others)).outcome === 'ok';
  if (await isSameAs(saved ?? '')) return { isCommitted, hasNewCommits: false };
  // The inventory may have been committed along with the work that it describes.
  const last = await git('rev-list', '-1', 'HEAD', '--', `:(literal)${inventory}`);
  return { isCommitted, hasNewCommits: !(await isSameAs(last.stdout.trim())) };
}

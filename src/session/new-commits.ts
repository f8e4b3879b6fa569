import { relative } from 'node:path';
import type { GitHistory } from '../survey/git/history.ts';
import { runGit } from '../system/git.ts';
import { forwardSlashes } from '../target/target.ts';
import { textAt } from '../text/loose-data.ts';
import { INVENTORY_JSON } from '../workspace/seal.ts';
import type { Plan } from './plan.ts';

/** Whether more than the workspace has been committed since its inventory was written, or was itself committed. */
export async function hasNewCommits({ system, target, workspace }: Plan, history: GitHistory): Promise<boolean> {
  if (history.status !== 'found') return false;
  const saved = textAt(workspace.savedInventory(), 'versionControl', 'commit');
  if ((saved ?? null) === history.versionControl.commit) return false;
  if (workspace.wayToTarget === undefined) return true;
  const git = (...args: string[]): ReturnType<typeof runGit> => runGit(system, target.path, args);
  const inTarget = (path: string): string => forwardSlashes(relative(target.path, path));
  const ours = workspace.ownFiles.map((path) => `:(exclude,literal)${inTarget(path)}`);
  const isSameAs = async (commit = ''): Promise<boolean> =>
    /^[0-9a-f]{40,64}$/.test(commit) &&
    (await git('diff-tree', '-r', '--quiet', commit, 'HEAD', '--', '.', ...ours)).outcome === 'ok';
  if (await isSameAs(saved)) return false;
  const last = await git('rev-list', '-1', 'HEAD', '--', `:(literal)${inTarget(workspace.pathOf(INVENTORY_JSON))}`);
  return !(await isSameAs(last.stdout.trim()));
}

// What each exclusion has matched in this checkout. An inventory may have come from a teammate, and a hand-over writes
// none, so from the first hand-over on this is also kept outside the workspace.
import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import type * as z from 'zod/mini';
import { digestOf, savedExclusionTrail } from '../decisions/trail.ts';
import type { ExclusionTrail } from '../survey/exclusion-trail.ts';
import { cacheFolder } from '../system/cache-folder.ts';
import { attempt } from '../system/files.ts';
import { replaceFiles } from '../system/safe-writes.ts';
import { without } from '../text/lists.ts';
import { pathAt } from '../text/loose-data.ts';
import { keptMatches } from '../workspace/local-state.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Plan } from './plan.ts';

function keptPath({ system, target }: Plan, { folder }: Workspace): string {
  const name = createHash('sha256').update(`${target.path}\0${folder}`).digest('hex').slice(0, 16);
  return join(cacheFolder(system), 'checkouts', `${name}.json`);
}

function trailIn(plan: Plan, workspace: Workspace): ExclusionTrail {
  const { system, target } = plan;
  const inventory = workspace.savedInventory();
  const saved = savedExclusionTrail(inventory);
  const kept = attempt(() =>
    keptMatches.parse(JSON.parse(String(system.files.readWhole(keptPath(plan, workspace), 2 ** 26)))),
  );
  if (pathAt(inventory, 'target', 'path') === target.path) return { ...saved, ...kept };
  const local = workspace.localMatches;
  const here = kept ?? local ?? { matched: [], lost: [], renamed: [] };
  const confirmedElsewhere = without(saved.renamed, local?.renamed ?? []);
  return { ...saved, ...here, renamed: [...here.renamed, ...confirmedElsewhere] };
}

/** An exclusion that is taken over from the target's own workspace brings its past along. */
export function checkoutTrail(plan: Plan): ExclusionTrail {
  const { workspace } = plan;
  const own = trailIn(plan, workspace);
  if (!workspace.targetsOwn) return own;
  const theirs = trailIn(plan, workspace.targetsOwn);
  const known = workspace.decisions.exclusions.map(digestOf);
  const joined = (list: keyof z.infer<typeof keptMatches>): string[] => [...own[list], ...without(theirs[list], known)];
  const start = own.commit ? own : { ...own, commit: theirs.commit };
  return { ...start, matched: joined('matched'), lost: joined('lost'), renamed: joined('renamed') };
}

/** Without `starts`, it only brings up to date what is already kept. */
export function keepTrail(plan: Plan, trail: ExclusionTrail | undefined, starts: boolean): void {
  const { files } = plan.system;
  const path = keptPath(plan, plan.workspace);
  if (!(starts && trail) && !files.stat(path)) return;
  // Where the cache cannot be written, the inventory's trail still holds.
  attempt(() => {
    if (!trail) return files.remove(path);
    files.makeFolder(dirname(path));
    replaceFiles(files, [{ path, content: JSON.stringify(keptMatches.parse(trail)) }]);
  });
}

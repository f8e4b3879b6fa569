import { type Caller, projectFolder } from '../command/caller.ts';
import { addedOrigin, addedPath, originAddition, originOf, parseUrlAddition } from '../decisions/additions.ts';
import { add, removeAddition } from '../decisions/edits.ts';
import { scopeOf } from '../decisions/scope.ts';
import { isInside } from '../file-index/guard.ts';
import { fetchOnDemand } from '../survey/origins.ts';
import { UserError } from '../system/errors.ts';
import type { Origin } from '../target/origin.ts';
import { folderTarget, originAt, type Target } from '../target/target.ts';
import { expandHome } from '../text/paths.ts';
import type { WorkspaceUse } from '../workspace/workspace.ts';
import type { SurveyOptions } from './options.ts';
import { makePlan, type Plan } from './plan.ts';

async function fetchTarget(caller: Caller, options: SurveyOptions, keeps: boolean): Promise<Target | undefined> {
  const { files, home } = caller.system;
  const origin = originAt(files, caller.cwd, expandHome(home, options.target ?? '.'));
  // Only a workspace may name an archive that is gone.
  if (!origin || (origin.kind === 'archive' && !keeps && !files.stat(origin.text))) return undefined;
  // Before the long part, as it may well be mistyped.
  projectFolder(caller, options.project);
  const { folder, origin: meant, isPackage, notices, lfsPointers } = await fetchOnDemand(caller, origin, keeps);
  return { ...folderTarget(folder), origin: meant, isPackage, notices, lfsPointers };
}

/** A web address that was typed as a repository, and cannot be cloned, is still worth handing to an agent. */
function asPage(plan: Plan, origin: Origin): Plan {
  const addition = originAddition(plan.target, origin);
  const reason = plan.decisions.additions.find(({ item }) => item === addition.item)?.reason ?? '';
  return {
    ...plan,
    decisions: add(removeAddition(plan.decisions, addition), { ...parseUrlAddition(origin.text), reason }),
  };
}

async function fetchAdditions(first: Plan, options: SurveyOptions, keeps: boolean): Promise<Plan> {
  const { system, cwd, target, workspace, decisions } = first;
  const typed = (options.add ?? []).flatMap(({ item }) => addedOrigin(system, cwd, item) ?? []);
  const { addedFolders } = scopeOf(decisions, target);
  // A workspace that came with the target could name any address.
  const unasked = isInside(workspace.folder, target.path) && {
    staysOffline: 'only adding it again is consent to that',
  };
  const notices = [...(target.notices ?? [])];
  let { lfsPointers = [] } = target;
  let plan = first;
  for (const addition of decisions.additions.filter(({ kind }) => kind === 'origin')) {
    const [saved, path = ''] = [originOf(target, addition), addedPath(target, addition)];
    if (!saved || !addedFolders.includes(path)) continue;
    const again = typed.find(({ text }) => text === saved.text);
    const isKnown = again || system.files.stat(path);
    try {
      const fetched = await fetchOnDemand({ ...plan, ...(!isKnown && unasked) }, again ?? saved, keeps);
      notices.push(...fetched.notices);
      lfsPointers = lfsPointers.concat(fetched.lfsPointers);
    } catch (error) {
      if (!(error instanceof UserError) || (again && !/^https?:/.test(again.text))) throw error;
      notices.push(again ? `${error.withFlags} It is recorded as a web page instead.` : error.withFlags);
      if (again) plan = asPage(plan, again);
    }
  }
  plan.notify(...notices);
  return { ...plan, target: { ...target, notices, lfsPointers } };
}

/** The plan, once its target and its additions are folders. With `keeps`, only what is not in the cache is fetched. */
export async function openPlan(
  caller: Caller,
  options: SurveyOptions,
  use: WorkspaceUse,
  keeps = false,
): Promise<Plan> {
  const plan = makePlan(caller, options, use, await fetchTarget(caller, options, keeps));
  const fetches = plan.target.origin || plan.decisions.additions.some(({ kind }) => kind === 'origin');
  return fetches ? fetchAdditions(plan, options, keeps) : plan;
}

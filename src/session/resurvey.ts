import { assess } from '../inventory/assess.ts';
import { buildInventory } from '../inventory/build.ts';
import { withRecalled } from '../survey/recalled.ts';
import { listAt, textAt } from '../text/loose-data.ts';
import { savedTarget } from '../workspace/saved.ts';
import { absoluteFor, type Caller } from './caller.ts';
import { warn } from './notices.ts';
import type { WorkspaceOptions } from './options.ts';
import { makePlan, type Plan } from './plan.ts';
import { type Derived, Session } from './session.ts';

export interface Resurvey extends Derived {
  plan: Plan;
}

export function planFromWorkspace(caller: Caller, { workspace = 'workspace', project }: WorkspaceOptions): Plan {
  const target = savedTarget(caller.system.files, absoluteFor(caller, workspace));
  return makePlan(caller, { target, workspace, project, web: false, services: false }, 'write');
}

/**
 * A workspace's target as its decisions and its files are now. Nothing is sent or contacted: what the web and the
 * services said is taken from the saved inventory, unless something has become off-limits since.
 */
export async function resurvey(plan: Plan): Promise<Resurvey> {
  const session = new Session(plan);
  await session.runUnattended();
  if (session.hasUnsavedDecisions) await session.saveDecisions();
  const { assessment: ofFiles } = session.derived;
  warn(plan, ofFiles);
  const saved = plan.workspace.savedInventory();
  const closedThen = new Set(listAt(saved, 'exclusions').map((exclusion) => textAt(exclusion, 'item')));
  if (!ofFiles.exclusions.every(({ item }) => closedThen.has(item))) return { plan, ...session.derived };
  const { survey, decisions } = session.state;
  const assessment = assess(withRecalled(survey, saved, ofFiles.product), decisions, plan.table);
  return { plan, assessment, inventory: buildInventory(assessment) };
}

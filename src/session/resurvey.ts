import { absoluteFor, type Caller } from '../command/caller.ts';
import { UserError } from '../system/errors.ts';
import { listAt, pathAt } from '../text/loose-data.ts';
import { savedTarget } from '../workspace/saved.ts';
import { stopIfGone } from './gone.ts';
import { warnAboutRun } from './notices.ts';
import { openPlan } from './open-plan.ts';
import type { WorkspaceOptions } from './options.ts';
import type { Plan } from './plan.ts';
import { type Assessed, Session } from './session.ts';

export interface Resurvey extends Assessed {
  plan: Plan;
  session: Session;
}

export function planFromWorkspace(
  caller: Caller,
  { workspace = 'workspace', project }: WorkspaceOptions,
): Promise<Plan> {
  const target = savedTarget(caller.system.files, absoluteFor(caller, workspace));
  return openPlan(caller, { target, workspace, project, web: false, services: false }, 'write', true);
}

/**
 * A workspace's target as its decisions and its files are now. Nothing is sent or contacted: what the web and the
 * services said is taken from the saved inventory, unless something has become off-limits since.
 */
export async function reassess(plan: Plan, meanwhile?: (session: Session) => Promise<void>): Promise<Resurvey> {
  const session = new Session(plan);
  await session.runUnattended();
  if (session.hasUnsavedDecisions) await session.saveDecisions();
  await meanwhile?.(session);
  session.pruneDerived();
  const { assessment: ofFiles } = session.assessed;
  warnAboutRun(plan, ofFiles);
  const saved = plan.workspace.savedInventory();
  const closedThen = new Set(listAt(saved, 'exclusions').map((exclusion) => pathAt(exclusion, 'item')));
  if (ofFiles.exclusions.every(({ item }) => closedThen.has(item))) session.recall(saved);
  return { plan, session, ...session.assessed };
}

/** Packets hold a minified bundle's recovered or beautified source, which is not committed, so each clone makes it. */
export async function deriveForPackets(session: Session): Promise<void> {
  const { materials, derived, exclusions } = session.assessed.assessment;
  const bundles = new Set(materials.byRow['source-bundled'].paths);
  const isWanted = derived.some(
    ({ kind, path, state }) => kind === 'beautify' && state === 'waiting' && bundles.has(path),
  );
  if (!isWanted || exclusions.some(({ kind, item, isGone }) => isGone || (kind === 'type' && item === 'source')))
    return;
  await session.makeDerived(session.plan.showProgress).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    session.plan.notify(error.message);
  });
}

/** Every hand-over starts here, and none goes on while it is in doubt where something off-limits lies. */
export async function resurvey(plan: Plan, isForPackets = false): Promise<Resurvey> {
  const surveyed = await reassess(plan, isForPackets ? deriveForPackets : undefined);
  surveyed.session.keepMatches(true);
  stopIfGone(plan, surveyed.assessment);
  return surveyed;
}

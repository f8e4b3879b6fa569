// The commands that survey a target, when nobody is there to ask.

import type { Caller } from '../command/caller.ts';
import { gapStateOf } from '../inventory/build.ts';
import { type Consequence, consequenceOf, type Gap } from '../inventory/gaps/gap.ts';
import type { GapState, Inventory } from '../inventory/inventory.ts';
import { UserError } from '../system/errors.ts';
import { typedPath } from '../target/target.ts';
import { INVENTORY_JSON } from '../workspace/seal.ts';
import { staleFiles } from '../workspace/stale-files.ts';
import { changesSince, type Written } from '../workspace/write-inventory.ts';
import { tellOfSuggestions, warnAboutRun } from './notices.ts';
import { openPlan } from './open-plan.ts';
import type { SurveyOptions } from './options.ts';
import type { Plan } from './plan.ts';
import { type Assessed, Session } from './session.ts';

export interface CheckResult extends Inventory {
  /** A line for each difference from the saved inventory. */
  changes: string[];
}

export interface GapsResult {
  formatVersion: 1;
  gaps: (Pick<Gap, 'id' | 'kind' | 'title' | 'why' | 'evidence' | 'advice'> & {
    state: GapState;
    consequence: Consequence;
  })[];
}

export async function surveyUnattended(plan: Plan): Promise<Assessed> {
  const session = new Session(plan);
  await session.runUnattended();
  warnAboutRun(plan, session.assessed.assessment);
  return session.assessed;
}

/** Tells what there is to tell once the inventory is written. */
export function notifyAfterWriting(plan: Plan, { assessment }: Written): void {
  warnAboutRun(plan, assessment);
  tellOfSuggestions(plan, assessment);
}

export async function checkPlan(plan: Plan): Promise<CheckResult> {
  const { workspace, cwd } = plan;
  const saved = workspace.savedInventory();
  if (saved === undefined) {
    const path = typedPath(cwd, workspace.pathOf(INVENTORY_JSON));
    throw new UserError(
      (option) =>
        `There is no inventory of this target to compare with at ${path}. Write one first by running discover, or give the ${option('workspace')} that holds it.`,
    );
  }
  // Web results and services are not compared, so nothing is asked of them.
  const { assessment, inventory } = await surveyUnattended({ ...plan, web: false, services: false, readsUsage: false });
  plan.notify(...staleFiles(workspace, assessment));
  return { ...inventory, changes: changesSince(saved, assessment, inventory) };
}

export async function check(caller: Caller, options: SurveyOptions): Promise<CheckResult> {
  return checkPlan(await openPlan(caller, options, 'read'));
}

export async function gaps(caller: Caller, options: SurveyOptions): Promise<GapsResult> {
  const { assessment } = await surveyUnattended(await openPlan(caller, options, 'read'));
  const listed = assessment.gaps.map((gap) => {
    const { id, kind, title, why, evidence, advice } = gap;
    return { id, kind, consequence: consequenceOf(gap), title, state: gapStateOf(gap), why, evidence, advice };
  });
  return { formatVersion: 1, gaps: listed };
}

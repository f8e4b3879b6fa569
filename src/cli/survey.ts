import { type Assessment, assess } from '../inventory/assess.ts';
import { buildInventory } from '../inventory/build.ts';
import { belongsInInventory } from '../inventory/gaps/gap.ts';
import type { Plan } from '../session/plan.ts';
import { notUtf8Notices } from '../survey/files/not-utf8.ts';
import { UserError } from '../system/errors.ts';
import { typedPath } from '../target/target.ts';
import { asJson } from '../text/json.ts';
import { counted } from '../text/wording.ts';
import { INVENTORY_JSON } from '../workspace/seal.ts';
import { DECISIONS } from '../workspace/workspace.ts';
import { changesSinceSaved, type Written, writeInventory } from '../workspace/write-inventory.ts';
import { closingLines, idleExclusions } from './closing-lines.ts';
import { asLines, type Context, EXIT, notify } from './context.ts';
import { makePlan } from './plan.ts';
import type { SurveyFlags } from './survey-flags.ts';
import { surveyUnattended } from './unattended.ts';

export function warn(context: Context, plan: Plan, assessment: Assessment): void {
  const idle = idleExclusions(context.system.files, assessment);
  notify(
    context,
    ...plan.workspace.notices,
    ...notUtf8Notices(assessment.findings),
    ...idle.map(
      ({ item }) =>
        `The exclusion "${item}" matches nothing. If it is a typo, correct it in the wizard or in ${DECISIONS}.`,
    ),
    ...assessment.missingFolders.map((path) => `The added folder ${path} is no longer there.`),
  );
}

function report(context: Context, plan: Plan, written: Written, asksForJson = false): number {
  warn(context, plan, written.assessment);
  const suggestions = written.assessment.gaps.filter((gap) => !belongsInInventory(gap) && !gap.answer).length;
  if (suggestions > 0)
    notify(
      context,
      `Usage history gave ${counted(suggestions, 'suggestion')}, kept out of the inventory. See discover usage.`,
    );
  const lines = asLines(closingLines(written, plan.workspace, context.cwd));
  if (asksForJson) context.stderr(lines);
  context.stdout(asksForJson ? asJson(written.inventory) : lines);
  return EXIT.done;
}

async function check(context: Context, plan: Plan, asksForJson = false): Promise<number> {
  const { workspace, decisions, table } = plan;
  const saved = typedPath(context.cwd, workspace.pathOf(INVENTORY_JSON));
  if (workspace.savedInventory() === undefined) {
    throw new UserError(
      `There is no inventory of this target to compare with at ${saved}. Write one first, with discover --yes.`,
    );
  }
  // Web results and services are not compared, so nothing is asked of them.
  const assessment = assess(
    await surveyUnattended({ ...plan, web: false, services: false, readsUsage: false }),
    decisions,
    table,
  );
  const inventory = buildInventory(assessment);
  const changes = changesSinceSaved(workspace, assessment, inventory) ?? [];
  warn(context, plan, assessment);
  const verdict = `${saved} is out of date: ${counted(changes.length, 'change')}. Run discover --yes to write it again.`;
  const lines = asLines(changes.length > 0 ? [...changes, verdict] : [`${saved} is up to date.`]);
  if (asksForJson) context.stderr(lines);
  context.stdout(asksForJson ? asJson({ ...inventory, changes }) : lines);
  return changes.length > 0 ? EXIT.failed : EXIT.done;
}

/** What is said when the user leaves a screen without writing the inventory. */
export function reportLeaving(context: Context, plan: Plan, how: 'saved' | 'left' | 'interrupted'): number {
  const decisions = typedPath(context.cwd, plan.workspace.pathOf(DECISIONS));
  notify(
    context,
    how === 'saved' ? `Saved your decisions in ${decisions}. The inventory was not written.` : 'Nothing was written.',
  );
  return how === 'interrupted' ? EXIT.interrupted : EXIT.done;
}

/** `discover [target]` */
export async function survey(context: Context, target: string, flags: SurveyFlags): Promise<number> {
  const plan = makePlan(context, target, flags);
  if (flags.check) return check(context, plan, flags.json);
  if (context.terminal && !flags.yes && !flags.json) {
    const ending = await (await import('../wizard/run.tsx')).runWizard(context.terminal, plan, 'wizard');
    return ending.how === 'written' ? report(context, plan, ending.written) : reportLeaving(context, plan, ending.how);
  }
  if (!flags.yes)
    notify(
      context,
      `${flags.json ? '--json was given' : 'This is not a terminal'}, so nothing is asked, as with --yes.`,
    );
  const written = await writeInventory(plan.workspace, await surveyUnattended(plan), plan.decisions, plan.table);
  return report(context, plan, written, flags.json);
}

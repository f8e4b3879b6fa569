import type { NextStep } from '../hand-over/launch/preview.ts';
import { surveyAndWrite } from '../hand-over/write.ts';
import { openPlan } from '../session/open-plan.ts';
import type { Plan } from '../session/plan.ts';
import { checkPlan, notifyAfterWriting } from '../session/survey.ts';
import { ArgumentError } from '../system/errors.ts';
import { typedPath } from '../target/target.ts';
import { counted } from '../text/wording.ts';
import { INVENTORY_JSON } from '../workspace/seal.ts';
import { DECISIONS } from '../workspace/workspace.ts';
import { closingLines } from './closing-lines.ts';
import { asLines, type Context, EXIT, finish } from './context.ts';
import type { SurveyFlags } from './survey-flags.ts';
import { surveyOptions } from './survey-options.ts';

/** With JSON on standard output, the lines for a person go to standard error. */
function print(context: Context, lines: string[], json: object | false | undefined, status?: number): number {
  if (json) context.stderr(asLines(lines));
  return finish(context, json || lines, status);
}

async function check(context: Context, plan: Plan, flags: SurveyFlags): Promise<number> {
  const result = await checkPlan(plan);
  const { changes } = result;
  const saved = typedPath(plan.cwd, plan.workspace.pathOf(INVENTORY_JSON));
  const verdict = `${saved} is out of date: ${counted(changes.length, 'change')}. Run discover --yes to write it again.`;
  if (changes.length === 0) return print(context, [`${saved} is up to date.`], flags.json && result);
  return print(context, [...changes, verdict], flags.json && result, EXIT.failed);
}

/** What is said when the user leaves a screen without writing the inventory. */
export function reportLeaving({ cwd, workspace, notify }: Plan, how: 'saved' | 'left' | 'interrupted'): number {
  const decisions = typedPath(cwd, workspace.pathOf(DECISIONS));
  notify(
    how === 'saved' ? `Saved your decisions in ${decisions}. The inventory was not written.` : 'Nothing was written.',
  );
  return how === 'interrupted' ? EXIT.interrupted : EXIT.done;
}

async function handOver(context: Context, nextStep: NextStep, { workspace, project }: SurveyFlags): Promise<number> {
  context.stdout('\n');
  const flags = { workspace, project };
  if ('launch' in nextStep)
    return (await import('./commands/launch.ts')).run(context, { ...flags, task: nextStep.task }, [nextStep.launch]);
  if ('run' in nextStep) return (await import('./commands/run.ts')).run(context, flags, [nextStep.run]);
  if ('review' in nextStep) return (await import('./commands/apply.ts')).run(context, flags, [nextStep.review]);
  if (nextStep.make === 'copy') return (await import('./commands/make-copy.ts')).run(context, flags, []);
  return (await import('./commands/make-packets.ts')).run(context, flags);
}

/** `discover [target]` */
export async function run(context: Context, flags: SurveyFlags, [target = '.']: string[]): Promise<number> {
  if (flags.remote)
    throw new ArgumentError('--remote belongs to --mcp. Here, naming a git URL or a package is enough.');
  const plan = await openPlan(context, surveyOptions(target, flags), flags.check ? 'read' : 'write');
  if (flags.check) return check(context, plan, flags);
  if (context.terminal && !flags.yes && !flags.json) {
    const ending = await (await import('../wizard/run.tsx')).runWizard(context.terminal, plan, 'wizard');
    if (!('written' in ending)) return reportLeaving(plan, ending.how);
    notifyAfterWriting(plan, ending.written);
    context.stdout(asLines(closingLines(ending.written, plan)));
    if (ending.nextStep === 'interrupted') return EXIT.interrupted;
    return ending.nextStep ? handOver(context, ending.nextStep, flags) : EXIT.done;
  }
  if (!flags.yes)
    context.notify(
      `${flags.json ? '--json was given' : 'This is not a terminal'}, so nothing is asked, as with --yes.`,
    );
  const written = await surveyAndWrite(plan);
  return print(context, closingLines(written, plan), flags.json && written.inventory);
}

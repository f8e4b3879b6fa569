import type { Command } from 'commander';
import { CONSEQUENCES } from '../../inventory/gaps/gap.ts';
import { openPlan } from '../../session/open-plan.ts';
import { type GapsResult, gaps as listGaps } from '../../session/survey.ts';
import { groupBy, present } from '../../text/lists.ts';
import { grouped } from '../../text/wording.ts';
import { type Context, finish } from '../context.ts';
import { reportLeaving } from '../survey.ts';
import { type SurveyFlags, withSurveyFlags } from '../survey-flags.ts';
import { surveyOptions } from '../survey-options.ts';

export const examples = {
  'discover gaps': 'answer them on the screen',
  'discover gaps ../api --json': 'list them for a program',
};

export const withFlags = (command: Command): Command =>
  withSurveyFlags(command).option('-y, --yes', 'only list them (also without a terminal, and with --json)');

const MOST_EVIDENCE = 3;

function gapLines(gap: GapsResult['gaps'][number]): string[] {
  const unshown = gap.evidence.length - MOST_EVIDENCE;
  const evidence =
    unshown > 1 ? [...gap.evidence.slice(0, MOST_EVIDENCE), `and ${grouped(unshown)} more`] : gap.evidence;
  const details = gap.state === 'open' ? present([gap.why, ...evidence, ...(gap.advice?.split('\n') ?? [])]) : [];
  return [`  [${gap.state}] ${gap.title}`, ...details.map((line) => `      ${line}`)];
}

export async function run(context: Context, flags: SurveyFlags, [target = '.']: string[]): Promise<number> {
  const options = surveyOptions(target, flags);
  if (context.terminal && !flags.json && !flags.yes) {
    const plan = await openPlan(context, options, 'write');
    const { how } = await (await import('../../wizard/run.tsx')).runWizard(context.terminal, plan, 'gaps');
    return reportLeaving(plan, how === 'written' ? 'saved' : how);
  }
  const result = await listGaps(context, options);
  const groups = [...groupBy(result.gaps, ({ consequence }) => consequence)];
  const lines = groups.flatMap(([consequence, group]) => [
    CONSEQUENCES[consequence],
    ...(consequence === 'none' ? [`  ${group.map(({ title }) => title).join('; ')}`] : group.flatMap(gapLines)),
  ]);
  return finish(context, flags.json ? result : lines.length > 0 ? lines : ['Nothing is missing.']);
}

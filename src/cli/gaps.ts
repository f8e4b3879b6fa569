import { type AnsweredGap, assess } from '../inventory/assess.ts';
import { stateOf } from '../inventory/build.ts';
import { GAP_GROUPS } from '../inventory/gaps/gap.ts';
import { asJson } from '../text/json.ts';
import { groupBy, present } from '../text/lists.ts';
import { grouped } from '../text/wording.ts';
import { asLines, type Context, EXIT } from './context.ts';
import { makePlan } from './plan.ts';
import { reportLeaving, warn } from './survey.ts';
import type { SurveyFlags } from './survey-flags.ts';
import { surveyUnattended } from './unattended.ts';

const MOST_EVIDENCE = 3;

function gapLines(gap: AnsweredGap): string[] {
  const unshown = gap.evidence.length - MOST_EVIDENCE;
  const evidence =
    unshown > 1 ? [...gap.evidence.slice(0, MOST_EVIDENCE), `and ${grouped(unshown)} more`] : gap.evidence;
  const details = gap.answer ? [] : present([gap.why, ...evidence, ...(gap.advice?.split('\n') ?? [])]);
  return [`  [${stateOf(gap)}] ${gap.title}`, ...details.map((line) => `      ${line}`)];
}

/** `discover gaps [target]` */
export async function gaps(context: Context, target: string, flags: SurveyFlags): Promise<number> {
  const terminal = flags.json || flags.yes ? undefined : context.terminal;
  const plan = makePlan(context, target, { ...flags, check: !terminal });
  if (terminal) {
    const { how } = await (await import('../wizard/run.tsx')).runWizard(terminal, plan, 'gaps');
    return reportLeaving(context, plan, how === 'written' ? 'saved' : how);
  }
  const assessment = assess(await surveyUnattended(plan), plan.decisions, plan.table);
  warn(context, plan, assessment);
  if (flags.json) {
    const listed = assessment.gaps.map((gap) => {
      const { id, kind, title, why, evidence, advice } = gap;
      return { id, kind, title, state: stateOf(gap), why, evidence, advice };
    });
    context.stdout(asJson({ formatVersion: 1, gaps: listed }));
  } else {
    const groups = [...groupBy(assessment.gaps, ({ kind }) => GAP_GROUPS[kind])];
    const lines = groups.flatMap(([heading, group]) => [heading, ...group.flatMap(gapLines)]);
    context.stdout(asLines(lines.length > 0 ? lines : ['Nothing is missing.']));
  }
  return EXIT.done;
}

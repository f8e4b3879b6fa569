import type { Decisions } from '../../decisions/decisions.ts';
import type { Plan } from '../../session/plan.ts';
import type { Survey } from '../../survey/survey.ts';
import { UserError } from '../../system/errors.ts';
import { usageGaps } from './usage.ts';

/** A "no" given in the gap review holds for `discover usage` too. Failing to pass it on does not stop the write. */
export async function shareUsageAnswers(
  { system, project, workspace }: Plan,
  { usage }: Survey,
  { gaps }: Decisions,
): Promise<void> {
  const dismissed = usage ? usageGaps(usage).filter(({ id }) => gaps[id] === 'dismissed') : [];
  if (!usage || dismissed.length === 0) return;
  const { recordAnswers } = await import('../usage/analysis.ts');
  try {
    await recordAnswers(system, project, usage, Object.fromEntries(dismissed.map(({ id }) => [id, 'dismissed'])));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    workspace.notices.push(error.message);
  }
}

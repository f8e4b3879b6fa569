import { present } from '../../text/lists.ts';
import type { UsageGap } from '../usage/gaps/usage-gap.ts';
import type { Finding, Verdict } from './finding.ts';
import type { Scout } from './scout.ts';

type Procedure = NonNullable<UsageGap['procedure']>;

export interface ScoutedGap extends UsageGap {
  /** For a repeated procedure. Its verdict is null when there was no catalog to check. */
  scout?: { verdict: Verdict | null; id?: string; install: string[] };
  /** One sentence, only for a procedure that nothing covers. */
  proposal?: string;
}

/** A skill is the cheaper one to try, so it is named wherever both would do. */
function proposalFor({ steps, canDelegate, isInConversation }: Procedure): string {
  const start = `No skill or agent covers "${steps}"`;
  if (canDelegate && !isInConversation)
    return `${start}: it fits an agent, which can do it apart and come back with the result.`;
  return `${start}: it fits a skill${canDelegate ? ', the cheaper one to try, though an agent could do it too' : ''}.`;
}

function existingRemedy({ verdict, id, isBuiltIn, candidates, advice }: Finding): string {
  if (verdict === 'AMBIGUOUS') {
    const ids = candidates.slice(0, 2).map((candidate) => candidate.id);
    return `Try ${ids.join(' or ')} before you build anything; discover scout tells them apart.`;
  }
  if (isBuiltIn) return `Use Claude Code's built-in ${id} for it.`;
  if (verdict === 'WEAK-DESCRIPTION')
    return present([`Mend the description of ${id}, which should fire here.`, advice]).join(' ');
  return `${verdict === 'MISSING' ? 'Install' : 'Bring in'} ${id}, which already covers it.`;
}

/** Asks the scout about each repeated procedure, so that what exists is never proposed. What is active here is no gap. */
export function scouted(gaps: UsageGap[], scout: Scout): ScoutedGap[] {
  return gaps.flatMap((gap): ScoutedGap | [] => {
    if (!gap.procedure) return gap;
    const finding = scout.judge(gap.procedure.steps);
    const { verdict, id, install, isBuiltIn } = finding;
    if (verdict === null) return { ...gap, scout: { verdict, install: [] } };
    if (verdict === 'NONEXISTENT')
      return { ...gap, scout: { verdict, install: [] }, proposal: proposalFor(gap.procedure) };
    if ((verdict === 'NO GAP' || verdict === 'AGENT-COVERS') && !isBuiltIn) return [];
    return { ...gap, candidate: existingRemedy(finding), snippet: undefined, scout: { verdict, id, install } };
  });
}

import type { Exclusion } from '../../decisions/decisions.ts';
import { keyOf } from '../../decisions/edits.ts';
import type { DeclaredLimit } from '../../survey/declared-limits.ts';
import { uniqueBy } from '../../text/lists.ts';
import { shellWord } from '../../text/printable.ts';
import { counted } from '../../text/wording.ts';
import type { Gap, GapFacts } from './gap.ts';

const MOST_FLAGS = 40;

export function closedByReason(file: string): string {
  return `Closed by ${file}`;
}

function exclusionsFor({ file, paths, glob }: DeclaredLimit): Exclusion[] {
  const reason = closedByReason(file);
  return glob ? [{ kind: 'glob', item: glob, reason }] : paths.map((item) => ({ kind: 'path', item, reason }));
}

export function declaredLimitGaps({ declaredLimits }: GapFacts): Gap[] {
  if (declaredLimits.length === 0) return [];
  const exposed = uniqueBy(declaredLimits.flatMap(exclusionsFor), keyOf);
  const flags = exposed.slice(0, MOST_FLAGS).map(({ item }) => `--off-limits ${shellWord(item.replace(/^-/, './-'))}`);
  const rest = exposed.length > MOST_FLAGS ? '\nThe next run lists the rest.' : '';
  return [
    {
      id: 'declared-limits',
      kind: 'boundary',
      title: `${counted(declaredLimits.length, 'pattern')} closed by the project, but not off-limits`,
      why: 'Such a rule binds only the agent whose file it is. Any other agent may read what it closes.',
      evidence: declaredLimits.map(({ written, file }) => `${written} in ${file}`),
      advice: `To close the same to every agent, run discover again with: ${flags.join(' ')}${rest}`,
      exposed,
    },
  ];
}

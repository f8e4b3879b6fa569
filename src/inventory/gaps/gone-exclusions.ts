import { counted } from '../../text/wording.ts';
import type { Gap, GapFacts } from './gap.ts';

export function goneExclusions({ exclusions }: GapFacts): Gap[] {
  const gone = exclusions.filter(({ isGone }) => isGone);
  const items = gone.map(({ item }) => item);
  if (items.length === 0) return [];
  return [
    {
      id: 'gone-exclusions',
      kind: 'boundary',
      title: `${counted(items.length, 'exclusion')} no longer ${items.length === 1 ? 'matches' : 'match'} anything`,
      why: 'If what was off-limits has been renamed or moved, agents can read it under its new name.',
      evidence: items,
      gone,
      advice:
        'Nothing is handed over until this is settled. Mark the new name with --off-limits. Then, or if it was deleted, confirm with --gone, or lift the old one with --allow.',
    },
  ];
}

import { compareText, uniqueBy } from '../../../text/lists.ts';
import type { UnrankedGap } from './counts.ts';
import type { UsageGap } from './usage-gap.ts';

export const MOST_GAPS = 15;
const HALF_LIFE = 30 * 24 * 60 * 60 * 1000;
/** A missing server rests on no habit, so it ranks like a useful command that was run 5 times in 2 sessions. */
const STACK_SCORE = 5;
const SAME_KIND = 0.85;

interface Scored {
  gap: UsageGap;
  score: number;
}

/** Best first. Each choice lowers the others of its kind, and the best of every kind is among the first `MOST_GAPS`. */
export function rankGaps(
  findings: (UnrankedGap & { gap: UsageGap })[],
  stackGaps: UsageGap[],
  newest: number,
): UsageGap[] {
  const waiting: Scored[] = [
    ...findings
      .map((finding) => ({ gap: finding.gap, score: scoreOf(finding, newest) }))
      .sort((a, b) => compareText(a.gap.subject, b.gap.subject)),
    ...stackGaps.map((gap) => ({ gap, score: STACK_SCORE })),
  ];
  const chosen: UsageGap[] = [];
  while (waiting.length > 0 && chosen.length < MOST_GAPS) {
    waiting.sort((a, b) => b.score - a.score);
    const unseenKinds = uniqueBy(waiting, ({ gap }) => gap.kind).filter(({ gap }) =>
      chosen.every(({ kind }) => kind !== gap.kind),
    );
    const [best] = unseenKinds.length >= MOST_GAPS - chosen.length ? unseenKinds : waiting;
    if (!best) break;
    chosen.push(best.gap);
    waiting.splice(waiting.indexOf(best), 1);
    for (const other of waiting) if (other.gap.kind === best.gap.kind) other.score *= SAME_KIND;
  }
  return [...chosen, ...waiting.sort((a, b) => b.score - a.score).map(({ gap }) => gap)];
}

/** Age counts from the newest call, so that a history scores the same on any day. It can take half of the score. */
function scoreOf({ tally: { count, sessions, last }, worth }: UnrankedGap, newest: number): number {
  const recency = 0.5 + 0.5 * 2 ** ((last - newest) / HALF_LIFE);
  return worth * Math.log2(1 + count) * (1 + Math.log2(sessions)) * recency;
}

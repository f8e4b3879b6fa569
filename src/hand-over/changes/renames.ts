import { createHash } from 'node:crypto';
import { groupBy } from '../../text/lists.ts';
import { nameOf } from '../../text/paths.ts';
import { textOf, type Version } from './version.ts';

/** Git's own threshold. */
const LEAST_LIKENESS = 0.5;
/** Beyond this, only files that moved unchanged are paired. */
const MOST_COMPARISONS = 250_000;

export interface Named {
  path: string;
  version: Version;
}

interface Lines {
  /** How many characters each distinct line accounts for. */
  weights: Map<string, number>;
  size: number;
}

function linesOf({ version }: Named): Lines {
  const text = version.isLink ? '' : (textOf(version.bytes) ?? '');
  const weights = new Map<string, number>();
  for (const line of text.split(/(?<=\n)/)) weights.set(line, (weights.get(line) ?? 0) + line.length);
  return { weights, size: text.length };
}

function likeness(one: Lines, other: Lines): number {
  const size = Math.max(one.size, other.size, 1);
  if (Math.min(one.size, other.size) < size * LEAST_LIKENESS) return 0;
  let shared = 0;
  for (const [line, weight] of one.weights) shared += Math.min(weight, other.weights.get(line) ?? 0);
  return shared / size;
}

const fingerprint = ({ version }: Named): string =>
  `${version.isLink} ${createHash('sha256').update(version.bytes).digest('hex')}`;
const haveOneName = (one: Named, other: Named): boolean => nameOf(one.path) === nameOf(other.path);

/** For each file that is gone, the new file that it has become. An empty file tells nothing of where it came from. */
export function findRenames<Gone extends Named, New extends Named>(gone: Gone[], come: New[]): Map<Gone, New> {
  const renames = new Map<Gone, New>();
  if (gone.length === 0) return renames;
  const free = new Set(come.filter(({ version }) => version.bytes.length > 0));
  const pair = (from: Gone, to: New | undefined): void => {
    if (to && !renames.has(from) && free.delete(to)) renames.set(from, to);
  };
  const byContent = groupBy(free, fingerprint);
  for (const needsName of [true, false])
    for (const from of gone) {
      const twins = renames.has(from) ? undefined : byContent.get(fingerprint(from));
      pair(
        from,
        twins?.find((to) => free.has(to) && (!needsName || haveOneName(from, to))),
      );
    }
  const left = gone.filter((from) => !renames.has(from));
  if (left.length === 0 || left.length * free.size > MOST_COMPARISONS) return renames;
  const candidates = [...free].map((to) => ({ to, lines: linesOf(to) }));
  const pairs = left.flatMap((from) => {
    const own = linesOf(from);
    return candidates
      .map(({ to, lines }) => ({ from, to, score: likeness(own, lines), hasName: Number(haveOneName(from, to)) }))
      .filter(({ score }) => score >= LEAST_LIKENESS);
  });
  for (const { from, to } of pairs.sort((a, b) => b.score - a.score || b.hasName - a.hasName)) pair(from, to);
  return renames;
}

import { sortedBy, sum } from '../../../text/lists.ts';
import { CatalogIndex, type Entry } from './catalog-index.ts';
import { contrast, reasonFor } from './explanation.ts';
import { bearingOf } from './fit.ts';
import { type Query, queryOf } from './query.ts';
import { type Bearing, type Described, MOST_CANDIDATES, type Ranking } from './ranking.ts';

/** Beside the task's single words. `deference` favours an item that many others leave work to. */
const SIGNAL = { pairs: 0.4, handed: 0.25, refused: 0.2, named: 0.1, deference: 0.05 };
/** The runner-up's share of the best score from which the two are too close to call. */
const CLOSE = 0.94;
/** The share of its score that an item keeps when it does not fit. */
const UNFIT = 0.7;
const SHORTLIST = 10;

interface Scored {
  entry: Entry;
  score: number;
}

interface Judged extends Scored {
  bearing: Bearing;
}

function fitOf([first, second]: Judged[]): Ranking['fit'] {
  if (first?.bearing !== 'fits') return 'none';
  return second?.bearing === 'fits' && second.score >= first.score * CLOSE ? 'ambiguous' : 'clear';
}

/** Ranks skills and agents against a task, from their ids, keywords and descriptions alone. */
export class Matcher {
  private readonly index: CatalogIndex;

  constructor(items: Described[]) {
    // Ties, and rounding in sums, then come out the same whatever order the items were found in.
    this.index = new CatalogIndex(sortedBy(items, (item) => item.id));
  }

  rank(task: string): Ranking {
    const query = queryOf(task, this.index);
    const best = this.judged(query).slice(0, MOST_CANDIDATES);
    const perfect = sum(query.terms, ([term, worth]) => worth * this.index.words.rarity(term));
    const candidates = best.map(({ entry, score, bearing }) => ({
      id: entry.id,
      score: Math.round(1000 * Math.tanh((2 * score) / perfect)) / 1000,
      why: reasonFor(entry, query, this.index),
      bearing,
    }));
    return { candidates, fit: fitOf(best) };
  }

  /** One line that tells two ids apart, from their descriptions. */
  distinction(a: string, b: string): string {
    return contrast(this.entry(a), this.entry(b), this.index);
  }

  private scored({ terms, pairs }: Query): Scored[] {
    const { entries, words, handed, refused } = this.index;
    const scores = new Float64Array(entries.length);
    for (const [term, worth] of terms) {
      words.score(term, worth, scores);
      handed.score(term, worth * SIGNAL.handed, scores);
      refused.score(term, -worth * SIGNAL.refused, scores);
    }
    for (const pair of pairs) this.index.pairs.score(pair, SIGNAL.pairs, scores);
    return entries
      .map((entry) => {
        const isNamed = entry.name.every((stem) => terms.has(stem));
        const named = isNamed ? sum(entry.name, (stem) => (terms.get(stem) ?? 0) * words.rarity(stem)) : 0;
        const standing = 1 + SIGNAL.deference * Math.log1p(entry.handed.length);
        return { entry, score: ((scores[entry.at] ?? 0) + SIGNAL.named * named) * standing };
      })
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score);
  }

  /** An item that leads on a stray word gives way to a close one that fits. */
  private judged(query: Query): Judged[] {
    return this.scored(query)
      .slice(0, SHORTLIST)
      .map(({ entry, score }) => {
        const bearing = bearingOf(entry, query, this.index);
        return { entry, bearing, score: bearing === 'fits' ? score : score * UNFIT };
      })
      .sort((a, b) => b.score - a.score);
  }

  private entry(id: string): Entry {
    const entry = this.index.entries.find((candidate) => candidate.id === id);
    if (!entry) throw new Error(`${id} is not among the skills and agents that were matched.`);
    return entry;
  }
}

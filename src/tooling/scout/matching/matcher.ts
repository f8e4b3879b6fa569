import { sortedBy, sum } from '../../../text/lists.ts';
import { CatalogIndex, type IndexedItem } from './catalog-index.ts';
import { contrast, reasonFor } from './explanation.ts';
import { type Query, queryOf } from './query.ts';
import { type Matchable, type Ranking, type Relevance, SHORTLIST } from './ranking.ts';
import { relevanceOf, sharesOneWord } from './relevance.ts';

/** Beside the task's single words. `deference` favours an item that many others leave work to. */
const SIGNAL = { pairs: 0.4, handed: 0.25, refused: 0.2, named: 0.1, deference: 0.05, body: 2 };
/** The runner-up's share of the best score from which the two are too close to call. */
const CLOSE = 0.94;
/** The share of its score that an item keeps when it does not fit. */
const UNFIT = 0.85;
/** The best score, in units of a word that one item alone has: below `least` nothing fits, and from `sure` it does. */
const STRENGTH = { withBodies: { least: 0.33, sure: 0.62 }, without: { least: 0.5, sure: 0.85 } };
/** A short task scores low, but is plain if one item covers most of it, or leaves the runner-up far behind. */
const PLAIN = { coverage: 0.5, runnerUp: 0.4, strength: 0.4 };

interface Scored {
  entry: IndexedItem;
  score: number;
}

interface Judged extends Scored {
  relevance: Relevance;
  restsOnOneWord: boolean;
}

/** Ranks skills and agents against a task, from their ids, keywords, descriptions and bodies. */
export class Matcher {
  private readonly index: CatalogIndex;

  constructor(items: Matchable[]) {
    // Ties, and rounding in sums, then come out the same whatever order the items were found in.
    this.index = new CatalogIndex(sortedBy(items, (item) => item.id));
  }

  rank(task: string): Ranking {
    const query = queryOf(task, this.index);
    const best = this.judged(query);
    const perfect = sum(query.terms, ([term, worth]) => worth * this.index.words.rarity(term));
    const candidates = best.map(({ entry, score, relevance, restsOnOneWord }) => ({
      id: entry.id,
      score: Math.round(1000 * Math.tanh((2 * score) / perfect)) / 1000,
      why: reasonFor(entry, query, this.index),
      relevance,
      restsOnOneWord,
    }));
    return { candidates, fit: this.fitOf(best, perfect) };
  }

  /** One line that tells two ids apart, from their descriptions. */
  distinction(a: string, b: string): string {
    return contrast(this.entry(a), this.entry(b), this.index);
  }

  private fitOf([first, second]: Judged[], perfect: number): Ranking['fit'] {
    if (!first) return 'none';
    const { least, sure } = this.index.bodies ? STRENGTH.withBodies : STRENGTH.without;
    const [strength, runnerUp] = [first.score / this.index.words.greatestRarity, (second?.score ?? 0) / first.score];
    const fits = first.relevance === 'fits';
    const isPlain =
      !second || first.score >= PLAIN.coverage * perfect || (runnerUp < PLAIN.runnerUp && strength >= PLAIN.strength);
    // Only a body can show a fit that the description does not.
    const isSure = fits ? strength >= sure || isPlain : strength >= sure && this.index.bodies !== undefined;
    if (isSure && !first.restsOnOneWord) return runnerUp >= CLOSE ? 'ambiguous' : 'clear';
    return fits || strength >= least ? 'unsure' : 'none';
  }

  private scored({ terms, pairs, task }: Query): Scored[] {
    const { entries, words, handed, refused, bodies } = this.index;
    const inBodies = bodies?.scores(terms);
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
        const own = (scores[entry.at] ?? 0) + SIGNAL.named * named;
        const score = inBodies ? (own + SIGNAL.body * (inBodies[entry.at] ?? 0)) / (1 + SIGNAL.body) : own;
        return { entry, score: score * standing };
      })
      .filter(({ score, entry }) => score > 0 && (entry.onlyFor?.test(task) ?? true))
      .sort((a, b) => b.score - a.score);
  }

  /** An item that leads on a stray word gives way to a close one that fits. */
  private judged(query: Query): Judged[] {
    return this.scored(query)
      .slice(0, 2 * SHORTLIST)
      .map(({ entry, score }) => {
        const relevance = relevanceOf(entry, query, this.index);
        const restsOnOneWord = sharesOneWord(entry, query, this.index);
        return { entry, relevance, restsOnOneWord, score: relevance === 'fits' ? score : score * UNFIT };
      })
      .filter(({ entry, relevance }) => !entry.hasCommonName || relevance !== 'far')
      .sort((a, b) => b.score - a.score)
      .slice(0, SHORTLIST);
  }

  private entry(id: string): IndexedItem {
    const entry = this.index.entries.find((candidate) => candidate.id === id);
    if (!entry) throw new Error(`${id} is not among the skills and agents that were matched.`);
    return entry;
  }
}

import { sum } from '../../../text/lists.ts';
import type { CatalogIndex, Entry } from './catalog-index.ts';
import type { Query } from './query.ts';
import { isCommonplace } from './terms.ts';

/** In units of one word that the task shares with one sentence of the description. */
const EVIDENCE = { strongest: 2, commonplace: 0.3, pair: 0.7, name: 1, foreign: -1, elsewhere: 0.15, eachWord: -0.1 };
/** A long description shares more words with any task by chance, so more is asked of it. */
const NEEDED = { least: 0.2, most: 1.5, wordsPerUnit: 80 };

/**
 * Whether an item has anything to do with the task. Words that it shares with the task speak for it, and words that
 * the whole catalog lacks speak against it: the more so, the more complete the catalog's vocabulary is.
 */
export function covers({ at, name }: Entry, { stems, pairs }: Query, index: CatalogIndex): boolean {
  const fromWords = sum(stems, (stem) => {
    const strength = Math.min(EVIDENCE.strongest, Math.sqrt(index.words.count(stem, at)));
    if (isCommonplace(stem)) return strength * EVIDENCE.commonplace;
    if (strength > 0) return strength;
    return index.completeness * (index.words.has(stem) ? EVIDENCE.elsewhere : EVIDENCE.foreign);
  });
  const fromPairs = EVIDENCE.pair * pairs.filter((pair) => index.pairs.count(pair, at) > 0).length;
  const isNamed = name.every((stem) => stems.includes(stem)) && !name.every(isCommonplace);
  const evidence = fromWords + fromPairs + (isNamed ? EVIDENCE.name : 0) + EVIDENCE.eachWord * stems.length;
  return evidence >= Math.min(NEEDED.most, NEEDED.least + index.words.length(at) / NEEDED.wordsPerUnit);
}

import { sum } from '../../../text/lists.ts';
import type { CatalogIndex, Entry } from './catalog-index.ts';
import type { Query } from './query.ts';
import { isCommonplace } from './terms.ts';

const EVIDENCE = {
  commonplace: 0.3,
  pair: 0.5,
  name: 1,
  most: 2,
  least: 1,
  foreign: 1,
  unexplained: 0.1,
  elsewhere: 0.1,
};

/**
 * Whether an item has anything to do with the task. Words that it shares with the task speak for it, and words that
 * the whole catalog lacks speak against it: the more so, the more complete the catalog's vocabulary is.
 */
export function covers({ at, name }: Entry, { stems, pairs }: Query, index: CatalogIndex): boolean {
  const shared = sum(stems, (stem) => {
    const count = index.words.count(stem, at);
    const strength = Math.min(EVIDENCE.most, Math.sqrt(count));
    if (isCommonplace(stem)) return strength * EVIDENCE.commonplace;
    if (count > 0) return strength;
    return index.completeness * (index.words.has(stem) ? EVIDENCE.elsewhere : -EVIDENCE.foreign);
  });
  const phrases = pairs.filter((pair) => index.pairs.count(pair, at) > 0).length;
  const isNamed = name.every((stem) => stems.includes(stem)) && !name.every(isCommonplace);
  return (
    shared + phrases * EVIDENCE.pair + (isNamed ? EVIDENCE.name : 0) - stems.length * EVIDENCE.unexplained >=
    EVIDENCE.least
  );
}

import { sum } from '../../../text/lists.ts';
import type { CatalogIndex, IndexedItem } from './catalog-index.ts';
import type { Query } from './query.ts';
import type { Relevance } from './ranking.ts';
import { isCommonplace } from './terms.ts';

/** In units of one word that the task shares with one sentence of the description. */
const EVIDENCE = { strongest: 2, commonplace: 0.3, pair: 0.7, name: 1, foreign: -0.8, elsewhere: 0.15, eachWord: -0.1 };
/** A long description shares more words with any task by chance, so more is asked of it. */
const NEEDED = { least: 0.2, most: 1.5, wordsPerUnit: 80 };
/** The weight of a word that is in an item's name, or that its description dwells on. */
const SUBJECT = 3;
/** In more stems than this, two such as "app" and "code" turn up by chance. */
const LONG_TASK = 6;

/** Whether an item has anything to do with the task. */
export function relevanceOf(entry: IndexedItem, query: Query, index: CatalogIndex): Relevance {
  const shared = query.stems.filter((stem) => index.words.count(stem, entry.at) > 0);
  const least = query.stems.length > LONG_TASK ? 3 : Math.min(2, query.stems.length);
  if (entry.hasCommonName && shared.length < least) return 'far';
  const needed = Math.min(NEEDED.most, NEEDED.least + index.words.length(entry.at) / NEEDED.wordsPerUnit);
  const telling = shared.filter((stem) => !isCommonplace(stem));
  // Unless the task touches the item's subject, its code may be what it is about.
  const isOnSubject = telling.some((stem) => index.words.count(stem, entry.at) >= SUBJECT);
  const incidental = isOnSubject ? query.incidental : new Set<string>();
  if (evidenceFor(entry, { ...query, incidental }, index) >= needed) return 'fits';
  return telling.length >= 2 ? 'near' : 'far';
}

/** A task that is nothing but the item's name asks for it, and is no chance meeting. */
export function sharesOneWord(
  { at, name }: IndexedItem,
  { stems, parts }: Query,
  { words, bodies }: CatalogIndex,
): boolean {
  if (stems.join() === name.join()) return false;
  const shared = stems.filter((stem) => words.count(stem, at) > 0 || bodies?.has(stem, at));
  return shared.length + parts.filter((part) => name.includes(part)).length < 2;
}

/**
 * Words that an item shares with the task speak for it, and words that the whole catalog lacks speak against it: the
 * more so, the more complete the catalog's vocabulary is.
 */
function evidenceFor({ at, name }: IndexedItem, { stems, pairs, incidental }: Query, index: CatalogIndex): number {
  const fromWords = sum(stems, (stem) => {
    const strength = Math.min(EVIDENCE.strongest, Math.sqrt(index.words.count(stem, at)));
    if (isCommonplace(stem)) return strength * EVIDENCE.commonplace;
    if (strength > 0 || incidental.has(stem)) return strength;
    return index.completeness * (index.words.has(stem) ? EVIDENCE.elsewhere : EVIDENCE.foreign);
  });
  const fromPairs = EVIDENCE.pair * pairs.filter((pair) => index.pairs.count(pair, at) > 0).length;
  const isNamed = name.every((stem) => stems.includes(stem)) && !name.every(isCommonplace);
  return fromWords + fromPairs + (isNamed ? EVIDENCE.name : 0) + EVIDENCE.eachWord * stems.length;
}

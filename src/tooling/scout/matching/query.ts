import { unique } from '../../../text/lists.ts';
import type { CatalogIndex } from './catalog-index.ts';
import { isCommonplace, pairsOf, plainWords, relatedTo } from './terms.ts';

/** What a term is worth when it is less than a plain word of the task. */
const WORTH = { commonplace: 0.8, negated: 0.4, misspelt: 0.5, part: 0.5, related: 0.35, prominence: 0.2 };
/** Past this weight in one item, a term is plainly a subject of the catalog. */
const SUBJECT_WEIGHT = 8;
const NEGATED =
  /\b(?:not(?= (?:an?|the|for|with|in|on|using) )|instead of|rather than|(?:don['’]t|do not) (?:want|need|use))\b[^,.;:—]{0,60}/gi;
/** A task is a sentence or a paragraph. The rest of a longer text adds only noise. */
const LONGEST_TASK = 4000;

export interface Query {
  /** The task's own words, each once. */
  stems: string[];
  pairs: string[];
  /** Those words and what they suggest, with what each is worth. */
  terms: Map<string, number>;
}

export function queryOf(wholeTask: string, { stems: stemmer, words, spellings }: CatalogIndex): Query {
  const task = wholeTask.slice(0, LONGEST_TASK);
  const sequence = stemmer.in(task);
  const stems = unique(sequence);
  const affirmed = new Set(stemmer.in(task.replace(NEGATED, ' ')));
  const terms = new Map<string, number>();
  const offer = (term: string, worth: number): void => {
    // A word that some item dwells on says more than one that is merely rare.
    const prominence = Math.min(1, Math.max(1, words.peak(term)) / SUBJECT_WEIGHT) ** WORTH.prominence;
    terms.set(term, Math.max(worth * prominence, terms.get(term) ?? 0));
  };
  for (const stem of stems) {
    const worth = (isCommonplace(stem) ? WORTH.commonplace : 1) * (affirmed.has(stem) ? 1 : WORTH.negated);
    offer(stem, worth);
    for (const other of relatedTo(stem)) offer(other, worth * WORTH.related);
    const nearest = words.has(stem) ? undefined : spellings.nearest(stem);
    if (nearest) offer(nearest, worth * WORTH.misspelt);
  }
  // "Web hook" may be written as one word, and "RateLimiter" as two.
  const plain = plainWords(task);
  plain.slice(1).forEach((word, before) => {
    const joined = stemmer.of(plain[before] + word);
    if (word.length > 1 && words.has(joined)) offer(joined, 1);
  });
  for (const part of stemmer.in(task.replace(/([a-z])([A-Z])/g, '$1 $2'))) {
    if (!terms.has(part)) offer(part, WORTH.part);
  }
  return { stems, pairs: unique(pairsOf(sequence)), terms };
}

import { unique, without } from '../../../text/lists.ts';
import type { CatalogIndex } from './catalog-index.ts';
import { nearestSpelling } from './spelling.ts';
import { isCommonplace, pairsOf, plainWords, relatedTo, UNSPACED } from './terms.ts';

/** What a term is worth when it is less than a plain word of the task. */
const WORTH = { commonplace: 0.7, negated: 0.4, misspelt: 0.5, part: 0.5, related: 0.35, prominence: 0.2, last: 0.75 };
/** Past this weight in one item, a term is plainly a subject of the catalog. */
const SUBJECT_WEIGHT = 8;
const NEGATED =
  /\b(?:not(?= (?:an?|the|for|with|in|on|using) )|instead of|rather than|(?:don['’]t|do not) (?:want|need|use))\b[^,.;:—]{0,60}/gi;
/** Text in backticks, a command with its flags, a path or dotted name, and camelCase. */
const CODE = /`[^`]*`|\b\w+(?: --?[a-z][\w-]*)+|\b\w+(?:[_./]\w+)+|\b[a-z]+[A-Z]\w*/g;
/** A task is a sentence or a paragraph. The rest of a longer text adds only noise. */
const LONGEST_TASK = 4000;
/** In fewer words than this, their order says little. */
const SHORT_TASK = 6;

export interface Query {
  task: string;
  pairs: string[];
  /** The task's own words, each once. */
  stems: string[];
  /** The pieces of its compound names, such as `RateLimiter`. */
  parts: string[];
  /** The stems that no description is expected to have: code, and pieces of a script that has no spaces. */
  incidental: Set<string>;
  /** Its words and what they suggest, with what each is worth. */
  terms: Map<string, number>;
}

export function queryOf(wholeTask: string, { stems: stemmer, words }: CatalogIndex): Query {
  const task = wholeTask.slice(0, LONGEST_TASK);
  const sequence = stemmer.in(task);
  const stems = unique(sequence);
  const affirmed = new Set(stemmer.in(task.replace(NEGATED, ' ')));
  const terms = new Map<string, number>();
  const tool = (term: string, worth: number): void => {
    // A word that some item dwells on says more than one that is merely rare.
    const prominence = Math.min(1, Math.max(1, words.peak(term)) / SUBJECT_WEIGHT) ** WORTH.prominence;
    terms.set(term, Math.max(worth * prominence, terms.get(term) ?? 0));
  };
  for (const [position, stem] of stems.entries()) {
    // A request names its subject first, and its circumstances after.
    const place = 1 - ((1 - WORTH.last) * position) / Math.max(stems.length, SHORT_TASK);
    const worth = place * (isCommonplace(stem) ? WORTH.commonplace : 1) * (affirmed.has(stem) ? 1 : WORTH.negated);
    tool(stem, worth);
    for (const other of relatedTo(stem)) tool(other, worth * WORTH.related);
    const nearest = words.has(stem) ? undefined : nearestSpelling(stem, words.terms());
    if (nearest) tool(nearest, worth * WORTH.misspelt);
  }
  // "Web hook" may be written as one word, and "RateLimiter" as two.
  const plain = plainWords(task);
  plain.slice(1).forEach((word, before) => {
    const joined = stemmer.of(plain[before] + word);
    if (word.length > 1 && words.has(joined)) tool(joined, isCommonplace(joined) ? WORTH.part : 1);
  });
  const parts = without(unique(stemmer.in(task.replace(/([a-z])([A-Z])/g, '$1 $2'))), stems);
  for (const part of parts) {
    if (!terms.has(part)) tool(part, WORTH.part);
  }
  const incidental = new Set(stemmer.in([CODE, UNSPACED].flatMap((form) => task.match(form) ?? []).join(' ')));
  return { task, stems, parts, incidental, pairs: unique(pairsOf(sequence)), terms };
}

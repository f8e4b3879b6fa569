import { likeness } from '../../overlap.ts';

const NEAR = { shortest: 5, longest: 24, likeness: 0.6 };

/** Finds the catalog's nearest spelling of a word that it lacks: a typo, or the same word in a related language. */
export function nearestSpelling(stem: string, terms: Iterable<string>): string | undefined {
  if (!isComparable(stem)) return undefined;
  const [start, wanted] = [stem.slice(0, 3), trigrams(stem)];
  let best: string | undefined;
  let bestLikeness = NEAR.likeness;
  for (const term of terms) {
    const score = term.startsWith(start) && isComparable(term) ? likeness(trigrams(term), wanted) : 0;
    if (score > bestLikeness) [best, bestLikeness] = [term, score];
  }
  return best;
}

function isComparable(term: string): boolean {
  return term.length >= NEAR.shortest && term.length <= NEAR.longest;
}

function trigrams(word: string): Set<string> {
  return new Set(Array.from({ length: word.length - 2 }, (_, at) => word.slice(at, at + 3)));
}

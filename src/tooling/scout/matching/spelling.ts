import { groupBy } from '../../../text/lists.ts';
import { likeness } from '../../overlap.ts';

const NEAR = { shortest: 5, longest: 24, likeness: 0.6 };

/** Finds the catalog's nearest spelling of a word that it lacks: a typo, or the same word in a related language. */
export class Spellings {
  private readonly byStart: Map<string, string[]>;

  constructor(terms: Iterable<string>) {
    this.byStart = groupBy([...terms].filter(isComparable), (term) => term.slice(0, 3));
  }

  nearest(stem: string): string | undefined {
    if (!isComparable(stem)) return undefined;
    const wanted = trigrams(stem);
    let best: string | undefined;
    let bestLikeness = NEAR.likeness;
    for (const term of this.byStart.get(stem.slice(0, 3)) ?? []) {
      const score = likeness(trigrams(term), wanted);
      if (score > bestLikeness) [best, bestLikeness] = [term, score];
    }
    return best;
  }
}

function isComparable(term: string): boolean {
  return term.length >= NEAR.shortest && term.length <= NEAR.longest;
}

function trigrams(word: string): Set<string> {
  return new Set(Array.from({ length: word.length - 2 }, (_, at) => word.slice(at, at + 3)));
}

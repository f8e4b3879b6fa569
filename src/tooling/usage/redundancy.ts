import { type CatalogEntry, qualifiedName } from '../catalog/artifact.ts';
import { sharedCount } from '../overlap.ts';
import { STOP_WORDS } from '../stop-words.ts';
/** As many as a report or a review shows. */
export const MOST_PAIRS = 50;

export interface Overlap {
  a: string;
  b: string;
  /** The Jaccard index of their descriptions' words. */
  overlap: number;
}

const MOST_OVERLAP = 0.7;

function vocabularyOf(text: string): Set<string> {
  return new Set(
    text
      .toLowerCase()
      .match(/[\p{L}\p{N}]{3,}/gu)
      ?.filter((word) => !STOP_WORDS.has(word)),
  );
}

function jaccard(a: Set<string>, b: Set<string>): number {
  const shared = sharedCount(a, b);
  return shared / (a.size + b.size - shared);
}

/** Pairs of skills, and pairs of agents, that describe themselves in nearly the same words. */
export function findRedundancy(active: CatalogEntry[]): Overlap[] {
  const described = active
    .filter(({ kind, inner }) => (kind === 'skill' || kind === 'agent') && !inner.lacksDescription)
    .map((entry) => ({ entry, vocabulary: vocabularyOf(entry.description) }))
    .filter(({ vocabulary }) => vocabulary.size > 0);
  const pairs: Overlap[] = [];
  for (const [place, first] of described.entries()) {
    for (const second of described.slice(place + 1)) {
      const overlap = first.entry.kind === second.entry.kind ? jaccard(first.vocabulary, second.vocabulary) : 0;
      if (overlap <= MOST_OVERLAP) continue;
      const nameOf = first.entry.name === second.entry.name ? qualifiedName : ({ name }: CatalogEntry): string => name;
      pairs.push({ a: nameOf(first.entry), b: nameOf(second.entry), overlap: Math.round(overlap * 1000) / 1000 });
    }
  }
  return pairs.sort((x, y) => y.overlap - x.overlap);
}

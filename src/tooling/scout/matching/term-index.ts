import { sum } from '../../../text/lists.ts';

/** How soon repeating a term stops adding to its score. */
const BM25 = { saturation: 1.5, lengthEffect: 0.4 };

/** BM25 over a fixed list of items. */
export class TermIndex {
  /** For each term: an item's position, then its count, and so on. */
  private readonly postings = new Map<string, number[]>();
  private readonly lengths: number[];
  private totalLength = 0;

  constructor(private readonly size: number) {
    this.lengths = new Array(size).fill(0);
  }

  /** All terms of one item must be added before the next item's. */
  add(item: number, terms: string[], weight: number): void {
    for (const term of terms) {
      const posting = this.postings.get(term);
      if (!posting) this.postings.set(term, [item, weight]);
      else if (posting[posting.length - 2] !== item) posting.push(item, weight);
      else posting[posting.length - 1] = (posting[posting.length - 1] ?? 0) + weight;
    }
    this.lengths[item] = this.length(item) + terms.length;
    this.totalLength += terms.length;
  }

  terms(): Iterable<string> {
    return this.postings.keys();
  }

  count(term: string, item: number): number {
    const posting = this.postings.get(term) ?? [];
    for (let at = 0; at < posting.length; at += 2) if (posting[at] === item) return posting[at + 1] ?? 0;
    return 0;
  }

  /** The most weight that any one item gives the term. */
  peak(term: string): number {
    return (this.postings.get(term) ?? []).reduce((most, value, at) => (at % 2 ? Math.max(most, value) : most), 0);
  }

  /** From 0 to 1: how likely a word on the catalog's subjects is to be in it already (Good and Turing's estimate). */
  completeness(): number {
    const rare = [...this.postings.values()].filter((posting) => posting.length === 2).length;
    return 1 - rare / (sum(this.postings.values(), (posting) => posting.length / 2) || 1);
  }

  length(item: number): number {
    return this.lengths[item] ?? 0;
  }

  has(term: string): boolean {
    return this.postings.has(term);
  }

  /** That of a term which one item alone has. */
  get greatestRarity(): number {
    return Math.log(1 + (this.size - 0.5) / 1.5);
  }

  rarity(term: string): number {
    const users = (this.postings.get(term)?.length ?? 0) / 2;
    return Math.log(1 + (this.size - users + 0.5) / (users + 0.5));
  }

  /** Adds the term's score to every item that uses it. */
  score(term: string, weight: number, scores: Float64Array): void {
    const posting = this.postings.get(term) ?? [];
    const worth = weight * this.rarity(term);
    for (let at = 0; at < posting.length; at += 2) {
      const item = posting[at] ?? 0;
      const count = posting[at + 1] ?? 0;
      const length = (this.length(item) * this.size) / this.totalLength;
      const damping = BM25.saturation * (1 - BM25.lengthEffect + BM25.lengthEffect * length);
      scores[item] = (scores[item] ?? 0) + (worth * count) / (count + damping);
    }
  }
}

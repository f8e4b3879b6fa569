import { sortedBy, sum, unique } from '../../../text/lists.ts';
import { clausesOf } from './clauses.ts';
import type { Described, Ranking } from './ranking.ts';
import { TermIndex } from './term-index.ts';
import { isCommonplace, pairsOf, Stems } from './terms.ts';

export class Matcher {
  private readonly items: Described[];
  private readonly stems = new Stems();
  private readonly index: TermIndex;

  constructor(items: Described[]) {
    this.items = sortedBy(items, (item) => item.id);
    this.index = new TermIndex(items.length);
    const clauses = this.items.map((item) => clausesOf(item.description));
    const boundaries = clauses.flatMap((clause) => clause.boundaries);
    this.items.forEach((item, at) => {
      const handed = boundaries.filter(({ names }) => names.includes(item.id)).map(({ text }) => text);
      this.index.add(at, this.stems.in(item.id), 4);
      this.index.add(at, this.stems.in(item.keywords.join(' ')), 2);
      for (const text of [...(clauses[at]?.own ?? []), ...handed]) {
        const stems = this.stems.in(text);
        this.index.add(at, stems, 1);
        this.index.add(at, pairsOf(stems), 0.3);
      }
    });
  }

  rank(task: string): Ranking {
    const stems = this.stems.in(task);
    const scores = new Float64Array(this.items.length);
    for (const term of unique([...stems, ...pairsOf(stems)])) this.index.score(term, 1, scores);
    const most = sum(stems, (stem) => this.index.rarity(stem));
    const candidates = this.items
      .map(({ id, description }, at) => ({ id, score: Math.min(1, (scores[at] ?? 0) / most), why: description }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, 3)
      .map((candidate) => ({ ...candidate, why: clausesOf(candidate.why).own[0] ?? '' }));
    const [first, second] = candidates;
    if (!first || !stems.some((stem) => !isCommonplace(stem) && this.index.has(stem)))
      return { candidates, fit: 'none' };
    return { candidates, fit: second && second.score > first.score * 0.93 ? 'ambiguous' : 'clear' };
  }

  /** One line that tells two ids apart, from their descriptions. */
  distinction(a: string, b: string): string {
    return this.items
      .filter(({ id }) => id === a || id === b)
      .map(({ id, description }) => `${id}: ${clausesOf(description).own[0] ?? ''}`)
      .join(' ');
  }
}

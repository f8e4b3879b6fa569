import { groupBy } from '../../../text/lists.ts';
import { BodyIndex } from './body-index.ts';
import { type Clauses, clausesOf } from './clauses.ts';
import type { Matchable } from './ranking.ts';
import { TermIndex } from './term-index.ts';
import { pairsOf, Stems } from './terms.ts';

/** What one use of a word is worth. `handed` is work that another skill turns away and leaves to this one. */
const FIELD = { id: 3, keyword: 2, situation: 1, detail: 0.8, handed: 1.5 };
const LEAST_BODY = 200;
const SITUATION = /\b(?:use|used|invoke|trigger)\b.{0,20}\b(?:when|whenever|for|if)\b/i;

export interface IndexedItem extends Clauses, Matchable {
  /** Its place in the term indexes. */
  at: number;
  /** The stems of its id. */
  name: string[];
  /** The work that other skills leave to it, in their words. */
  handed: string[];
}

/** The words and word pairs that speak for each item, and the words that speak against it. */
export class CatalogIndex {
  readonly stems = new Stems();
  readonly entries: IndexedItem[];
  readonly words: TermIndex;
  readonly pairs: TermIndex;
  /** Only the work that others leave to an item, which its own long description would drown. */
  readonly handed: TermIndex;
  readonly refused: TermIndex;
  /** Undefined for a catalog that has only descriptions. */
  readonly bodies: BodyIndex | undefined;
  readonly completeness: number;

  constructor(items: Matchable[]) {
    this.words = new TermIndex(items.length);
    this.pairs = new TermIndex(items.length);
    this.handed = new TermIndex(items.length);
    this.refused = new TermIndex(items.length);
    this.entries = items.map((item, at) => {
      return { ...item, at, name: this.stems.in(bareName(item.id)), handed: [], ...clausesOf(item.description) };
    });
    handOver(this.entries);
    for (const entry of this.entries) this.add(entry);
    const written = this.entries.map(({ id, own, body }) => ({ description: `${id} ${own.join(' ')}`, body }));
    const hasBodies = items.filter(({ body = '' }) => body.length > LEAST_BODY).length * 2 > items.length;
    this.bodies = hasBodies ? new BodyIndex(written, this.stems) : undefined;
    this.completeness = this.words.completeness();
  }

  private add({ id, at, keywords, own, handed, boundaries }: IndexedItem): void {
    const claimed = new Set<string>();
    const claim = (text: string, weight: number): void => {
      const stems = this.stems.in(text);
      for (const stem of stems) claimed.add(stem);
      this.words.add(at, stems, weight);
      this.pairs.add(at, pairsOf(stems), weight);
    };
    claim(id, FIELD.id);
    for (const keyword of keywords) claim(keyword, FIELD.keyword);
    own.forEach((text, index) => {
      claim(text, index === 0 || SITUATION.test(text) ? FIELD.situation : FIELD.detail);
    });
    for (const text of handed) claim(text, FIELD.handed);
    this.handed.add(at, this.stems.in(handed.join(' ')), 1);
    const refused = boundaries.flatMap(({ text }) => this.stems.in(text)).filter((stem) => !claimed.has(stem));
    this.refused.add(at, refused, 1);
  }
}

/** `kit:backups` is `backups` to its siblings. */
function bareName(id: string): string {
  return id.slice(id.lastIndexOf(':') + 1).toLowerCase();
}

function handOver(entries: IndexedItem[]): void {
  const byName = groupBy(entries, ({ id }) => bareName(id));
  for (const giver of entries) {
    for (const { text, names } of giver.boundaries) {
      for (const taker of names.flatMap((name) => byName.get(bareName(name)) ?? [])) {
        if (taker !== giver) taker.handed.push(text);
      }
    }
  }
}

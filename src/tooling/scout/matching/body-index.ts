import type { Matchable } from './ranking.ts';
import { type Stems, spellingsOf } from './terms.ts';

/** What one use of a word is worth in each part of a skill's file. */
const FIELD = { description: 3, heading: 2, prose: 1, code: 0.5 };
const BM25 = { saturation: 1.5, lengthEffect: 0.75 };
const LONGEST_BODY = 64_000;

type ItemText = Pick<Matchable, 'description' | 'body'>;

function fieldsOf({ description, body = '' }: ItemText): [text: string, weight: number][] {
  const parts = body
    .slice(0, LONGEST_BODY)
    .toLowerCase()
    .split(/^[ \t]*```/m);
  const [prose, code] = [0, 1].map((side) => parts.filter((_, at) => at % 2 === side).join('\n')) as [string, string];
  return [
    [description.toLowerCase(), FIELD.description],
    // A heading is counted with the prose too.
    [prose.match(/^#+ .*/gm)?.join('\n') ?? '', FIELD.heading - FIELD.prose],
    [prose, FIELD.prose],
    [code, FIELD.code],
  ];
}

/** BM25F over whole files. It looks only for the terms that it is asked about: indexing every word takes ten times as long. */
export class BodyIndex {
  private readonly fields: [string, number][][];
  private readonly dampings: number[];
  private readonly counts = new Map<string, Float32Array>();

  constructor(
    items: readonly ItemText[],
    private readonly stems: Stems,
  ) {
    this.fields = items.map(fieldsOf);
    const lengths = this.fields.map((fields) => fields.reduce((all, [text, weight]) => all + text.length * weight, 0));
    const usual = lengths.reduce((all, length) => all + length, 0) / lengths.length || 1;
    // An item with no body is no shorter than the others for that.
    this.dampings = lengths.map(
      (length, at) =>
        BM25.saturation * (1 - BM25.lengthEffect + BM25.lengthEffect * (items[at]?.body ? length / usual : 1)),
    );
  }

  /** Takes terms with what each is worth. */
  scores(terms: ReadonlyMap<string, number>): Float64Array {
    this.count([...terms.keys()].filter((term) => !this.counts.has(term)));
    const { length } = this.fields;
    const scores = new Float64Array(length);
    for (const [term, worth] of terms) {
      const counts = this.counts.get(term) ?? new Float32Array();
      const users = counts.reduce((all, count) => all + Number(count > 0), 0);
      const rarity = Math.log(1 + (length - users + 0.5) / (users + 0.5));
      counts.forEach((count, at) => {
        scores[at] = (scores[at] ?? 0) + (worth * rarity * count) / (count + (this.dampings[at] ?? 1));
      });
    }
    return scores;
  }

  /** For a term that was scored. */
  has(term: string, at: number): boolean {
    return (this.counts.get(term)?.[at] ?? 0) > 0;
  }

  private count(terms: string[]): void {
    const fresh = new Map(terms.map((term) => [term, new Float32Array(this.fields.length)]));
    for (const [term, counts] of fresh) this.counts.set(term, counts);
    // A stem may end in a letter that its words lack, as "happi" does.
    const starts = terms
      .flatMap(spellingsOf)
      .filter((stem) => /^[a-z\d]+$/.test(stem))
      .map((stem) => stem.replace(/(?<=..)[ie]$/, ''));
    if (starts.length === 0) return;
    const words = new RegExp(`\\b(?:${starts.join('|')})[a-z\\d]*`, 'g');
    this.fields.forEach((fields, at) => {
      for (const [text, weight] of fields)
        for (const word of text.match(words) ?? []) {
          const counts = fresh.get(this.stems.of(word));
          if (counts) counts[at] = (counts[at] ?? 0) + weight;
        }
    });
  }
}

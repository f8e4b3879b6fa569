import { sum, uniqueBy } from '../../../text/lists.ts';
import { printable } from '../../../text/printable.ts';
import type { CatalogIndex, IndexedItem } from './catalog-index.ts';
import type { Query } from './query.ts';

const LONGEST_REASON = 140;
const LONGEST_CONTRAST = 80;
const FEW_WORDS = 4;
const PHRASE_END = /(?<=['"”]), (?=['"“])|; | [—–] /;

/** The phrase of the description that shares the most with the task. */
export function reasonFor(entry: IndexedItem, { terms }: Query, index: CatalogIndex): string {
  let best = '';
  let most = -1;
  for (const phrase of phrasesOf(entry)) {
    const stems = new Set(index.stems.in(phrase.slice(0, LONGEST_REASON)));
    const shared = sum(stems, (stem) => (terms.get(stem) ?? 0) * index.words.rarity(stem));
    if (shared > most) [best, most] = [phrase, shared];
  }
  return oneLine(best, LONGEST_REASON) || 'Its description does not say what it is for.';
}

export function contrast(a: IndexedItem, b: IndexedItem, index: CatalogIndex): string {
  const [first, second] = [particulars(a, b, index), particulars(b, a, index)];
  if (!first && !second) return 'Their descriptions do not tell them apart.';
  const side = ({ id }: IndexedItem, text: string): string => `${printable(id)}: ${text || 'nothing more specific'}`;
  return `${side(a, first)}; ${side(b, second)}`;
}

/** What the other leaves to it, or else the few words that only it has, or else its opening. */
function particulars(entry: IndexedItem, other: IndexedItem, index: CatalogIndex): string {
  const handed = other.boundaries.find(({ text }) => entry.handed.includes(text) && /^NOT /.test(text));
  if (handed) return oneLine(handed.text.replace(/^NOT (?:for )?/, ''), LONGEST_CONTRAST);
  const theirs = new Set(index.stems.in(other.own.join(' ')));
  const words = entry.own.join(' ').match(/[\p{L}\p{N}]+/gu) ?? [];
  const particular = words.filter((word) => index.stems.in(word).some((stem) => !theirs.has(stem)));
  const distinct = uniqueBy(particular, (word) => word.toLowerCase());
  const opening = phrasesOf(entry).find((phrase) => index.stems.in(phrase).some((stem) => !theirs.has(stem)));
  return oneLine(distinct.length <= FEW_WORDS ? distinct.join(', ') : (opening ?? ''), LONGEST_CONTRAST);
}

function phrasesOf({ own }: IndexedItem): string[] {
  return own.flatMap((sentence) => sentence.split(PHRASE_END));
}

function oneLine(text: string, longest: number): string {
  const line = printable(text.slice(0, 2 * longest)).replace(/[\s,;:.(—–-]+$/, '');
  if (line.length <= longest) return line;
  return `${line.slice(0, longest).replace(/,? \S*$|.$/u, '')}…`;
}

import { stemmer } from 'stemmer';
import { cached } from '../../../text/cached.ts';
import { STOP_WORDS } from '../../stop-words.ts';
import { COMMONPLACE, FILLER, RELATED, SYNONYMS } from './vocabulary.ts';

const IGNORED = new Set([...STOP_WORDS, ...FILLER]);
const CANONICAL = new Map(SYNONYMS.flatMap((row) => row.map((word) => [stemmer(word), stemmer(row[0] ?? word)])));
/** The stemmer's patterns are not linear, and nothing longer is a word. */
const LONGEST_WORD = 40;
/** The stemmer would take these for forms of "generate". */
const OVERSTEMMED = /^gener(?:al|ic|ous)/;
export const UNSPACED = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}]+/gu;

/** Lower case, without accents. Names that hang on a symbol are spelled out. */
export function plainWords(text: string): string[] {
  // Unicode classes are several times slower, and most text needs none.
  const isAscii = !/[^ -~]/.test(text);
  const plain = (isAscii ? text : text.normalize('NFKD').replace(/\p{M}/gu, '')).toLowerCase();
  const spelled = /[.+#/&]\S|#/.test(plain) ? spelledOut(plain) : plain;
  return (isAscii ? spelled.match(/[a-z\d]+/g) : spelled.replace(UNSPACED, inTwos).match(/[\p{L}\p{N}]+/gu)) ?? [];
}

/** Where no space shows the end of a word, every two neighbouring characters stand for one. */
function inTwos(run: string): string {
  return ` ${[...run].map((character, at, all) => character + (all[at + 1] ?? '')).join(' ')} `;
}

function spelledOut(text: string): string {
  return text
    .replace(/\.js\b/g, 'js')
    .replace(/\bc\+\+/g, 'cpp ')
    .replace(/\b([cf])#/g, '$1sharp ')
    .replace(/(^|\s)\.net\b/g, ' dotnet')
    .replace(/\b([a-z])[/&]([a-z])\b/g, '$1$2');
}

/** Turns text into the terms that are compared. It remembers stems, because stemming is the slow part. */
export class Stems {
  private readonly known = new Map<string, string>();

  of(word: string): string {
    return cached(this.known, word, () => {
      const stem = word.length > LONGEST_WORD ? word : (OVERSTEMMED.exec(word)?.[0] ?? stemmer(word));
      return CANONICAL.get(stem) ?? stem;
    });
  }

  in(text: string): string[] {
    return plainWords(text)
      .filter((word) => word.length > 1 && !IGNORED.has(word))
      .map((word) => this.of(word));
  }
}

const COMMONPLACE_STEMS = new Set(new Stems().in(COMMONPLACE.join(' ')));
const RELATED_STEMS = RELATED.map((row) => new Stems().in(row.join(' ')));

/** The stems that count as this one. */
export function spellingsOf(stem: string): string[] {
  return [stem, ...[...CANONICAL].flatMap(([other, canonical]) => (canonical === stem && other !== stem ? other : []))];
}

export function relatedTo(stem: string): string[] {
  return RELATED_STEMS.find((row) => row.includes(stem)) ?? [];
}

export function isCommonplace(stem: string): boolean {
  return COMMONPLACE_STEMS.has(stem) || /^\d+$/.test(stem);
}

/** Each two neighbours, in either order: "query tuning" is "tune the query". */
export function pairsOf(stems: string[]): string[] {
  return stems.slice(1).map((stem, index) => {
    const before = stems[index] ?? '';
    return before < stem ? `${before} ${stem}` : `${stem} ${before}`;
  });
}

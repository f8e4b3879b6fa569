import { words } from '../../../text/lists.ts';
import type { LookUpSubject } from '../inquiry.ts';
import { COMMON_WORDS } from './common-words.ts';

const SHORTEST_DISTINCT_NAME = 4;

/** Words in lower case, each with a space on either side. `C++` and `C#` are not `C`. */
function spaced(text: string): string {
  const found = text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+(?:\+\+|#(?![\p{L}\p{N}]))?/gu);
  return ` ${found?.join(' ') ?? ''} `;
}

/** Whole words only, in any case, with any separator between the name's parts, or none. */
function holdsName(text: string, name: string): boolean {
  const [within, wanted] = [spaced(text), spaced(name).trim()];
  const spellings = [wanted, wanted.replaceAll(' ', ''), spaced(name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).trim()];
  return wanted !== '' && spellings.some((spelling) => within.includes(` ${spelling} `));
}

/** An alias that is a common word, such as `parser` for `@kiln/parser`, does not stand for a distinct name. */
export function namesProduct(text: string, { name, aliases }: LookUpSubject): boolean {
  const telling = isCommonWord(name) ? aliases : aliases.filter((alias) => !isCommonWord(alias));
  return [name, ...telling].some((spelling) => holdsName(text, spelling));
}

/** A name that people also write when they mean something else. */
export function isCommonWord(name: string): boolean {
  const parts = words(spaced(name).trim());
  const isListed = (word: string): boolean =>
    [word, word.replace(/s$/, ''), word.replace(/(es|er|ing)$/, ''), word.replace(/(er|ing)$/, 'e')].some((form) =>
      COMMON_WORDS.has(form),
    );
  return parts.join('').length < SHORTEST_DISTINCT_NAME || (parts.length <= 2 && parts.every(isListed));
}

/** As an exact phrase for a search. */
export function quoted(name: string): string {
  return `"${name.replaceAll('"', '')}"`;
}

// A small file can unfold into more than memory holds. These checks run before or while it is parsed.
import type { LoadOptions } from 'js-yaml';
import { grouped } from './wording.ts';

export const DEEPEST_NESTING = 100;
export const TOO_DEEP = `nested more than ${DEEPEST_NESTING} levels deep`;
const MOST_JSON_VALUES = 2_000_000;
const MOST_ALIASED_BYTES = 4 * 2 ** 20;
/** What a value is taken to cost, apart from its text. */
const BYTES_PER_VALUE = 16;

function endOfString(text: string, opening: number): number {
  for (let end = text.indexOf('"', opening + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let before = end - 1;
    while (text[before] === '\\') before--;
    if ((end - before) % 2 === 1) return end;
  }
  return text.length;
}

/** jsonc-parser's `visit` could count too, but takes 24 ms on a first file of 140 KB, against 2.5 ms. */
export function checkJsonLimits(text: string): void {
  let depth = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"') at = endOfString(text, at);
    else if (mark === ',') values++;
    else if (mark === ']' || mark === '}') depth--;
    else if (mark === '[' || mark === '{') {
      values++;
      if (++depth > DEEPEST_NESTING) throw new Error(TOO_DEEP);
    }
  }
  if (values > MOST_JSON_VALUES) throw new Error(`made of more than ${grouped(MOST_JSON_VALUES)} values`);
}

/** Goes through values as if each alias were written out, and throws once they come to more than `bytes` in all. */
function allowance(bytes: number): (value: unknown) => void {
  let left = bytes;
  const spend = (value: unknown, depth: number): void => {
    left -= BYTES_PER_VALUE + (typeof value === 'string' ? value.length : 0);
    if (left < 0) throw new Error(`too large: its aliases repeat more than ${MOST_ALIASED_BYTES / 2 ** 20} MB`);
    if (depth > DEEPEST_NESTING) throw new Error(TOO_DEEP);
    if (typeof value !== 'object' || value === null) return;
    for (const child of Array.isArray(value) ? value : Object.entries(value).flat()) spend(child, depth + 1);
  };
  return (value) => spend(value, 0);
}

/** Runs one of js-yaml's loaders, and refuses aliases that multiply or form a loop. */
export function withAliasLimit<Data>(text: string, load: (options: LoadOptions) => Data): Data {
  if (!text.includes('&') || !text.includes('*')) return load({});
  const spend = allowance(MOST_ALIASED_BYTES);
  let counted = -1;
  const data = load({
    // An alias is a node of no kind, which may close twice. It is judged at once, as a key is turned into text at once.
    listener(event, { kind, result, position }) {
      if (event !== 'close' || kind !== null || result === null || position === counted) return;
      counted = position;
      spend(result);
    },
  });
  // A loop shows only when the data is whole.
  allowance(MOST_ALIASED_BYTES + 2 * BYTES_PER_VALUE * text.length)(data);
  return data;
}

import { matchAt, type Rule, type Span } from './spans.ts';
import { looksRandom } from './values.ts';

const HEADER = /(?<=BEGIN (?:[A-Z\d]{2,8} )?)PRIVATE KEY(?: BLOCK)?-{4,5}/y;
const LARGEST_KEY = 20_000;
// An escape such as `\n` parts two lines, but JSON may also escape the signs of base64 itself.
const PIECE = /((?:[A-Za-z\d+/=]|\\\/|\\u00(?:2[bBfF]|3[dD]))+)|\\+[a-z]|&#\w+;|%0[AD]/g;
const WIDEST_GAP = { first: 200, later: 80 };

/** Each line of a key is masked by itself, so whatever quotes, escapes or indents them stays as it is. */
export const privateKeys: Rule = {
  keywords: ['PRIVATE KEY'],
  find(text, at) {
    const header = matchAt(HEADER, text, at)?.[0];
    if (!header) return [];
    const from = at + header.length;
    const [body = '', rest] = text.slice(from, from + LARGEST_KEY).split('----', 2);
    if (body.includes(',ENCRYPTED')) return [];
    const lines: Span[] = [];
    for (const { 1: piece = '', index } of body.matchAll(PIECE)) {
      const [start, last] = [from + index, lines.at(-1)];
      if (start - (last?.end ?? from) > (last ? WIDEST_GAP.later : WIDEST_GAP.first)) break;
      const isFull = piece.length >= 32 && (last !== undefined || /^(MI|b3Bl)/.test(piece) || looksRandom(piece));
      const isTail =
        last !== undefined &&
        rest !== undefined &&
        piece.length >= 4 &&
        (piece.length >= 16 || /^(\W|\\[nr]|&#\w+;){0,80}$/.test(body.slice(index + piece.length).slice(0, 81)));
      if (isFull || isTail) lines.push({ start, end: start + piece.length });
    }
    return lines;
  },
};

const BASE64_LINE = /(?<![A-Za-z\d+/]|^[A-Za-z\d+/]{60,76}\r?\n)[A-Za-z\d+/]{40,20000}={0,2}/my;
const NEXT_LINE = /(?:\r?\n[ \t]{0,40}|\\n)([A-Za-z\d+/]{2,76}={0,2})(?=[\r\n"'\\]|$)/y;

/** A key, a token or a JSON file that holds one, in base64. The keywords are how those start. */
export function wrappedSecrets(holdsSecret: (text: string) => boolean): Rule {
  return {
    keywords: ['LS0tLS1', 'eyJ', 'ewog', 'ew0K', 'Z2hwX', 'c2tf', 'c2st', 'eG94'],
    find(text, at) {
      const width = matchAt(BASE64_LINE, text, at)?.[0].length;
      if (!width) return [];
      let last = { start: at, end: at + width };
      const lines = [last];
      while (last.end - last.start === width && last.end - at < LARGEST_KEY && [60, 64, 76].includes(width)) {
        const [whole, line] = matchAt(NEXT_LINE, text, last.end) ?? [];
        if (!whole || !line) break;
        last = { start: last.end + whole.length - line.length, end: last.end + whole.length };
        lines.push(last);
      }
      const encoded = lines.map(({ start, end }) => text.slice(start, end)).join('');
      return holdsSecret(Buffer.from(encoded, 'base64').toString('latin1')) ? lines : [];
    },
  };
}

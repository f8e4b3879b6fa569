// A random value that is given to a name like `apiKey`, in any language.

import { endOf, matchAt, type Rule } from './spans.ts';
import { HEX, isPassword, isStandIn, looksRandom, UUID } from './values.ts';

const QUOTE = String.raw`(?:\\{0,3}["'\x60]|&quot;)`;
const LINK = [
  // `value="…"` in XML, and `value: …` on the next line of a list of variables.
  String.raw`,?\s{1,40}${QUOTE}?value${QUOTE}? ?[:=]`,
  // An assignment, perhaps with a type.
  String.raw`(?::? {1,3}[&\w]{3,9}\??)?[ \t]{0,40}(?:[:?]?=|=>)`,
  // `:-` gives a shell variable its default.
  ':-| ?[:>]',
  // An argument, or a value after a flag or `#define`.
  `[,(](?= ?${QUOTE})`,
  '[ \\t]',
].join('|');
const ASSIGNMENT = new RegExp(
  String.raw`([\w-]{3,40})${QUOTE}?\]?(?:${LINK})[ \t]{0,40}(?:(?:\r?\n[ \t]{0,40})?[bru@]?(${QUOTE}))?(?:(?:Bearer|Basic|token) )?(?=[!-~]{8})`,
  'iy',
);
const QUOTED_VALUE = /(?:(?!&quot;)[!#-&(-;=?-[\]-_a-~]|\\\/){8,4000}/y;
const BARE_VALUE = /[\w+/][\w+/.~!@#$%^*-]{7,2000}={0,2}(?=$|[\s"'`\\<&;,)}\]])/y;
// Without quotes these are a number and a field, and a mask would break the code.
const EXPRESSION = /^0x|^[a-z_]+\.[a-z_]/i;

const SECRET_NAME =
  /(?:^|_)(?:[a-z]*(?:secret|token|password|passwd|passphrase)|(?:api|access|secret|private|auth|app)key|(?<=._)key|pass|pwd|auth|authorization|bearer|credentials?|sig)s?\d*(?:_(?:base|value|string|hex|b64|base64|prod|production|live|dev|test|staging|old|new|v?\d+))*$/;
const OTHER_NAME =
  /(?:^|_)(?:pub|public|publishable|site|host|gpg|pgp|apt|cache|idempotency|unique|foreign|partition|row|sort|object|s3|storage|file|project|page|next|continuation|sync|csrf|xsrf|authenticity|verification|hash|hashed|encrypted|sha\d*|md5|checksum)_(?:key|token|password|secret)|publickey/;
/** Only under these is a UUID more than an id. */
const FIRM_NAME = /api_?(key|token)|secret|pass|(access|auth|refresh)_(key|token)|bearer|authorization/;

function nameOf(text: string, at: number, ending: string): string {
  const start = /[\w.-]*$/.exec(text.slice(Math.max(0, at - 30), at))?.[0] ?? '';
  return (start + ending)
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toLowerCase();
}

function isSecretUnder(name: string, value: string): boolean {
  if (isStandIn(value) || /^\w+:\/\/|^(\.{0,2}|~)\/[\w.-]+\/[\w./-]*[a-z]{3}$|^pk_/.test(value)) return false;
  if (UUID.test(value) && !FIRM_NAME.test(name)) return false;
  if (/passw|passphrase|pwd|_pass$/.test(name))
    return (value.length >= 16 || /\d|[a-z][A-Z].*[A-Z]/.test(value)) && isPassword(value) && looksRandom(value);
  // Brackets and commas are code, but for the long keys that frameworks make from every sign.
  if (/[(){}[\],;|]/.test(value) && !(name.includes('secret') && value.length >= 32)) return false;
  return value.length >= (HEX.test(value) ? 20 : 16) && looksRandom(value);
}

export const namedValues: Rule = {
  keywords: ['key', 'secret', 'token', 'pass', 'pwd', 'auth', 'bearer', 'credential', 'sig='],
  find(text, at) {
    const match = matchAt(ASSIGNMENT, text, at);
    if (!match) return [];
    const [whole, ending = '', quote] = match;
    const start = at + whole.length;
    const value = matchAt(quote ? QUOTED_VALUE : BARE_VALUE, text, start)?.[0];
    if (!value || (!quote && EXPRESSION.test(value))) return [];
    const name = nameOf(text, at, ending);
    const isSecret = SECRET_NAME.test(name) && !OTHER_NAME.test(name) && isSecretUnder(name, value);
    return isSecret ? [{ start, end: start + value.length }] : [];
  },
};

const IN_CONNECTION_STRING = /(?<=[\w)]; ?|[?&])(?:password|pwd)=([^\s;&"'`<>\\]{4,200})(?=[;&"'`\r\n]|\\"|$)/iy;

/** Here a password that a person chose counts too. */
export const connectionPasswords: Rule = {
  keywords: ['password=', 'pwd='],
  find(text, at) {
    const match = matchAt(IN_CONNECTION_STRING, text, at);
    return match?.[1] && isPassword(match[1]) && !/^[$%{]|[(){}]/.test(match[1]) ? endOf(match, match[1]) : [];
  },
};

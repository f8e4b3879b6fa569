// A command as it was run, with only the words that cannot be a secret.
import { words } from '../../../text/lists.ts';
import { INTERPRETERS, SCRIPT_PURPOSES, SHELLS, WRAPPERS } from './programs.ts';

export const PLACEHOLDER = '<value>';
const MOST_WORDS = 24;

const COMMON_WORDS = new Set([
  ...SCRIPT_PURPOSES.keys(),
  ...[...WRAPPERS.keys(), ...INTERPRETERS, ...SHELLS].flatMap(words),
  ...words(`. ./... -- true false none always never auto on off origin upstream main master HEAD warning warnings error
    debug info json text short long line dot verbose html xml term strict development production`),
]);
const LONG_FLAG = /^--[a-z][a-zA-Z]{0,19}(-[a-z]{1,16}\d?){0,5}$/;
/** A longer one may have its value attached, as `-p` has a password. */
const SHORT_FLAG = /^-([a-zA-Z]|[a-oq-tv-z][a-zA-Z]{1,3}|j\d{1,2})$/;
/** These spell a whole word after one dash, and attach no value to it. */
const ONE_DASH_PROGRAMS = /^(go|gofmt|goimports|staticcheck|terraform|tofu|xcodebuild)\b/;
const SECRET_FLAG = /^-.*(pass|pw|token|secret|key|auth|cred|user|otp|pin|code|header|cookie)|^-[pPuHa]$/i;
const SMALL_NUMBER = /^\d{1,3}(ms|[smh])?$/;
const RELATIVE_PATH = /^(?!.*(^|\/)\.\.(\/|$))[\w.][\w./@+-]{0,119}$/;

/** `isOurs` says whether a path is one of the project's that may be named. */
export function seenLine(seen: string[], pattern: string, isOurs: (path: string) => boolean): string {
  const own = words(pattern);
  const isFlag = (word: string): boolean =>
    LONG_FLAG.test(word) || SHORT_FLAG.test(word) || (ONE_DASH_PROGRAMS.test(pattern) && LONG_FLAG.test(`-${word}`));
  const value = (word: string, flag: string): string => {
    if (own.includes(word) && !word.includes('*')) return word;
    const isPlain =
      COMMON_WORDS.has(word) ||
      SMALL_NUMBER.test(word) ||
      (RELATIVE_PATH.test(word) && isOurs(word.replace(/\/\.\.\.$/, '')));
    return isPlain && !SECRET_FLAG.test(flag) ? word : PLACEHOLDER;
  };
  const shown = seen.slice(0, MOST_WORDS).map((word, at) => {
    const before = seen[at - 1] ?? '';
    const flag = before.includes('=') ? '' : before;
    const [, name = word, attached] = /^([^=]+)=(.*)$/s.exec(word) ?? [];
    const mayBeSecret = flag.startsWith('--') && SECRET_FLAG.test(flag) && !word.startsWith('--');
    if (isFlag(name) && !mayBeSecret) return attached === undefined ? name : `${name}=${value(attached, name)}`;
    // A bare number is an id, such as a pull request's, unless it is an option's or a wrapper's.
    if (SMALL_NUMBER.test(word) && !flag.startsWith('-') && !WRAPPERS.has(flag)) return PLACEHOLDER;
    return value(word, flag);
  });
  if (seen.length > MOST_WORDS) shown.push(PLACEHOLDER);
  return shown.filter((word, at) => word !== PLACEHOLDER || shown[at - 1] !== PLACEHOLDER).join(' ');
}

import { code } from '../../text/markdown.ts';
import { printable } from '../../text/printable.ts';
import { kindNamed, namesGroup, namesOtherTools } from './labels.ts';

/** A name as a line has it. Offsets count from the start of the line. */
export interface Mention {
  start: number;
  end: number;
  /** After any remark in brackets. */
  itemEnd: number;
  name: string;
  /** The emphasis or link around it. */
  open: string;
  close: string;
  sigil: string;
  isCode: boolean;
  isKnown: boolean;
}

export interface NameList {
  mentions: Mention[];
  /** What follows the last name, when that is a description. */
  tail: string;
}

export type IsKnown = (name: string) => boolean;

const FILLER =
  /^(none|n\/a|tbd|todo|etc|more|others?|and|or|see|notes?|tips?|important|warning|examples?|usage|e\.g)$/i;
const OPEN = /(?:\[|\*{1,2}|_{1,2}){0,3}/y;
const CODE_SPAN = /(`+)(?!`)(.{1,2000}?)(?<!`)\1(?!`)/y;
const PHRASE = /([/@]?)([^,*`[\]():|]{1,100}?)(?=\s{0,100}(?:[,*\]():|]|\s[-–—]\s|$))/y;
const WORD = /([/@]?)([\p{L}\p{N}](?:[\p{L}\p{N}_.:+-]*[\p{L}\p{N}+])?)(?: (?:<[^<>]*>|\[[^[\]]*\](?!\()))*/uy;
const CLOSE = /(?::?(?:\*{1,2}|_{1,2})|\](?:\([^()]*\))?){0,3}/y;
const REMARK = /\s*\((?:[^()]|\([^()]*\))*\)/y;
const SEPARATOR = /\s*[,;·•|]\s*(?:(?:and|or)\s+)?|\s+(?:and|or|&|\/)\s+|\s+(?=[`/])/y;
const LIST_END = /\s*(?:[.,;…\\]+\s*)?(?:<!--.*|<br ?\/?>\s*)?$/y;
const DESCRIPTION = /\s*:|\s+(?:[-=]+>?|[^\p{L}\p{N}\s(`*"'])\s/uy;

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The name with every character that the line or the file cannot hold written as an escape. */
export function escapedName(name: string, isAsciiOnly: boolean): string {
  return name.replace(/^[ /@]| $|\\(?=u\{|\|)|[^ -~]/gu, (character) => {
    const isSafe = !isAsciiOnly && /[^\s -~]/.test(character) && printable(character) === character;
    return isSafe ? character : `\\u{${character.codePointAt(0)?.toString(16)}}`;
  });
}

/** A name in the manner of its neighbour. One that could be taken for markup or prose goes in a code span. */
export function styledName(spelled: string, like: Pick<Mention, 'open' | 'close' | 'sigil' | 'isCode'>): string {
  const isPlain = /^[a-z\d]+(?:[-_.:][a-z\d]+)*$/i.test(spelled) && !FILLER.test(spelled);
  const readsAsLabel = !like.sigil && (kindNamed(spelled) || namesOtherTools(spelled) || namesGroup(spelled));
  const text = like.sigil + spelled;
  const core = like.isCode || !isPlain || readsAsLabel ? code(text) : text;
  return like.open.replaceAll('[', '') + core + like.close.replace(/\](\(.*\))?/, '');
}

function readCore(
  text: string,
  at: number,
  isKnown: IsKnown,
): { length: number; sigil: string; name: string; isCode: boolean } | undefined {
  const span = matchAt(CODE_SPAN, text, at);
  if (span) {
    const [, sigil = '', whole = ''] = /^([/@]?)(.*)$/.exec(span[2]?.trim().replaceAll('\\|', '|') ?? '') ?? [];
    const [first = ''] = whole.split(' ');
    const hasArguments = !isKnown(whole) && sigil === '/';
    return { length: span[0].length, sigil, name: hasArguments ? first : whole, isCode: true };
  }
  const phrase = matchAt(PHRASE, text, at);
  const word = matchAt(WORD, text, at);
  const found = phrase?.[2]?.includes(' ') && isKnown(phrase[2]) ? phrase : word;
  return found ? { length: found[0].length, sigil: found[1] ?? '', name: found[2] ?? '', isCode: false } : undefined;
}

export function readMention(text: string, start: number, isKnown: IsKnown): Mention | undefined {
  const open = matchAt(OPEN, text, start)?.[0] ?? '';
  const core = readCore(text, start + open.length, isKnown);
  if (!core) return undefined;
  const { length, ...parts } = core;
  const close = open && (matchAt(CLOSE, text, start + open.length + length)?.[0] ?? '');
  if (open && !close) return undefined;
  const end = start + open.length + length + close.length;
  const itemEnd = end + (matchAt(REMARK, text, end)?.[0].length ?? 0);
  return { ...parts, start, end, itemEnd, open, close, isKnown: isKnown(parts.name) };
}

/** No ordinary word looks like this. */
export function isDistinct({ isKnown, isCode, sigil, name }: Mention): boolean {
  return isKnown || isCode || sigil !== '' || /^[a-z\d]+[-_:]/.test(name);
}

export function hasKnown(list?: Pick<NameList, 'mentions'>): boolean {
  return list?.mentions.some(({ isKnown }) => isKnown) ?? false;
}

function couldBeName(mention: Mention): boolean {
  const { name, isKnown, isCode, sigil } = mention;
  if (isKnown) return true;
  if (isCode) return !/^-|^$|\/|\.(md|json)$/.test(name);
  return sigil !== '' || (!FILLER.test(name) && /\p{L}/u.test(name));
}

/** Reads a line's only word as a name, whatever its case. */
export function readLoneName(text: string, from: number, isKnown: IsKnown): NameList | undefined {
  const mention = readMention(text, from, isKnown);
  const isAlone = mention && couldBeName(mention) && !mention.close.includes(':') && !text.slice(mention.end).trim();
  return isAlone ? { mentions: [mention], tail: '' } : undefined;
}

/** Reads `a, b and c` or `a: what it does`. Undefined for prose. */
export function readNames(text: string, from: number, isKnown: IsKnown): NameList | undefined {
  const mentions: Mention[] = [];
  const list = (tail: string): NameList | undefined =>
    mentions.some((mention) => isDistinct(mention) || /^[a-z\d]/.test(mention.name)) ? { mentions, tail } : undefined;
  for (let at = from; ; ) {
    const mention = readMention(text, at, isKnown);
    if (!mention || !couldBeName(mention)) break;
    const { itemEnd, close } = mention;
    const isLast = matchAt(LIST_END, text, itemEnd) !== null;
    const isDescribed = close.includes(':') || matchAt(DESCRIPTION, text, itemEnd) !== null;
    const separator = close.includes(':') ? undefined : matchAt(SEPARATOR, text, itemEnd)?.[0];
    const standsOut = mention.isKnown && (mention.isCode || mention.open !== '' || mention.sigil !== '');
    if (!isLast && !isDescribed && !separator && !(standsOut && mentions.length === 0)) break;
    mentions.push(mention);
    if (isLast) return list('');
    if (!separator) return list(text.slice(itemEnd));
    at = itemEnd + separator.length;
  }
  // Real names that trail off, as in "a, b and so on".
  return mentions.filter((mention) => mention.isKnown).length > 1 ? list('') : undefined;
}

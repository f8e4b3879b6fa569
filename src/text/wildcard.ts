// The one reader of globs, in git's syntax. The `ignore` package reads them too, but with it a walk of the Linux source
// takes 9 times as long as `find`, against 2.4 times with the look-up tables in file-index/patterns.ts.

import { longest } from './lists.ts';

const NAMED_CLASSES: Record<string, string> = {
  alnum: 'a-zA-Z0-9',
  alpha: 'a-zA-Z',
  blank: ' \\t',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-/:-@\\[-`{-~',
  space: ' \\t\\n\\r',
  upper: 'A-Z',
  xdigit: '0-9a-fA-F',
};

/** `members` is the inside of a character class, in JavaScript and in RE2. */
type CharacterClass = { members: string; isNegated: boolean };
export type GlobToken = '*' | '?' | { text: string } | CharacterClass;

function literal(text: string): string {
  return text.replace(/[^\w\x80-\uffff]/g, (mark) => `\\x${mark.charCodeAt(0).toString(16).padStart(2, '0')}`);
}

/** Reads `[...]` from just after its bracket. Undefined when it is malformed. */
function readClass(glob: string, start: number): { token: CharacterClass; end: number } | undefined {
  const isNegated = glob[start] === '!' || glob[start] === '^';
  const first = isNegated ? start + 1 : start;
  let members = '';
  let rangeStart: string | undefined;
  for (let at = first; at < glob.length; at++) {
    if (glob[at] === ']' && at > first) return { token: { members, isNegated }, end: at };
    const named = /^\[:([^\]]*):\]/.exec(glob.slice(at));
    if (named) {
      if (!Object.hasOwn(NAMED_CLASSES, named[1] ?? '')) return undefined;
      members += NAMED_CLASSES[named[1] ?? ''];
      at += named[0].length - 1;
      rangeStart = undefined;
      continue;
    }
    const from = glob[at] === '-' && glob[at + 1] !== ']' ? rangeStart : undefined;
    if (from !== undefined) at++;
    const character = glob[at] === '\\' ? glob[++at] : glob[at];
    if (character === undefined) return undefined;
    if (from === undefined) members += literal(character);
    else if (from <= character) members += `${literal(from)}-${literal(character)}`;
    rangeStart = from === undefined ? character : undefined;
  }
  return undefined;
}

/** The tokens of each name between the slashes. Undefined for a glob that git never matches. */
export function globTokens(glob: string): GlobToken[][] | undefined {
  let tokens: GlobToken[] = [];
  const names = [tokens];
  for (let at = 0; at < glob.length; at++) {
    const isEscaped = glob[at] === '\\';
    const character = glob[isEscaped ? ++at : at];
    const last = tokens.at(-1);
    if (character === undefined) return undefined;
    if (character === '/') {
      tokens = [];
      names.push(tokens);
    } else if (!isEscaped && (character === '*' || character === '?')) tokens.push(character);
    else if (!isEscaped && character === '[') {
      const found = readClass(glob, at + 1);
      if (!found) return undefined;
      tokens.push(found.token);
      at = found.end;
    } else if (isText(last)) last.text += character;
    else tokens.push({ text: character });
  }
  return names;
}

export function isText(token: GlobToken | undefined): token is { text: string } {
  return typeof token === 'object' && 'text' in token;
}

export function spansFolders(name: GlobToken[]): boolean {
  return name.length > 1 && name.every((token) => token === '*');
}

/** Joins fixed pieces with gaps. Every gap but the last stops at the first fit, so no pattern can backtrack for long. */
function withGaps(pieces: string[], step: string): string {
  const gap = (piece: string, index: number): string =>
    index === pieces.length - 1 ? `(?:${step})*${piece}` : piece && `(?:(?!${piece})${step})*${piece}`;
  return pieces.map((piece, index) => (index === 0 ? piece : gap(piece, index))).join('');
}

/** The fixed pieces between a name's stars. */
function piecesOf(tokens: GlobToken[]): string[] {
  const pieces = [''];
  for (const token of tokens) {
    if (token === '*') pieces.push('');
    else if (token === '?') pieces[pieces.length - 1] += '[^/]';
    else if (isText(token)) pieces[pieces.length - 1] += literal(token.text);
    else pieces[pieces.length - 1] += `(?!/)[${token.isNegated ? '^' : ''}${token.members}]`;
  }
  return pieces;
}

/** Far quicker than the whole expression, as it has no gap to try at every length. */
function hintSource([first = '', ...rest]: string[]): string {
  if (first !== '' || rest.length === 0) return `^${first}`;
  const piece = longest(rest);
  return piece === rest.at(-1) ? `${piece}$` : piece;
}

/** Sources of regular expressions, without anchors. */
interface WildcardSources {
  path: string;
  /** For its last name. */
  name: string;
  /** To be searched for. It is found in every name that matches, and in few others. */
  hint: string;
}

const NEVER = '(?!)';

export function wildcardSources(glob: string): WildcardSources {
  const names = globTokens(glob);
  if (!names) return { path: NEVER, name: NEVER, hint: NEVER };
  const pieces = [''];
  let name = '';
  names.forEach((tokens, index) => {
    const isLast = index === names.length - 1;
    const spans = spansFolders(tokens);
    if (spans) pieces.push('');
    name = spans ? '[^/]+' : withGaps(piecesOf(tokens), '[^/]');
    if (isLast || !spans) pieces[pieces.length - 1] += isLast ? name : `${name}/`;
  });
  return { path: withGaps(pieces, '[^/]*/'), name, hint: hintSource(piecesOf(names.at(-1) ?? [])) };
}

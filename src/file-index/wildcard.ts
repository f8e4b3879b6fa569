// Translates git's wildcard syntax into regular expressions. The `ignore` package does this too, but with it a walk
// of the Linux source takes 9 times as long as `find`, against 2.4 times with the look-up tables in patterns.ts.

import { longest } from '../text/lists.ts';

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

const STAR = Symbol('star');
/** A star, or the expression for exactly one character. */
type Token = string | typeof STAR;

function literal(character: string): string {
  return /\w/.test(character) ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Reads `[...]` from just after its bracket. Undefined when it is malformed. */
function readClass(pattern: string, start: number): { source: string; end: number } | undefined {
  const isNegated = pattern[start] === '!' || pattern[start] === '^';
  const first = isNegated ? start + 1 : start;
  let members = '';
  let rangeStart: string | undefined;
  for (let at = first; at < pattern.length; at++) {
    if (pattern[at] === ']' && at > first) return { source: `(?!/)[${isNegated ? '^' : ''}${members}]`, end: at };
    const named = /^\[:([^\]]*):\]/.exec(pattern.slice(at));
    if (named) {
      if (!Object.hasOwn(NAMED_CLASSES, named[1] ?? '')) return undefined;
      members += NAMED_CLASSES[named[1] ?? ''];
      at += named[0].length - 1;
      rangeStart = undefined;
      continue;
    }
    const from = pattern[at] === '-' && pattern[at + 1] !== ']' ? rangeStart : undefined;
    if (from !== undefined) at++;
    const character = pattern[at] === '\\' ? pattern[++at] : pattern[at];
    if (character === undefined) return undefined;
    if (from === undefined) members += literal(character);
    else if (from <= character) members += `${literal(from)}-${literal(character)}`;
    rangeStart = from === undefined ? character : undefined;
  }
  return undefined;
}

function tokenise(pattern: string): Token[][] | undefined {
  let tokens: Token[] = [];
  const segments = [tokens];
  for (let at = 0; at < pattern.length; at++) {
    const isEscaped = pattern[at] === '\\';
    const character = pattern[isEscaped ? ++at : at];
    if (character === undefined) return undefined;
    if (character === '/') {
      tokens = [];
      segments.push(tokens);
    } else if (isEscaped || !'*?['.includes(character)) tokens.push(literal(character));
    else if (character !== '[') tokens.push(character === '*' ? STAR : '[^/]');
    else {
      const found = readClass(pattern, at + 1);
      if (!found) return undefined;
      tokens.push(found.source);
      at = found.end;
    }
  }
  return segments;
}

/** Joins fixed pieces with gaps. Every gap but the last stops at the first fit, so no pattern can backtrack for long. */
function withGaps(pieces: string[], step: string): string {
  const gap = (piece: string, index: number): string =>
    index === pieces.length - 1 ? `(?:${step})*${piece}` : piece && `(?:(?!${piece})${step})*${piece}`;
  return pieces.map((piece, index) => (index === 0 ? piece : gap(piece, index))).join('');
}

/** The fixed pieces between a name's stars. */
function piecesOf(tokens: Token[]): string[] {
  const pieces = [''];
  for (const token of tokens) {
    if (token === STAR) pieces.push('');
    else pieces[pieces.length - 1] += token;
  }
  return pieces;
}

/** Far quicker than the whole expression, as it has no gap to try at every length. */
function hintSource([first = '', ...rest]: string[]): string {
  if (first !== '' || rest.length === 0) return `^${first}`;
  const piece = longest(rest);
  return piece === rest.at(-1) ? `${piece}$` : piece;
}

interface WildcardSources {
  path: string;
  /** For its last name. */
  name: string;
  /** To be searched for. It is found in every name that matches, and in few others. */
  hint: string;
}

/** Undefined for a pattern that git never matches. */
export function wildcardSources(pattern: string): WildcardSources | undefined {
  const segments = tokenise(pattern);
  if (!segments) return undefined;
  const pieces = [''];
  let name = '';
  segments.forEach((tokens, index) => {
    const isLast = index === segments.length - 1;
    const spansFolders = tokens.length > 1 && tokens.every((token) => token === STAR);
    if (spansFolders) pieces.push('');
    name = spansFolders ? '[^/]+' : withGaps(piecesOf(tokens), '[^/]');
    if (isLast || !spansFolders) pieces[pieces.length - 1] += isLast ? name : `${name}/`;
  });
  return { path: withGaps(pieces, '[^/]+/'), name, hint: hintSource(piecesOf(segments.at(-1) ?? [])) };
}

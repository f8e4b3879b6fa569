import { words } from '../../text/lists.ts';
import type { Syntax } from './syntaxes.ts';

export interface Token {
  kind: 'string' | 'word' | 'mark';
  /** A string's is without its quotes. */
  text: string;
  startsLine: boolean;
}

const QUOTED =
  /"""([\s\S]*?)(?:"""|$)|'''([\s\S]*?)(?:'''|$)|"((?:\\[\s\S]|[$#]\{[^{}\n]{0,200}\}|[^"\\\n])*)"?|'((?:\\[\s\S]|[^'\\\n])*)'?/;
const WORD = /\.?[@$]?\w+(?:(?:\.|::)\w+)*(?:[?!](?![=.]))?|`[\w.-]+`/;
const MARK = /[-+*/%<>=!&|~^:]{0,2}=>?|%+|<[<>]|&&|\|[|>]|->|\.\.+|\S/;
const JOINS_STRINGS = /^(\+|<>|\.\.)$/;
const patterns = new Map<Syntax, RegExp>();

function patternOf(syntax: Syntax): RegExp {
  const strings = syntax.strings ? `${syntax.strings.source}|${QUOTED.source}` : QUOTED.source;
  const source = `(\\n\\s*)|[^\\S\\n]+|\\\\\\n|${syntax.skipped.source}|(${strings})|(${WORD.source})|(${MARK.source})`;
  const pattern = patterns.get(syntax) ?? new RegExp(source, 'g');
  patterns.set(syntax, pattern);
  return pattern;
}

/** Without comments and spaces. A dotted name is one word, and a string that is written in parts is one string. */
export function tokensOf(code: string, syntax: Syntax): Token[] {
  const tokens: Token[] = [];
  let [startsLine, depth] = [true, 0];
  const add = (kind: Token['kind'], text: string): void => {
    tokens.push({ kind, text, startsLine });
    startsLine = false;
  };
  for (const match of code.replace(/\r\n?/g, '\n').matchAll(patternOf(syntax))) {
    const [quoted, word, mark, last] = [match[2], match.at(-2), match.at(-1), tokens.at(-1)];
    if (match[1]) startsLine = true;
    else if (mark) {
      if ('([{'.includes(mark)) depth++;
      if (')]}'.includes(mark)) depth--;
      add('mark', mark);
    } else if (word?.startsWith('.') && last?.kind === 'word') [last.text, startsLine] = [last.text + word, false];
    else if (word) add('word', word.replaceAll('`', ''));
    else if (quoted) {
      const text = (match.findLast((group) => group !== undefined) ?? '').replace(/\\(["'\\])|\\\n/g, '$1');
      const isJoined = last?.kind === 'mark' && JOINS_STRINGS.test(last.text);
      const before = isJoined ? tokens.at(-2) : syntax.isIndented && (depth > 0 || !startsLine) ? last : undefined;
      if (/^(%[wWi]|~w)/.test(quoted)) {
        add('mark', '[');
        for (const item of words(text)) add('string', item);
        add('mark', ']');
      } else if (before?.kind === 'string') {
        [before.text, startsLine] = [before.text + text, false];
        if (isJoined) tokens.pop();
      } else add('string', text);
      // As in `abort(<<~TEXT)`, a call closes before its heredoc starts.
      if (/^<<[^\n(]*\)/.test(quoted)) add('mark', ')');
    }
  }
  return tokens;
}

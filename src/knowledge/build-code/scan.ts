// Reads a build file that is code as a tree of calls, without running it. What it does not understand stays in the
// tree as plain words and operators.
import { Call } from './call.ts';
import { SYNTAXES, type Syntax } from './syntaxes.ts';
import { type Token, tokensOf } from './tokens.ts';

const DEEPEST = 1000;
const ASSIGNS = new Set(['=', ':', '=>', ':=', '+=', '++=', '<<']);
const CLOSERS = new Set(')]}');
const SEPARATORS = new Set(',;');

/** Line breaks part statements and end the `bare` arguments of a call without parentheses, but mean nothing in a list. */
type Context = 'statement' | 'bare' | 'list';

/** The file, as a call whose body is its statements. Throws when it is nested past all reason. */
export function scanCalls(code: string, language: keyof typeof SYNTAXES): Call {
  const syntax: Syntax = SYNTAXES[language];
  const tokens = tokensOf(code, syntax);
  const [hasBraces, hasDo] = [syntax.blocks?.includes('{'), syntax.blocks?.includes('do')];
  let at = 0;

  const markAt = (index: number): string => (tokens[index]?.kind === 'mark' ? (tokens[index] as Token).text : '');
  const isWord = (text: string): boolean => tokens[at]?.kind === 'word' && tokens[at]?.text === text;
  const isKeyword = (text: string): boolean => hasDo === true && isWord(text) && markAt(at + 1) !== ':';
  const closes = (): boolean => at >= tokens.length || CLOSERS.has(markAt(at)) || isKeyword('end');
  const opensBlock = (): boolean => (hasBraces && markAt(at) === '{') || isKeyword('do');
  const parts = (context: Context): boolean =>
    SEPARATORS.has(markAt(at)) || (context === 'statement' && syntax.isIndented === true && markAt(at) === ':');

  /** Up to and including what closes them. */
  function items(parent: Call, context: Context, depth: number): Call[] {
    const found: Call[] = [];
    while (!closes()) {
      if (parts(context) || markAt(at) === ':') at++;
      else {
        const item = expression(parent, context, depth + 1);
        item.isStatement = context === 'statement';
        found.push(item);
      }
    }
    at++;
    return found;
  }

  function expression(parent: Call, context: Context, depth: number, isStart = true): Call {
    if (depth > DEEPEST) throw new Error(`it nests or chains more than ${DEEPEST} calls`);
    const call = new Call(parent);
    const { kind, text } = tokens[at++] as Token;
    const isOnLine = (): boolean => context === 'list' || !tokens[at]?.startsLine;
    const goesOn = (): boolean => !closes() && !parts(context) && !(context === 'bare' && opensBlock());
    const isKey = (): boolean => ASSIGNS.has(markAt(at)) && !parts(context);
    const isOperator = kind === 'mark' && !'([{'.includes(text);
    if (kind === 'string' && !isKey()) call.text = text;
    else [call.path, call.name] = [text, kind === 'word' ? text.slice(text.lastIndexOf('.') + 1) : text];

    if (kind === 'mark' && text === '{' && hasBraces) call.body = items(call, 'statement', depth);
    else if (kind === 'mark' && !isOperator) call.args = items(call, 'list', depth);
    else if (kind === 'word' && !isKey()) {
      if ((hasDo && text === 'do') || (isStart && syntax.keywords?.test(text)))
        call.body = items(call, 'statement', depth);
      else if (markAt(at) === '(' && isOnLine()) {
        at++;
        call.args = items(call, 'list', depth);
      } else if (syntax.hasBareCalls && context !== 'list' && isOnLine() && goesOn() && !opensBlock() && !markAt(at))
        do call.args.push(expression(call, 'bare', depth + 1, false));
        while (markAt(at) === ',' && ++at && !closes());
      if (context !== 'bare' && opensBlock() && ++at) call.body = items(call, 'statement', depth);
    }
    if (!isOperator && isKey() && ++at && !closes()) {
      call.operator = markAt(at - 1);
      // As in `metadata["key"] = value`.
      if (text === '[' && kind === 'mark') call.path = call.name = call.value ?? text;
      call.args = [expression(call, context, depth + 1)];
    }
    const follows = tokens[at];
    // Strings in a row are the items of a list such as `%w[a b]`.
    if (kind === 'string' && follows?.kind === 'string') return call;
    const isChained = follows?.kind !== 'string' && /^(\.\w|%)/.test(follows?.text ?? '');
    if (goesOn() && (isOnLine() || isOperator || isChained)) call.next = expression(parent, context, depth + 1, false);
    return call;
  }

  const file = new Call();
  // A stray closing bracket does not end the file.
  while (at < tokens.length) for (const statement of items(file, 'statement', 0)) file.body.push(statement);
  return file;
}

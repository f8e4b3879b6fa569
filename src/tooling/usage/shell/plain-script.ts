/** A program with its arguments, without quotes, leading assignments or redirections. */
export interface SimpleCommand {
  words: string[];
  /** It reads what an earlier command of a pipe wrote. */
  isPiped: boolean;
}

const BARE = String.raw`[\w@%+=:,./*~^-]+`;
const QUOTED = String.raw`'[^']*'|"(?:[^"\\$\x60]|\\[^"\\$\x60\n])*"`;
/** How agents pass a commit message. */
const HERE_TEXT = String.raw`"\$\(cat <<'EOF'\n(?:(?!EOF).*\n)*EOF\n\)"`;
const REDIRECTION = String.raw`\d?>(?:&\d|>? ?${BARE})`;
const ENDS_WORD = String.raw`(?=[ \n;|]|&&|$)`;
const WORD = `(?:${BARE})?(?:(?:${QUOTED})(?:${BARE})?)?`;
/** The groups are an operator, a here-text and a word. A redirection has none. */
const TOKEN = new RegExp(
  String.raw` *(?:(&&|\|\|?|[;\n])|(?:${REDIRECTION}|(${HERE_TEXT})|(${WORD}))${ENDS_WORD})`,
  'y',
);

const ASSIGNMENT = /^[A-Za-z_]\w*=/;
const PROGRAM = /^[\w./~-]+$/;
/** Words after which the shell's grammar changes. */
const KEYWORDS = new Set(
  `if then elif else fi for select while until do done case in esac function coproc time
  alias declare eval export let local readonly typeset`.split(/\s+/),
);

function unquoted(word: string): string {
  for (let at = 0; at < word.length; at++) {
    const mark = word[at];
    if (mark !== '"' && mark !== "'") continue;
    const close = word.lastIndexOf(mark);
    return word.slice(0, at) + word.slice(at + 1, close) + word.slice(close + 1);
  }
  return word;
}

/**
 * The commands of a script made only of words, pipes and lists, as most are. Undefined for any other, which needs the
 * far slower parser. With the parser alone, `usage` on the benchmark's 400 MB takes 2.7 s of CPU time, not 2.3 s
 * (medians of four runs), which is more than its lead over the target.
 */
export function commandsInPlainScript(script: string): SimpleCommand[] | undefined {
  const found: SimpleCommand[] = [];
  let words: string[] = [];
  let isPiped = false;
  TOKEN.lastIndex = 0;
  while (TOKEN.lastIndex < script.length) {
    const token = TOKEN.exec(script);
    if (!token?.[0]) return undefined;
    const word = token[3];
    if (token[1]) {
      if (words.length === 0) return undefined;
      found.push({ words, isPiped });
      words = [];
      isPiped = token[1] === '|';
    } else if (words.length > 0) {
      if (token[2]) found.push({ words: ['cat'], isPiped: false });
      const argument = token[2] ?? word;
      if (argument) words.push(unquoted(argument));
    } else if (word && PROGRAM.test(word) && !KEYWORDS.has(word)) words.push(word);
    else if (!word || !ASSIGNMENT.test(word)) return undefined;
  }
  if (words.length > 0) found.push({ words, isPiped });
  return found;
}

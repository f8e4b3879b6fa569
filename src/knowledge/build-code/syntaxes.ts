// How each language of build files is spelt. A string or comment that is never closed runs to its natural end, so
// that matching stays linear.

export interface Syntax {
  /** Comments, and marks that say nothing to a reader of calls. */
  skipped: RegExp;
  /** Strings other than those in single, double or triple quotes. The last group that matches is the text. */
  strings?: RegExp;
  /** What opens the body of a call. */
  blocks?: readonly ('{' | 'do')[];
  /** Words that open a body which `end` closes, where they start an expression. */
  keywords?: RegExp;
  /** The parentheses of a call may be left out. */
  hasBareCalls?: true;
  /** A colon ends a statement's head, and strings side by side are one. */
  isIndented?: true;
}

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

const SLASHES = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
const TYPE_ARGUMENT = /(?<=\w)<[\w.]+>/;
const SYMBOL = /(?<![\w"'\]):]):(\w+[?!]?)/;
const PERCENT_OR_SIGIL = /(?:%[qQwWir]|~[a-zA-Z])(?:\(([^)]*)\)?|\[([^\]]*)\]?|\{([^}]*)\}?|<([^>]*)>?|\/([^/]*)\/?)/;
const HEREDOC = /<<[~-]?['"]?(?<tag>[A-Z_]+)\b.*\n?([\s\S]*?)(?:\b\k<tag>(?=[ \t]*\n)|$)/;
const PATTERN_OR_COMMAND = /(?<=[(,=~] ?)\/((?:\\.|[^/\\\n])*)\/|`([^`\n]*)`/;

export const SYNTAXES = {
  elixir: {
    skipped: /#.*|%(?=\{)/,
    strings: anyOf(SYMBOL, PERCENT_OR_SIGIL),
    blocks: ['do'],
    keywords: /^fn$/,
    hasBareCalls: true,
  },
  erlang: { skipped: /%.*/ },
  /** Groovy and Kotlin. */
  gradle: { skipped: anyOf(SLASHES, TYPE_ARGUMENT), blocks: ['{'], hasBareCalls: true },
  lua: { skipped: /--\[\[[\s\S]*?(?:\]\]|$)|--.*/, strings: /\[=*\[([\s\S]*?)(?:\]=*\]|$)/ },
  nim: { skipped: /#\[[\s\S]*?(?:\]#|$)|#.*|@(?=\[)/, hasBareCalls: true, isIndented: true },
  perl: { skipped: /(?<!\$)#.*/ },
  /** Starlark and Meson too. */
  python: { skipped: /#.*|\b[rub](?=['"])/, isIndented: true },
  ruby: {
    skipped: /#.*|(?<=^|\n)=begin[\s\S]*?(?:\n=end|$)|(?<=(?:\bdo|\{)\s{0,9})\|[\w, *]*\|/,
    strings: anyOf(SYMBOL, PERCENT_OR_SIGIL, HEREDOC, PATTERN_OR_COMMAND),
    blocks: ['{', 'do'],
    keywords: /^(if|unless|case|while|until|begin|def|class|module)$/,
    hasBareCalls: true,
  },
  scala: { skipped: anyOf(SLASHES, /\bs(?=")/), blocks: ['{'] },
  swift: { skipped: SLASHES },
  zig: { skipped: /\/\/.*|\\\\.*|\.(?=\{)|\.@(?=")/ },
} as const satisfies Record<string, Syntax>;

const QUOTED = /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/;

// A string or comment that is never closed runs to its natural end, so that matching stays linear.
const SYNTAXES = {
  slashes: skipping(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/),
  hash: skipping(/#.*/),
  m4: /(^[ \t]*#.*|\bdnl\b.*)/gm,
  // A docstring is prose as much as a comment is.
  python: skipping(/#.*|"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)/),
};

export type CommentSyntax = keyof typeof SYNTAXES;

function skipping(comment: RegExp): RegExp {
  return new RegExp(`(${comment.source})|${QUOTED.source}`, 'g');
}

/** Keeps strings, so that the `//` of a URL survives, and keeps every line break. */
export function withoutComments(code: string, syntax: CommentSyntax): string {
  return code.replace(SYNTAXES[syntax], (match: string, comment: string | undefined) =>
    comment === undefined ? match : comment.replace(/[^\n]+/g, ''),
  );
}

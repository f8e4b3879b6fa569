/** Where a secret lies in a text. It holds no line break. */
export interface Span {
  start: number;
  end: number;
}

export function replaceSpans(text: string, spans: readonly Span[], replacement: (secret: string) => string): string {
  const parts = spans.map(
    ({ start, end }, at) => text.slice(spans[at - 1]?.end ?? 0, start) + replacement(text.slice(start, end)),
  );
  return parts.join('') + text.slice(spans.at(-1)?.end ?? 0);
}

/** Looks at the place where one of its keywords starts. It reads a bounded stretch, so that a scan stays linear. */
export interface Rule {
  /** Of three characters or more. They match in any case. */
  keywords: string[];
  find(text: string, at: number): Span[];
}

export function matchAt(sticky: RegExp, text: string, at: number): RegExpExecArray | null {
  sticky.lastIndex = at;
  return sticky.exec(text);
}

/** The span of `secret`, with which the match ends. */
export function endOf(match: RegExpExecArray, secret: string): Span[] {
  const end = match.index + match[0].length;
  return [{ start: end - secret.length, end }];
}

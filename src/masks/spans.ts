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

import type { Span } from './spans.ts';

export function findSecrets(text: string): Span[] {
  const found = text.matchAll(/\b(gh[opsu]_|sk_live_)\w{24,255}/g);
  return [...found].map((match) => ({ start: match.index, end: match.index + match[0].length }));
}

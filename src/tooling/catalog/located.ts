import { countLines } from '../../text/decode.ts';
import type { MatchedFile } from './entry.ts';

export const lineAt = (text: string, offset: number): number => countLines(`${text.slice(0, offset)}x`);

/** The line of `key`, or of the last of the texts that follow it in turn. */
export function lineOf({ finder, file }: MatchedFile, key: string, ...trail: string[]): number | undefined {
  const { content } = finder.text(file);
  const spellings = [`"${key}":`, `"${key}"`, `.${key}]`, key];
  const start = spellings.map((spelling) => content.indexOf(spelling)).find((offset) => offset >= 0) ?? -1;
  const offset = trail.reduce((from, text) => (from < 0 ? from : content.indexOf(text, from)), start);
  return offset < 0 ? undefined : lineAt(content, offset);
}

/** The warning starts with its line, where that can be found. */
export function located(match: MatchedFile, warning: string, key: string, ...trail: string[]): string {
  const line = lineOf(match, key, ...trail);
  return line ? `Line ${line}: ${warning}` : warning;
}

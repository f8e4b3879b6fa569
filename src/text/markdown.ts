import { printable } from './printable.ts';
import { shortList } from './wording.ts';

/** Foreign text that stays text: no tag, link, emphasis or new line comes of it. */
export function escaped(text: string): string {
  return printable(text.replace(/\s+/g, (space) => (space.includes('\n') ? ' ' : space))).replace(
    /[\\`*[\]<~]|(?<![a-z\d])_|_(?![a-z\d])|&(?=#?\w+;)/gi,
    '\\$&',
  );
}

export function code(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longestRun + 1);
  const padding = longestRun > 0 ? ' ' : '';
  return `${fence}${padding}${printable(text)}${padding}${fence}`;
}

export function codeList(items: readonly string[], most: number): string {
  return shortList(items, most, code);
}

/** Cells are Markdown already. Empty when there are no rows. */
export function table(headings: string[], rows: string[][]): string {
  if (rows.length === 0) return '';
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(headings), `|${'---|'.repeat(headings.length)}`, ...rows.map(line)].join('\n');
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}

export function paragraphs(...blocks: (string | false | undefined)[]): string {
  return blocks.filter(Boolean).join('\n\n');
}

/** Empty when it has no content. */
export function section(heading: string, ...blocks: (string | false | undefined)[]): string {
  const content = paragraphs(...blocks);
  return content && `${heading}\n\n${content}`;
}

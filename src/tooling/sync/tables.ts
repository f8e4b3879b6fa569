import type { ListedKind } from './discrepancy.ts';
import { kindNamed } from './labels.ts';
import type { Line } from './lines.ts';

interface Cell {
  text: string;
  start: number;
}

export interface Table {
  header: Line[];
  rows: Line[];
  /** -1 for a column that it lacks. */
  nameColumn: number;
  kindColumn: number;
  descriptionColumn: number;
  width: number;
  kind?: ListedKind;
}

export function cellsOf({ text }: Line): Cell[] {
  const cells = [...text.trimEnd().matchAll(/(?:\\.|[^|\\])+|(?<=\|)(?=\|)/g)].map(({ 0: cell, index }) => ({
    text: cell.trim(),
    start: index + cell.length - cell.trimStart().length,
  }));
  return /^\s+\|/.test(text) ? cells.slice(1) : cells;
}

export function tableAt(lines: readonly Line[], at: number): Table | undefined {
  const [head, rule] = [lines[at], lines[at + 1]];
  if (!head?.text.includes('|') || !rule || !/^(?=.*\|)(?=.*-)[\s|:-]+$/.test(rule.text)) return undefined;
  let end = at + 2;
  while (lines[end]?.text.includes('|') && !lines[end]?.isLiteral && !lines[end]?.heading) end++;
  const titles = cellsOf(head).map(({ text }) => text.replace(/[*_`]/g, ''));
  const kinds = titles.map((title) => kindNamed(title.replace(/ name$/i, '')));
  const nameColumn = titles.findIndex((title, column) => kinds[column] || /^(names?|tools?)$/i.test(title));
  return {
    header: [head, rule],
    rows: lines.slice(at + 2, end),
    nameColumn,
    kindColumn: titles.findIndex((title) => /^(type|kind)$/i.test(title)),
    descriptionColumn: titles.findIndex((title) => /descri|purpose|what|use|does|role|summary/i.test(title)),
    width: titles.length,
    kind: kinds[nameColumn],
  };
}

export function tableRow(width: number, filled: [column: number, text: string][]): string {
  const cells = Array.from({ length: width }, (_, column) => filled.find(([at]) => at === column)?.[1] ?? '');
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

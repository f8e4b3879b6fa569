import { table } from '../../text/markdown.ts';
import { counted } from '../../text/wording.ts';

/** Keeps the Markdown short: rows past `most` are left to `inventory.json`. */
export function shortTable(headings: string[], rows: string[][], most: number): string {
  if (rows.length <= most + 1) return table(headings, rows);
  return `${table(headings, rows.slice(0, most))}\n\n${counted(rows.length - most, 'more row is', 'more rows are')} in \`inventory.json\`.`;
}

/** Without its empty columns. One row is no table, but a line. */
export function compactTable(headings: string[], rows: string[][], most: number): string {
  const [only] = rows.length === 1 ? rows : [];
  if (only) return only.flatMap((cell, column) => (cell ? `**${headings[column]}:** ${cell}` : [])).join('; ');
  const kept = (cells: string[]): string[] =>
    cells.filter((_, column) => rows.slice(0, most + 1).some((row) => row[column]));
  return shortTable(kept(headings), rows.map(kept), most);
}

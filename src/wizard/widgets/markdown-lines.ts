import { sum } from '../../text/lists.ts';
import { column, type Line, widthOf, wrapped } from './line.ts';

/** With its columns lined up, when the window is wide enough for that. */
function aligned(table: string[], width: number): string[] {
  const rows = table.map((line) =>
    line
      .split(/(?<!\\)\|/)
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  const widths = (rows[0] ?? []).map((_, place) => Math.max(...rows.map((cells) => widthOf(cells[place] ?? ''))));
  if (sum(widths, (each) => each + 3) + 1 > width) return table;
  const cell = (text: string, place: number): string =>
    column(text === '---' ? '-'.repeat(widths[place] ?? 0) : text, widths[place] ?? 0);
  return rows.map((cells) => `| ${cells.map(cell).join(' | ')} |`);
}

/** Markdown as it stands in the file, wrapped, with its headings standing out. */
export function markdownLines(markdown: string, width: number): Line[] {
  const blocks = markdown
    .split('\n\n')
    .map((block) => (block.startsWith('|') ? aligned(block.split('\n'), width) : block.split('\n')));
  return blocks
    .flatMap((lines, place) => (place === 0 ? lines : ['', ...lines]))
    .flatMap((line) => {
      const tone = line.startsWith('#') ? 'accent' : /^\| ?---/.test(line) ? 'faint' : undefined;
      return wrapped(line, width, tone, /^[|-]/.test(line) ? 2 : 0);
    });
}

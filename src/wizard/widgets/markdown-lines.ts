import { lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { sum } from '../../text/lists.ts';
import { faint, fit, type Line, type Span, type Tone, widthOf, wrapped } from './line.ts';

const GUTTER = '  ';
const NARROWEST_COLUMN = 14;

function spansOf(tokens: Token[], tone?: Tone): Span[] {
  return (tokens as MarkedToken[]).flatMap((token): Span[] => {
    if (token.type === 'link' && token.text !== token.href)
      return [...spansOf(token.tokens, tone), faint(` (${token.href})`)];
    if ('tokens' in token && token.tokens) return spansOf(token.tokens, token.type === 'strong' ? 'strong' : tone);
    return [{ text: ('text' in token ? token.text : ' ').replaceAll('\n', ' '), tone }];
  });
}

const textOf = (spans: Span[]): string => spans.map(({ text }) => text).join('');

/** Wrapped as one text, and then given its tones back. */
function flowed(spans: Span[], width: number): Line[] {
  if (widthOf(textOf(spans)) <= width) return [spans];
  const tones = spans.flatMap(({ text, tone }) => [...text.normalize().replace(/\s/g, '')].map(() => tone));
  let place = 0;
  return wrapped(textOf(spans), width).map((line) => {
    const words = textOf(line as Span[]).match(/\s*\S+/g) ?? [];
    return words.map((text) => {
      const tone = tones[place];
      place += [...text.trim()].length;
      return { text, tone };
    });
  });
}

function hanging(mark: string, lines: Line[]): Line[] {
  return lines.map((line, place) => [faint(place === 0 ? mark : ' '.repeat(mark.length)), ...line]);
}

/** The widest columns give way and wrap. Where even that does not fit, each row is a record of its own. */
function tableLines({ header, rows }: Tokens.Table, width: number): Line[] {
  const headings = header.map(({ tokens }) => spansOf(tokens, 'strong'));
  const body = rows.map((row) => row.map(({ tokens }) => spansOf(tokens)));
  const wanted = headings.map((_, place) =>
    [headings, ...body].reduce((most, row) => Math.max(most, widthOf(textOf(row[place] ?? []))), 1),
  );
  const widthUpTo = (most: number): number =>
    sum(wanted, (each) => Math.min(each, most) + GUTTER.length) - GUTTER.length;
  let widest = width;
  while (widest >= NARROWEST_COLUMN && widthUpTo(widest) > width) widest--;
  if (widest < NARROWEST_COLUMN) {
    const field = (cell: Span[], place: number): Line[] =>
      textOf(cell) ? flowed([faint(`${textOf(headings[place] ?? [])}: `), ...cell], width - 2) : [];
    return body.flatMap((row) => hanging('• ', row.flatMap(field)));
  }
  const widths = wanted.map((each) => Math.min(each, widest));
  const rowLines = (row: Span[][]): Line[] => {
    const cells = widths.map((each, place) => flowed(row[place] ?? [], each));
    return Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, at) =>
      widths.flatMap((each, place): Line => [place > 0 && GUTTER, ...fit(cells[place]?.[at] ?? [], each)]),
    );
  };
  const rule = [faint(widths.map((each) => '─'.repeat(each)).join(GUTTER))];
  return [...rowLines(headings), rule, ...body.flatMap(rowLines)];
}

function blockLines(block: Token, width: number): Line[] {
  const token = block as MarkedToken;
  switch (token.type) {
    case 'space':
      return [];
    case 'heading':
      return flowed(spansOf(token.tokens, token.depth > 2 ? 'strong' : 'accent'), width);
    case 'table':
      return tableLines(token, width);
    case 'list':
      return token.items.flatMap(({ tokens }, place) => {
        const mark = token.ordered ? `${Number(token.start) + place}. ` : '• ';
        return hanging(
          mark,
          tokens.flatMap((inner) => blockLines(inner, width - mark.length)),
        );
      });
    case 'code':
      if (token.lang === 'mermaid') return wrapped('A Markdown viewer draws a diagram here.', width, 'faint');
      return hanging(
        GUTTER,
        token.text.split('\n').flatMap((line) => wrapped(line, width - GUTTER.length)),
      );
    default:
      return flowed(spansOf([token]), width);
  }
}

/** Markdown as a reader sees it, without its marks. */
export function markdownLines(markdown: string, width: number): Line[] {
  const blocks = lexer(markdown).map((block) => blockLines(block, width));
  return blocks.flatMap((lines) => (lines.length > 0 ? [[], ...lines] : [])).slice(1);
}

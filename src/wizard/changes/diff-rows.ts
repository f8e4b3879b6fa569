import { displayable, faint, type Line, type Tone, widthOf } from '../widgets/line.ts';

/** One row of the window. A long line takes several, so that no part of a change is out of sight. */
export interface DiffRow {
  /** `+`, `-`, a space, or `@` for the heading of a hunk. */
  sign: string;
  text: string;
  /** In the file that has the line. Unset where the row goes on with the line above. */
  number?: number;
}

const TONES: Record<string, Tone> = { '+': 'good', '-': 'bad' };
const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)/;
const ASCII = /^[ -~]*$/;
// In a narrower pane the text needs the room.
const NUMBERED_WIDTH = 60;

const gutterOf = (width: number): number => (width >= NUMBERED_WIDTH ? 6 : 0);

/** Plain text breaks after a space, where there is one in the row's second half. */
function cut(line: string, width: number): string[] {
  if (line.length <= width && ASCII.test(line)) return [line];
  const text = displayable(line);
  if (ASCII.test(text))
    return text.match(new RegExp(`.{1,${width}}$|.{${width >> 1},${width - 1}} |.{${width}}`, 'g')) ?? [];
  const widths = new Map<string, number>();
  const pieces: string[] = [];
  let [piece, used] = ['', 0];
  for (const character of text) {
    const own = widths.get(character) ?? widthOf(character);
    widths.set(character, own);
    if (used + own > width) {
      pieces.push(piece);
      [piece, used] = ['', 0];
    }
    piece += character;
    used += own;
  }
  return [...pieces, piece];
}

/** The hunks of one file's unified diff, for a pane of this width. */
export function diffRows(diff: string, width: number): DiffRow[] {
  const body = diff.split('\n').filter((line) => line !== '');
  // Where all lines end alike, the ending tells nothing.
  const isCrLf = body.every((line) => line.endsWith('\r') || /^[@\\]/.test(line));
  const rows: DiffRow[] = [];
  let [before, after] = [0, 0];
  for (const line of body) {
    const sign = line.charAt(0);
    if (sign === '@' || sign === '\\') {
      const hunk = HUNK.exec(line);
      if (hunk) [before, after] = [Number(hunk[1]), Number(hunk[2])];
      rows.push({
        sign: '@',
        text: `── ${hunk ? `line ${after || before}` : line.slice(2).replace(/ @@$/, '').trim()} ──`,
      });
      continue;
    }
    const number = sign === '-' ? before : after;
    if (sign !== '+') before++;
    if (sign !== '-') after++;
    const text = line.slice(1, isCrLf ? -1 : undefined).replaceAll('\t', '    ');
    for (const [place, piece] of cut(text, Math.max(width - gutterOf(width) - 2, 2)).entries())
      rows.push({ sign, text: piece, number: place === 0 ? number : undefined });
  }
  return rows;
}

export function drawDiffRow({ sign, text, number }: DiffRow, width: number): Line {
  if (sign === '@') return [faint(text)];
  const gutter = gutterOf(width);
  const tone = TONES[sign];
  return [
    gutter > 0 && faint(`${String(number ?? '').slice(1 - gutter)} `.padStart(gutter)),
    { text: sign, tone },
    faint(number === undefined ? '↳' : ' '),
    { text, tone },
  ];
}

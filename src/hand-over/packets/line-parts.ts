// Cuts one large file into runs of lines that fit.

export interface LinePart {
  /** The first and last line, counted from 1. */
  lines: [number, number];
  bytes: number;
}

/** A part ends early for a boundary only if it is this full by then. */
const LEAST_FILL = 0.7;
const CONTINUES = /^([\s)\]}.,{]|$|<\/|(end|else|elif|except|finally|fi|done|esac)\b)/;
/** A comment or a decorator belongs to what follows it. */
const LEADS_IN = /^\s*(@|#|\/\/|\/\*|\*|--)/;

/** How good a place the start of `line` is: 0 at the top level after a blank line, more the deeper it lies. */
function depthOf(line: string, before: string): number {
  const text = line.trimStart();
  if (CONTINUES.test(text) || LEADS_IN.test(before)) return Number.POSITIVE_INFINITY;
  return 2 * (line.length - text.length) + (before.trim() === '' ? 0 : 1);
}

/** A line longer than `room` is a part of its own. Line endings count as one byte, so that every clone cuts alike. */
export function lineParts(content: Buffer, room: number): LinePart[] {
  const lines = content.toString('latin1').split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  const parts: LinePart[] = [];
  for (let start = 0; start < lines.length; ) {
    let [end, bytes] = [start, 0];
    let best = { end, bytes, depth: Number.POSITIVE_INFINITY };
    do {
      bytes += (lines[end++]?.length ?? 0) + 1;
      const isNear = bytes >= room * LEAST_FILL;
      const depth =
        isNear && end < lines.length ? depthOf(lines[end] ?? '', lines[end - 1] ?? '') : Number.POSITIVE_INFINITY;
      if (depth <= best.depth || end === lines.length) best = { end, bytes, depth };
    } while (end < lines.length && bytes + (lines[end]?.length ?? 0) + 1 <= room);
    parts.push({ lines: [start + 1, best.end], bytes: best.bytes });
    start = best.end;
  }
  return parts;
}

import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { sum } from '../../text/lists.ts';
import { printable } from '../../text/printable.ts';
import { redact } from '../../text/secrets/redact.ts';

export type Tone = 'strong' | 'faint' | 'accent' | 'good' | 'doubt' | 'bad';

export interface Span {
  text: string;
  tone?: Tone;
  isPadding?: true;
}

/** What follows it is pushed to the right edge, and outlasts what precedes it when the line is too long. */
export const STRETCH = Symbol('stretch');

export type Line = (Span | string | typeof STRETCH | false | undefined)[];

const toned =
  (tone: Tone) =>
  (text: string): Span => ({ text, tone });
export const strong = toned('strong');
export const faint = toned('faint');
export const accent = toned('accent');
export const good = toned('good');
export const doubt = toned('doubt');
export const bad = toned('bad');

// Terminals disagree on the width of joined and modified emoji, which would bend the borders.
const EMOJI_GLUE = /\u200D|\uFE0F|\u20E3|[\u{1F3FB}-\u{1F3FF}]|[\u{E0020}-\u{E007F}]/gu;

export function displayable(text: string): string {
  return printable(redact(text)).replace(EMOJI_GLUE, '');
}

export const widthOf: (text: string) => number = stringWidth;

function clipped(text: string, width: number): string {
  let kept = '';
  let used = 0;
  for (const character of text) {
    used += widthOf(character);
    if (used > width) break;
    kept += character;
  }
  return kept;
}

function ending(text: string, width: number): string {
  return [...clipped([...text].reverse().join(''), width)].reverse().join('');
}

/** The end of a text, as much as fits. */
export function tail(text: string, width: number): string {
  const shown = displayable(text);
  return widthOf(shown) <= width ? shown : `…${ending(shown, width - 1)}`;
}

const PATH = /\/|\w\.[a-z]\w*$/;
// Less of a path than this tells nothing.
const LEAST_PATH = 12;

function withoutMiddle(path: string, width: number): string {
  if (widthOf(path) <= width) return path;
  const name = path.slice(path.lastIndexOf('/', path.length - 2) + 1);
  // The start gives way to the last name, down to a fifth of the room.
  const start = clipped(path, Math.max(Math.min(width - 2 - widthOf(name), width / 2), width / 5));
  return `${start}…${ending(path, width - 1 - widthOf(start))}`;
}

/** Marks where a text is cut. A path at that place loses its middle, or is left out if it follows other words. */
function shortened(text: string, width: number): string {
  const kept = clipped(text, width - 1);
  const before = kept.slice(0, kept.lastIndexOf(' ') + 1);
  const [word = ''] = text.slice(before.length).split(' ', 1);
  if (!PATH.test(word) || kept.length === text.length) return `${kept}…`;
  const more = text.slice(before.length + word.length).trim() === '' ? '' : ' …';
  const room = width - widthOf(before + more);
  if (room >= LEAST_PATH) return before + withoutMiddle(word, room) + more;
  return before.trim() === '' ? before + withoutMiddle(word, width - widthOf(before)) : `${before}…`;
}

/** Cut or padded to exactly this many columns. */
export function column(text: string, width: number): string {
  return fit([text], width)
    .map((span) => span.text)
    .join('');
}

function spansOf(parts: Line): Span[] {
  return parts.flatMap((part) => {
    if (!part || part === STRETCH) return [];
    return typeof part === 'string' ? { text: displayable(part) } : { ...part, text: displayable(part.text) };
  });
}

function truncated(spans: Span[], width: number): Span[] {
  if (sum(spans, ({ text }) => widthOf(text)) <= width) return spans;
  const kept: Span[] = [];
  let room = width - 1;
  for (const span of room < 0 ? [] : spans) {
    const spanWidth = widthOf(span.text);
    if (spanWidth > room) return [...kept, { ...span, text: shortened(span.text, room + 1) }];
    kept.push(span);
    room -= spanWidth;
  }
  return kept;
}

/** A line of exactly this width, with nothing in it that a terminal would obey. */
export function fit(line: Line, width: number): Span[] {
  const split = line.includes(STRETCH) ? line.indexOf(STRETCH) : line.length;
  const right = truncated(spansOf(line.slice(split)), Math.floor(width * 0.7));
  const rightWidth = sum(right, ({ text }) => widthOf(text));
  const left = truncated(spansOf(line.slice(0, split)), width - rightWidth - Math.sign(rightWidth));
  const padding = width - rightWidth - sum(left, ({ text }) => widthOf(text));
  return [...left, { text: ' '.repeat(Math.max(padding, 0)), isPadding: true }, ...right];
}

/** Lines after the first are indented by `hang`. */
export function wrapped(text: string, width: number, tone?: Tone, hang = 0): Line[] {
  const shown = displayable(text);
  if (widthOf(shown) <= width) return [[{ text: shown, tone }]];
  const lines = wrapAnsi(shown, Math.max(width - hang, 1), { hard: true }).split('\n');
  return lines.map((line, index) => [{ text: ' '.repeat(index === 0 ? 0 : hang) + line, tone }]);
}

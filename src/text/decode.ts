import { isUtf8 } from 'node:buffer';

/** Text as people save it: UTF-8, UTF-16 or Latin-1, with or without a byte order mark. Line endings become `\n`. */
export function decodeText(bytes: Buffer): string {
  const text = decodeExactly(bytes).text.replace(/^\uFEFF/, '');
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

export type Encoding = 'utf8' | 'utf16le' | 'utf16be' | 'latin1';

/** Keeps the byte order mark and the line endings. */
export function decodeExactly(bytes: Buffer): { text: string; encoding: Encoding } {
  const encoding = encodingOf(bytes);
  if (encoding !== 'utf16be') return { text: bytes.toString(encoding), encoding };
  const swapped = Buffer.from(bytes.subarray(0, bytes.length & ~1)).swap16();
  return { text: swapped.toString('utf16le'), encoding };
}

function encodingOf(bytes: Buffer): Encoding {
  const [a, b, c, d] = bytes;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return 'utf16be';
  if (isUtf8(bytes)) return 'utf8';
  // A capped read may end inside a character.
  const wasCut = bytes.length >= 512 && [1, 2, 3].some((cut) => isUtf8(bytes.subarray(0, -cut)));
  return wasCut ? 'utf8' : 'latin1';
}

export function countLines(text: string): number {
  let lines = text === '' || text.endsWith('\n') ? 0 : 1;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

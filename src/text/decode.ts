import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** What a byte that is not UTF-8 becomes. */
export const REPLACEMENT_CHARACTER = '\uFFFD';

/** UTF-8, or UTF-16 with a byte order mark. Any other byte costs one character. Line endings become `\n`. */
export function decodeText(bytes: Buffer): string {
  const text = legacyHookDecode(bytes, 'utf-8');
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** Whether `decodeText` gets these bytes wrong. UTF-16 without its mark may pass for UTF-8, but opens with a zero. */
export function isGarbled(bytes: Buffer): boolean {
  return !getBOMEncoding(bytes)?.startsWith('utf-16') && (!isUtf8(bytes) || bytes.subarray(0, 2).includes(0));
}

/** For a file in which one wrong character changes what we do, such as a path that is off-limits. */
export function decodeOrRefuse(bytes: Buffer): string {
  const text = decodeText(bytes);
  if (!isGarbled(bytes)) return text;
  const line = text.split('\n').findIndex((each) => each.includes(REPLACEMENT_CHARACTER) || each.includes('\0')) + 1;
  throw new Error(`it is not UTF-8 text (see line ${line}), and must be saved as UTF-8`);
}

export function countLines(text: string): number {
  let lines = text === '' || text.endsWith('\n') ? 0 : 1;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) lines++;
  return lines;
}

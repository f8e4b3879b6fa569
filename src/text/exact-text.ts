import { isUtf8 } from 'node:buffer';

type Encoding = 'utf8' | 'utf16le' | 'utf16be' | 'latin1';

/** Latin-1 stands for any other encoding, as it gives every byte back. */
function encodingOf(bytes: Buffer): Encoding {
  const [a, b, c, d] = bytes;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return 'utf16be';
  return isUtf8(bytes) ? 'utf8' : 'latin1';
}

export function encodeExactly(text: string, encoding: Encoding): Buffer {
  return encoding === 'utf16be' ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text, encoding);
}

/** Only for a user's file that we write back: `mark + text` encodes to the very same bytes, line endings included. */
export function decodeExactly(bytes: Buffer): { mark: string; text: string; encoding: Encoding } {
  const encoding = encodingOf(bytes);
  if (encoding.startsWith('utf16') && bytes.length % 2 === 1)
    throw new Error('it is UTF-16 that ends inside a character');
  const whole = encoding === 'utf16be' ? Buffer.from(bytes).swap16().toString('utf16le') : bytes.toString(encoding);
  const mark = /^(\uFEFF|ï»¿)/.exec(whole)?.[0] ?? '';
  return { mark, text: whole.slice(mark.length), encoding };
}

import { isUtf8 } from 'node:buffer';

// A file name is bytes, and not always UTF-8. Such bytes travel through our strings as lone surrogates.
const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\uDC80-\uDCFF])/u;

export function nameFromBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return String.fromCharCode(...[...bytes].map((byte) => (byte < 0x80 ? byte : ESCAPE_BASE + byte)));
}

export function pathForNode(path: string): string | Buffer {
  if (path.isWellFormed()) return path;
  const pieces = path.split(ESCAPED_BYTE);
  return Buffer.concat(
    pieces.map((piece, index) => (index % 2 ? Buffer.of(piece.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(piece))),
  );
}

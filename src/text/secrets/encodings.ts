export interface Decoded {
  /** UTF-16 as text. All else stays bytes, which are read one to a character. */
  source: string | Buffer;
  /** Such a file may hold lengths and offsets, so nothing in it may move. */
  isBinary: boolean;
  encode(text: string): Buffer;
}

const SAMPLE_BYTES = 8000;

function utf16Order(sample: Buffer): 'little' | 'big' | undefined {
  if (sample[0] === 0xff && sample[1] === 0xfe) return 'little';
  if (sample[0] === 0xfe && sample[1] === 0xff) return 'big';
  // Without a byte order mark, it shows in ASCII letters with a zero beside each.
  const start = sample.toString('latin1', 0, 16);
  if (/^([\t\n\r -~]\0){8}/.test(start)) return 'little';
  return /^(\0[\t\n\r -~]){8}/.test(start) ? 'big' : undefined;
}

/** Encoding the text again gives the very same bytes. */
export function decode(bytes: Buffer): Decoded {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const isBinary = sample.includes(0);
  const order = isBinary ? utf16Order(sample) : undefined;
  if (!order) return { source: bytes, isBinary, encode: (text) => Buffer.from(text, 'latin1') };
  const even = bytes.length - (bytes.length % 2);
  const turn = (units: Buffer): Buffer => (order === 'big' ? Buffer.from(units).swap16() : units);
  return {
    source: turn(bytes.subarray(0, even)).toString('utf16le'),
    isBinary: false,
    encode: (text) => Buffer.concat([turn(Buffer.from(text, 'utf16le')), bytes.subarray(even)]),
  };
}

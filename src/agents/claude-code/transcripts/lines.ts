import type { Files } from '../../../system/files.ts';

/** A longer line is skipped, and counted as unreadable. */
export const LONGEST_LINE = 64 * 2 ** 20;

const LARGEST_CHUNK = 256 * 1024;
const NEWLINE = 0x0a;

export interface LineVisitor {
  /** The line lies in the reader's `bytes` until the next one is read. */
  line(start: number, end: number): void;
  tooLong(): void;
}

/** Splits files into lines inside one buffer, of which only the part that gets used takes memory. */
export class LineReader {
  readonly bytes = Buffer.allocUnsafeSlow(LONGEST_LINE + 2 * LARGEST_CHUNK);
  private readonly files: Files;

  constructor(files: Files) {
    this.files = files;
  }

  /** Yields the size of each chunk, once its lines have been visited. */
  *read(path: string, visitor: LineVisitor, chunkSize = LARGEST_CHUNK): Generator<number> {
    const file = this.files.open(path);
    try {
      let held = 0;
      let skipping = false;
      for (;;) {
        const size = file.readInto(this.bytes, held, chunkSize);
        if (size === 0) break;
        const filled = this.bytes.subarray(0, held + size);
        let start = 0;
        for (let end = filled.indexOf(NEWLINE, held); end >= 0; end = filled.indexOf(NEWLINE, start)) {
          if (skipping || end - start > LONGEST_LINE) visitor.tooLong();
          else visitor.line(start, end);
          skipping = false;
          start = end + 1;
        }
        skipping ||= filled.length - start > LONGEST_LINE;
        held = skipping ? 0 : filled.length - start;
        if (start > 0) this.bytes.copyWithin(0, start, start + held);
        yield size;
      }
      if (skipping) visitor.tooLong();
      else if (held > 0) visitor.line(0, held);
    } finally {
      file.close();
    }
  }
}

import type { Masker } from '../../masks/masks.ts';
import type { Files } from '../../system/files.ts';
import { digest } from '../digest.ts';

const PIECE_BYTES = 32 * 2 ** 20;
const CHUNK_BYTES = 2 ** 20;
const LINE_FEED = 10;

/** A file's bytes as they are. */
export function* chunksOf(files: Files, path: string): Generator<Buffer> {
  for (let offset = 0, size = 1; offset < size; offset += CHUNK_BYTES) {
    const chunk = files.read(path, CHUNK_BYTES, offset);
    size = chunk.size;
    yield chunk.bytes;
  }
}

/** The bytes that a file of the original has in the copy. */
export class Contents {
  /** Changes whenever the masks would. */
  private readonly version: string;
  /** Whether a secret was masked in the file that was read last. */
  didMask = false;
  /** One for all files, as those that wait to be collected add up. Memory is taken only where it is written to. */
  private readonly buffer = Buffer.allocUnsafe(PIECE_BYTES);

  constructor(
    private readonly files: Files,
    private readonly masker: Masker,
  ) {
    this.version = digest([...masker.key]).slice(0, 6);
  }

  /** A file that was copied under other masks, or none, is out of date. */
  stampUnderMasks(stamp: string): string {
    return [this.version, stamp].join(' ');
  }

  /** A file too large to hold comes in several, cut between lines. A piece is valid until the next is asked for. */
  *masked(location: string): Generator<Buffer> {
    this.didMask = false;
    const { buffer } = this;
    const file = this.files.open(location);
    try {
      for (let held = 0, isLast = false; !isLast; ) {
        while (!isLast && held < buffer.length) {
          const count = file.readInto(buffer, held, buffer.length - held);
          held += count;
          isLast = count === 0;
        }
        const end = isLast ? held : buffer.lastIndexOf(LINE_FEED) + 1 || held;
        const bytes = buffer.subarray(0, end);
        const masked = this.masker.mask(bytes, location);
        this.didMask ||= masked !== undefined;
        yield masked ?? bytes;
        held = buffer.copy(buffer, 0, end, held);
      }
    } finally {
      file.close();
    }
  }

  hasSecrets(location: string): boolean {
    for (const _ of this.masked(location)) if (this.didMask) return true;
    return false;
  }

  /** Makes a new file at `to`. */
  write(location: string, { mode }: { mode: number }, to: string): void {
    this.files.createFrom(to, this.masked(location), mode & 0o777);
  }

  /** Whether the file at `copied` is what `masked` gives. */
  areAt(location: string, copied: string): boolean {
    let offset = 0;
    for (const bytes of this.masked(location)) {
      if (!bytes.equals(this.files.read(copied, bytes.length, offset).bytes)) return false;
      offset += bytes.length;
    }
    return this.files.statLink(copied)?.size === offset;
  }
}

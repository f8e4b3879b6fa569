import type { Masker } from '../../masks/masks.ts';
import type { Files } from '../../system/files.ts';
import { digest } from './rules.ts';

const PIECE_BYTES = 32 * 2 ** 20;
/** From here on, sharing blocks with the original saves more than a second look at it costs. */
const LEAST_CLONED_BYTES = 2 ** 20;
const LINE_FEED = 10;

interface Piece {
  bytes: Buffer;
  isMasked: boolean;
}

/** The bytes that a file of the original has in the copy. */
export class Contents {
  /** Changes whenever the masks would. */
  readonly version: string;
  /** One for all files, as those that wait to be collected add up. Memory is taken only where it is written to. */
  private readonly buffer = Buffer.allocUnsafe(PIECE_BYTES);

  constructor(
    private readonly files: Files,
    private readonly masker: Masker,
  ) {
    this.version = digest([...masker.key]).slice(0, 6);
  }

  /** A file too large to hold comes in several, cut between lines. A piece is valid until the next is asked for. */
  private *pieces(location: string): Generator<Piece> {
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
        yield { bytes: masked ?? bytes, isMasked: masked !== undefined };
        held = buffer.copy(buffer, 0, end, held);
      }
    } finally {
      file.close();
    }
  }

  hasSecrets(location: string): boolean {
    for (const { isMasked } of this.pieces(location)) if (isMasked) return true;
    return false;
  }

  /** Makes a new file at `to`. Returns whether anything was masked. */
  write(location: string, { size, mode }: { size: number; mode: number }, to: string): boolean {
    const { files } = this;
    if (size >= LEAST_CLONED_BYTES && !this.hasSecrets(location)) {
      files.clone(location, to);
      files.setMode(to, mode & 0o777);
      return false;
    }
    let hasMasks = false;
    const pieces = this.pieces(location);
    const chunks = function* (): Generator<Buffer> {
      for (const { bytes, isMasked } of pieces) {
        hasMasks ||= isMasked;
        yield bytes;
      }
    };
    files.createFrom(to, chunks(), mode & 0o777);
    return hasMasks;
  }

  /** Whether the file at `copied` is what `write` would make. */
  areAt(location: string, copied: string): boolean {
    let offset = 0;
    for (const { bytes } of this.pieces(location)) {
      if (!bytes.equals(this.files.read(copied, bytes.length, offset).bytes)) return false;
      offset += bytes.length;
    }
    return this.files.statLink(copied)?.size === offset;
  }
}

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

  constructor(
    private readonly files: Files,
    private readonly masker: Masker,
  ) {
    this.version = digest([...masker.key]).slice(0, 6);
  }

  /** A file too large to hold comes in several, cut between lines. */
  *pieces(location: string): Generator<Piece> {
    for (let offset = 0, isLast = false; !isLast; ) {
      const { bytes: read, size } = this.files.read(location, PIECE_BYTES, offset);
      isLast = read.length === 0 || offset + read.length >= size;
      const bytes = isLast ? read : read.subarray(0, read.lastIndexOf(LINE_FEED) + 1 || read.length);
      offset += bytes.length;
      const masked = this.masker.mask(bytes);
      yield { bytes: masked ?? bytes, isMasked: masked !== undefined };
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

// The masked bytes that a workspace's copies started from. They lie end to end in a few packs, as a file for each would
// double the time that a copy takes.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { attempt, type Files } from '../../system/files.ts';
import type { RandomAccess } from '../../system/tree-writes.ts';

const CHUNK_BYTES = 2 ** 20;

export interface Stored {
  pack: string;
  offset: number;
  size: number;
}

/** Whoever adds or prunes holds the lock of the bases. Close it after use. */
export class ContentStore {
  private readonly packs = new Map<string, RandomAccess>();
  private readonly newPack = randomUUID().slice(0, 13);
  private readonly buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  private end = 0;

  constructor(
    private readonly files: Files,
    private readonly folder: string,
  ) {}

  private open(pack: string, access: 'read' | 'create' | 'change' = 'read'): RandomAccess {
    const file = this.packs.get(pack) ?? this.files.openAt(join(this.folder, pack), access);
    this.packs.set(pack, file);
    return file;
  }

  has({ pack, size }: Stored): boolean {
    return size === 0 || attempt(() => this.open(pack)) !== undefined;
  }

  /** Room for a file's bytes, which `append` fills before the next is begun. */
  begin(): Stored {
    return { pack: this.newPack, offset: this.end, size: 0 };
  }

  append(stored: Stored, bytes: Buffer): Stored {
    if (bytes.length === 0) return stored;
    if (this.end === 0) this.files.makeFolder(this.folder);
    this.open(this.newPack, 'create').write(bytes, this.end);
    this.end += bytes.length;
    stored.size += bytes.length;
    return stored;
  }

  /** A chunk is valid until the next is asked for. */
  *chunks({ pack, offset, size }: Stored): Generator<Buffer> {
    for (let done = 0; done < size; done += CHUNK_BYTES) {
      const chunk = this.buffer.subarray(0, Math.min(CHUNK_BYTES, size - done));
      if (this.open(pack).read(chunk, offset + done) < chunk.length)
        throw Object.assign(new Error(`${join(this.folder, pack)} is cut short`), { code: 'EIO' });
      yield chunk;
    }
  }

  read(stored: Stored): Buffer {
    return Buffer.concat(Array.from(this.chunks(stored), (chunk) => Buffer.from(chunk)));
  }

  /** Whether these are the stored bytes. */
  holds(stored: Stored, chunks: Iterable<Buffer>): boolean {
    let done = 0;
    for (const bytes of chunks) {
      if (done + bytes.length > stored.size) return false;
      let at = 0;
      for (const chunk of this.chunks({ pack: stored.pack, offset: stored.offset + done, size: bytes.length })) {
        if (!chunk.equals(bytes.subarray(at, at + chunk.length))) return false;
        at += chunk.length;
      }
      done += at;
    }
    return done === stored.size;
  }

  /** Erases all else. It overwrites in place, which needs no free room and leaves every record true. */
  keepOnly(wanted: Stored[]): void {
    this.close();
    const zeros = Buffer.alloc(CHUNK_BYTES);
    for (const { name: pack } of attempt(() => this.files.list(this.folder)) ?? []) {
      const path = join(this.folder, pack);
      const kept = wanted.filter((one) => one.pack === pack && one.size > 0).sort((a, b) => a.offset - b.offset);
      if (kept.length === 0) {
        this.files.remove(path);
        continue;
      }
      const file = this.open(pack, 'change');
      let at = 0;
      for (const { offset, size } of [...kept, { offset: this.files.stat(path)?.size ?? 0, size: 0 }]) {
        for (const chunk of this.chunks({ pack, offset: at, size: offset - at })) {
          const blank = zeros.subarray(0, chunk.length);
          if (!chunk.equals(blank)) file.write(blank, at);
          at += chunk.length;
        }
        at = Math.max(at, offset + size);
      }
    }
  }

  close(): void {
    for (const file of this.packs.values()) file.close();
    this.packs.clear();
  }
}

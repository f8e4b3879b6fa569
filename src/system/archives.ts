// Loaded late, since most targets are folders.
import { createReadStream } from 'node:fs';
import { PassThrough, pipeline, type Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';
import { extract } from 'tar-stream';
import { getFileNameLowLevel, openPromise } from 'yauzl';
import type { Programs } from './programs.ts';

export interface ArchiveEntry {
  name: string;
  type: 'file' | 'folder' | 'link' | 'hard-link' | 'other';
  size: number;
  isExecutable: boolean;
  /** What a link says. */
  link?: string;
  /** A file's bytes. They can be read only until the next entry is asked for. */
  read(): Promise<AsyncIterable<Uint8Array>>;
}

const TAR_TYPES: Record<string, ArchiveEntry['type']> = {
  file: 'file',
  'contiguous-file': 'file',
  directory: 'folder',
  symlink: 'link',
  link: 'hard-link',
};
const LONGEST_LINK = 4096;

export async function* tarEntries(source: Readable): AsyncGenerator<ArchiveEntry> {
  // The option, which its types lack, admits the oldest form of tar. Checksums still tell what is none.
  const tar = extract({ allowUnknownFormat: true } as Parameters<typeof extract>[0]);
  source.on('error', (error) => tar.destroy(error)).pipe(tar);
  try {
    for await (const entry of tar) {
      const { name, type, size = 0, mode = 0, linkname } = entry.header;
      const isExecutable = (mode & 0o111) !== 0;
      yield {
        name,
        size,
        isExecutable,
        type: TAR_TYPES[type ?? ''] ?? 'other',
        link: linkname ?? undefined,
        read: async () => entry as AsyncIterable<Uint8Array>,
      };
      entry.resume();
    }
  } finally {
    source.destroy();
  }
}

export function fileBytes(path: string, isGzipped = false): Readable {
  const bytes = createReadStream(path, { highWaterMark: 2 ** 20 });
  return isGzipped ? pipeline(bytes, createGunzip({ chunkSize: 2 ** 18 }), () => {}) : bytes;
}

/** What a program prints. The stream fails if the program does, and the program ends with the stream. */
export function programBytes(programs: Programs, name: string, args: string[]): Readable {
  const [output, reader] = [new PassThrough(), new AbortController()];
  output.on('close', () => reader.abort());
  void programs.run(name, args, { output, signal: reader.signal }).then(({ outcome, stderr }) => {
    if (outcome === 'ok') output.end();
    else output.destroy(new Error(stderr.trim().split('\n')[0] || `${name} failed`));
  });
  return output;
}

/** `onCount` is told the number of entries before the first is read. */
export async function* zipEntries(path: string, onCount: (entries: number) => void): AsyncGenerator<ArchiveEntry> {
  // Left to decode the names, yauzl gives up on the whole archive at one that leads outside.
  const zip = await openPromise(path, { decodeStrings: false, lazyEntries: true });
  try {
    onCount(zip.entryCount);
    for await (const entry of zip.eachEntry()) {
      if (entry.isEncrypted()) throw new Error('it is protected by a password');
      const name = getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
      const [size, mode] = [entry.uncompressedSize, entry.externalFileAttributes >>> 16];
      const read = (): Promise<Readable> => zip.openReadStreamPromise(entry);
      const isLink = (mode & 0o170000) === 0o120000 && size <= LONGEST_LINK;
      const link = isLink ? String(await buffer(await read())) : undefined;
      const type = isLink ? 'link' : name.endsWith('/') ? 'folder' : 'file';
      yield { name, type, size, isExecutable: (mode & 0o111) !== 0, link, read };
    }
  } finally {
    zip.close();
  }
}

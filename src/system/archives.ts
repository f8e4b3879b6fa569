// Loaded late, since most targets are folders.
import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { PassThrough, pipeline, type Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { crc32, createGunzip } from 'node:zlib';
import { extract } from 'tar-stream';
import { type Entry, getFileNameLowLevel, openPromise } from 'yauzl';
import type { Programs } from './programs.ts';

export interface ArchiveEntry {
  name: string;
  type: 'file' | 'folder' | 'link' | 'hard-link' | 'sparse' | 'other';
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

const BLOCK = 512;
const UTF8_FLAG = 0x800;

/** Takes a name with one character for each byte. Each part is UTF-8 if it can be, and otherwise Latin-1. */
function decoded(raw: string, otherwise = (part: string): string => part): string {
  return raw.replace(/[^/\\]+/g, (part) => {
    const bytes = Buffer.from(part, 'latin1');
    return isUtf8(bytes) ? String(bytes) : otherwise(part);
  });
}

interface TarInternals {
  _buffer: { shift(size: number): Buffer };
  _pax: Record<string, string> | null;
  _decodeLongHeader(bytes: Buffer): void;
}

/** tar-stream has no option for either of these, so tests pin them. */
function mend(tar: TarInternals): void {
  // It reads pax names as UTF-8 whatever they are.
  const decodeLongHeader = tar._decodeLongHeader.bind(tar);
  tar._decodeLongHeader = (bytes) => {
    decodeLongHeader(bytes);
    for (const [, key = '', raw = ''] of bytes.toString('latin1').matchAll(/^\d+ (path|linkpath)=([^\n]*)/gm))
      if (tar._pax?.[key]?.includes('\uFFFD')) tar._pax[key] = decoded(raw);
  };
  // It takes the blocks that continue a GNU sparse header for data. It is shown empty ones, and then the header.
  const shift = tar._buffer.shift.bind(tar._buffer);
  let held: Buffer | undefined;
  tar._buffer.shift = (size) => {
    const block = shift(size);
    const isSparse = block.toString('latin1', 156, 157) === 'S' && block.toString('latin1', 257, 263) === 'ustar ';
    const [header, continues] = held ? [held, block[504]] : [block, isSparse && block[482]];
    held = continues ? header : undefined;
    return continues ? Buffer.alloc(BLOCK) : header;
  };
}

export async function* tarEntries(source: Readable): AsyncGenerator<ArchiveEntry> {
  // The option, which its types lack, admits the oldest form of tar. Checksums still tell what is none.
  const tar = extract({ allowUnknownFormat: true, filenameEncoding: 'latin1' } as Parameters<typeof extract>[0]);
  mend(tar as unknown as TarInternals);
  let [length, entriesEnd, tail] = [0, 0, Buffer.of()];
  source.on('error', (error) => tar.destroy(error)).pipe(tar);
  source.on('data', (chunk: Buffer) => {
    length += chunk.length;
    tail = Buffer.concat([tail, chunk.subarray(-BLOCK)]).subarray(-BLOCK);
  });
  try {
    for await (const entry of tar) {
      const { name, type, size = 0, mode = 0, linkname } = entry.header;
      const { pax, byteOffset } = entry.header as unknown as { pax: Record<string, string> | null; byteOffset: number };
      // GNU's old form of a sparse file has a type that tar-stream does not know.
      const isSparse = pax && Object.keys(pax).some((key) => key.startsWith('GNU.sparse.'));
      entriesEnd = byteOffset + (type === 'directory' ? 0 : size);
      yield {
        name: pax?.['GNU.sparse.name'] ?? (pax?.path || decoded(name)),
        size,
        isExecutable: (mode & 0o111) !== 0,
        type: isSparse || !type ? 'sparse' : (TAR_TYPES[type] ?? 'other'),
        link: pax?.linkpath || (linkname ? decoded(linkname) : undefined),
        read: async () => entry as AsyncIterable<Uint8Array>,
      };
      entry.resume();
    }
    if (length > 0 && (length < entriesEnd + BLOCK || tail.some(Boolean))) throw new Error('it is cut short');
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

/** The flag for UTF-8 is often missing. Latin-1 has its letters where the old code page has lines and Greek, but for ß. */
function zipName({ fileNameRaw, extraFields, versionMadeBy }: Entry): string {
  const stated = getFileNameLowLevel(UTF8_FLAG, fileNameRaw, extraFields, false);
  if (!stated.includes('\uFFFD')) return stated;
  const isFromUnix = versionMadeBy >> 8 === 3;
  return decoded(fileNameRaw.toString('latin1'), (part) =>
    /[\x80-\xa5]/.test(part) || !(isFromUnix || /[\xc0-\xe0\xe2-\xff]/.test(part))
      ? getFileNameLowLevel(0, Buffer.from(part, 'latin1'), [], false)
      : part,
  ).replaceAll('\\', '/');
}

async function* checked(chunks: Readable, expected: number): AsyncGenerator<Uint8Array> {
  let sum = 0;
  for await (const chunk of chunks) {
    sum = crc32(chunk, sum);
    yield chunk;
  }
  if (sum !== expected) throw new Error('its checksum is wrong');
}

/** `onCount` is told the number of entries before the first is read. */
export async function* zipEntries(path: string, onCount: (entries: number) => void): AsyncGenerator<ArchiveEntry> {
  // Left to decode the names, yauzl gives up on the whole archive at one that leads outside.
  const zip = await openPromise(path, { decodeStrings: false, lazyEntries: true });
  try {
    onCount(zip.entryCount);
    for await (const entry of zip.eachEntry()) {
      if (entry.isEncrypted()) throw new Error('it is protected by a password');
      const name = zipName(entry);
      const [size, mode] = [entry.uncompressedSize, entry.externalFileAttributes >>> 16];
      const read = async (): Promise<AsyncIterable<Uint8Array>> =>
        checked(await zip.openReadStreamPromise(entry), entry.crc32);
      const isLink = (mode & 0o170000) === 0o120000 && size <= LONGEST_LINK;
      const link = isLink ? decoded((await buffer(await read())).toString('latin1')) : undefined;
      const type = isLink ? 'link' : name.endsWith('/') ? 'folder' : 'file';
      yield { name, type, size, isExecutable: (mode & 0o111) !== 0, link, read };
    }
  } finally {
    zip.close();
  }
}

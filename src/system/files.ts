import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode } from './errors.ts';
import { nameFromBytes, pathForNode } from './odd-names.ts';
import { realTreeWrites, type TreeWrites } from './tree-writes.ts';

export type Stats = fs.Stats;

export interface Entry {
  name: string;
  isFile(): boolean;
  isDirectory(): boolean;
}

export interface Chunk {
  bytes: Buffer;
  /** Of the whole file. */
  size: number;
}

export interface OpenFile {
  /** Puts the next bytes into `buffer` at `offset`. Returns how many there were, and 0 at the end. */
  readInto(buffer: Buffer, offset: number, most: number): number;
  close(): void;
}

/** Synchronous on purpose: for many small calls it is several times faster than Node's thread pool. */
export interface Files extends TreeWrites {
  list(folder: string): Entry[];
  /** Follows links. Undefined when there is nothing to look at. */
  stat(path: string): fs.Stats | undefined;
  realPath(path: string): string | undefined;
  linkTarget(path: string): string | undefined;
  read(path: string, most: number, offset?: number): Chunk;
  /** A whole file, or undefined when it does not exist. Throws when it is larger than `most`. */
  readWhole(path: string, most: number): Buffer | undefined;
  /** For a file too large to hold. Throws unless it is a regular file. */
  open(path: string): OpenFile;
  makeFolder(path: string): void;
  /** Fails if the path exists, and returns once the bytes are on the disk. */
  create(path: string, content: string | Buffer, mode?: number): void;
  /** The same without waiting for the disk, for the many files that any run can make again. */
  createQuickly(path: string, content: string): void;
  /** Needs no privilege on Windows. */
  linkFolder(folder: string, link: string): void;
  remove(path: string): void;
  /** Only an empty one. */
  removeFolder(path: string): void;
}

// Without O_NONBLOCK, opening a named pipe would hang.
const READ_FLAGS = fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0);

function list(folder: string): Entry[] {
  const entries = fs.readdirSync(pathForNode(folder), { withFileTypes: true });
  if (!entries.some(({ name }) => name.includes('\uFFFD'))) return entries;
  return fs.readdirSync(pathForNode(folder), { withFileTypes: true, encoding: 'buffer' }).map((entry) => ({
    name: nameFromBytes(Buffer.from(entry.name)),
    isFile: () => entry.isFile(),
    isDirectory: () => entry.isDirectory(),
  }));
}

const FIRST_READ = 64 * 1024;
const SLAB_BYTES = 4 * FIRST_READ;
// Small reads share a slab, as a buffer for each costs more than the read. A full slab is dropped, never written again.
let slab = Buffer.allocUnsafe(SLAB_BYTES);
let slabUsed = 0;

function readStart(handle: number, most: number, offset: number): Buffer {
  if (slabUsed + most > SLAB_BYTES) [slab, slabUsed] = [Buffer.allocUnsafe(SLAB_BYTES), 0];
  const start = slabUsed;
  slabUsed += fs.readSync(handle, slab, start, most, offset);
  return slab.subarray(start, slabUsed);
}

function read(path: string, most: number, offset = 0): Chunk {
  const handle = fs.openSync(pathForNode(path), READ_FLAGS);
  try {
    const wanted = Math.min(most, FIRST_READ);
    const start = readStart(handle, wanted, offset);
    const { length } = start;
    if (length < wanted) return { bytes: start, size: offset + length };
    const { size } = fs.fstatSync(handle);
    if (most <= length || size <= offset + length) return { bytes: start, size };
    const bytes = Buffer.allocUnsafe(Math.min(most, size - offset));
    return { bytes: bytes.subarray(0, fs.readSync(handle, bytes, 0, bytes.length, offset)), size };
  } finally {
    fs.closeSync(handle);
  }
}

function requireRegularFile(stats: fs.Stats): void {
  if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
}

function open(path: string): OpenFile {
  requireRegularFile(fs.statSync(pathForNode(path)));
  const handle = fs.openSync(pathForNode(path), READ_FLAGS);
  return {
    readInto: (buffer, offset, most) => fs.readSync(handle, buffer, offset, most, null),
    close: () => fs.closeSync(handle),
  };
}

function readWhole(path: string, most: number): Buffer | undefined {
  try {
    const stats = fs.statSync(pathForNode(path));
    requireRegularFile(stats);
    if (stats.size > most) throw new Error(`it is larger than ${most / 2 ** 20} MB`);
    return fs.readFileSync(pathForNode(path));
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

function create(path: string, content: string | Buffer, mode?: number): void {
  const handle = fs.openSync(pathForNode(path), 'wx');
  try {
    if (mode !== undefined) fs.fchmodSync(handle, mode);
    fs.writeFileSync(handle, content);
    fs.fsyncSync(handle);
  } catch (error) {
    fs.rmSync(path, { force: true });
    throw error;
  } finally {
    fs.closeSync(handle);
  }
}

/** For a look whose failure means only "nothing there". */
export function attempt<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

/** The real path of a folder that may not exist yet. */
export function realPathOf(files: Files, path: string): string {
  return (
    files.realPath(path) ?? (dirname(path) === path ? path : join(realPathOf(files, dirname(path)), basename(path)))
  );
}

export const realFiles: Files = {
  ...realTreeWrites,
  list,
  read,
  readWhole,
  open,
  create,
  stat: (path) => attempt(() => fs.statSync(pathForNode(path), { throwIfNoEntry: false })),
  // These two look first, because an error costs many times as much as a look.
  realPath: (path) => (fs.existsSync(path) ? attempt(() => fs.realpathSync.native(path)) : undefined),
  linkTarget: (path) => attempt(() => fs.lstatSync(path, { throwIfNoEntry: false }) && fs.readlinkSync(path)),
  makeFolder: (path) => void fs.mkdirSync(path, { recursive: true }),
  createQuickly: (path, content) => fs.writeFileSync(path, content, { flag: 'wx' }),
  linkFolder: (folder, link) => fs.symlinkSync(folder, link, 'junction'),
  remove: (path) => fs.rmSync(pathForNode(path), { force: true }),
  removeFolder: (path) => fs.rmdirSync(pathForNode(path)),
};

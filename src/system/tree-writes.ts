import fs from 'node:fs';
import { nameFromBytes, pathForNode } from './odd-names.ts';

export interface RandomAccess {
  /** Returns how many bytes there were. */
  read(into: Buffer, position: number): number;
  write(bytes: Buffer, position: number): void;
  close(): void;
}

/** What it takes to mirror a tree. Any name will do, UTF-8 or not, and a link is taken for itself. */
export interface TreeWrites {
  /** Undefined when nothing is there. */
  statLink(path: string): fs.Stats | undefined;
  readLink(path: string): string;
  makeLink(path: string, text: string): void;
  /** In a folder that exists. */
  addFolder(path: string, mode?: number): void;
  /** Fails if `to` exists. On Linux, where the file system can, the two share their blocks until one is written to. */
  clone(from: string, to: string): void;
  /** Replaces a file that is there. */
  writeFrom(path: string, chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>, mode?: number): Promise<void>;
  /** Fails if the path exists. The mode is kept whatever the umask. */
  createFrom(path: string, chunks: Iterable<Uint8Array>, mode: number): void;
  /** A file that it creates is for the user's eyes alone. */
  openAt(path: string, access: 'read' | 'create' | 'change'): RandomAccess;
  setMode(path: string, mode: number): void;
  touch(path: string): void;
  rename(from: string, to: string): void;
  removeTree(path: string): void;
}

const CLONE_FLAGS = fs.constants.COPYFILE_EXCL | fs.constants.COPYFILE_FICLONE;

export const realTreeWrites: TreeWrites = {
  statLink: (path) => fs.lstatSync(pathForNode(path), { throwIfNoEntry: false }),
  readLink: (path) => nameFromBytes(fs.readlinkSync(pathForNode(path), 'buffer')),
  makeLink: (path, text) => fs.symlinkSync(pathForNode(text), pathForNode(path)),
  addFolder: (path, mode) => fs.mkdirSync(pathForNode(path), mode),
  clone: (from, to) => fs.copyFileSync(pathForNode(from), pathForNode(to), CLONE_FLAGS),
  writeFrom: async (path, chunks, mode) => {
    const handle = fs.openSync(pathForNode(path), 'w', mode);
    try {
      for await (const chunk of chunks) fs.writeFileSync(handle, chunk);
    } finally {
      fs.closeSync(handle);
    }
  },
  createFrom: (path, chunks, mode) => {
    const handle = fs.openSync(pathForNode(path), 'wx', mode);
    try {
      for (const chunk of chunks) fs.writeFileSync(handle, chunk);
      fs.fchmodSync(handle, mode);
    } catch (error) {
      fs.rmSync(pathForNode(path), { force: true });
      throw error;
    } finally {
      fs.closeSync(handle);
    }
  },
  openAt: (path, access) => {
    const handle = fs.openSync(path, { read: 'r', create: 'wx+', change: 'r+' }[access], 0o600);
    return {
      read: (into, position) => fs.readSync(handle, into, 0, into.length, position),
      write: (bytes, position) => {
        for (let done = 0; done < bytes.length; )
          done += fs.writeSync(handle, bytes, done, bytes.length - done, position + done);
      },
      close: () => fs.closeSync(handle),
    };
  },
  setMode: (path, mode) => fs.chmodSync(pathForNode(path), mode),
  touch: (path) => fs.utimesSync(pathForNode(path), new Date(), new Date()),
  rename: (from, to) => fs.renameSync(pathForNode(from), pathForNode(to)),
  removeTree: (path) => fs.rmSync(pathForNode(path), { recursive: true, force: true, maxRetries: 2 }),
};

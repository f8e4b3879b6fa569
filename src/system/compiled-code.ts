// Built on its own, as dist/load.cjs, because it runs before the bundle and loads it.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { cacheFolder } from './cache-folder.ts';

/** The build fills it in. */
declare const BUNDLE_HASH: string;

const HOUR = 60 * 60 * 1000;
const CHECKSUM_BYTES = 4;
// Enough for the usual uses of two installed copies.
const MOST_FILES = 20;

function quietly<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function pathFor(use: string): string | undefined {
  const folder = cacheFolder({ env: process.env, home: homedir(), platform: process.platform });
  const name = `${use}-${BUNDLE_HASH}-${process.version}-${process.arch}`;
  return isAbsolute(folder) ? join(folder, 'compiled', name) : undefined;
}

/** V8 runs what it is given unchecked, so a damaged file would crash it and another user's could do anything. */
function read(path: string): { code: Buffer; age: number } | undefined {
  const stats = statSync(path);
  if (!stats.isFile() || (process.getuid && stats.uid !== process.getuid())) return undefined;
  const bytes = readFileSync(path);
  const code = bytes.subarray(0, -CHECKSUM_BYTES);
  return crc32(code) === bytes.readUInt32LE(code.length) ? { code, age: Date.now() - stats.mtimeMs } : undefined;
}

// Node's own `recursive` never returns for a path under /proc.
function makeFolder(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder));
  quietly(() => mkdirSync(folder, 0o700));
}

function write(path: string, compile: () => Buffer): void {
  const [folder, draft] = [dirname(path), `${path}.${process.pid}.draft`];
  makeFolder(folder);
  try {
    // First, so that a read-only folder costs no compiling.
    writeFileSync(draft, '', { flag: 'wx', mode: 0o600 });
    const [code, checksum] = [compile(), Buffer.alloc(CHECKSUM_BYTES)];
    checksum.writeUInt32LE(crc32(code));
    writeFileSync(draft, Buffer.concat([code, checksum]));
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
  const files = readdirSync(folder).map((name) => ({ name, time: statSync(join(folder, name)).mtimeMs }));
  for (const { name } of files.sort((a, b) => b.time - a.time).slice(MOST_FILES)) rmSync(join(folder, name));
}

/**
 * Compiles the bundle, with the code that V8 compiled in earlier runs of the same `use`. `save` keeps this run's code
 * if there was none. Once an hour it adds to what there is, as the first run may have needed little.
 */
export function compileBundle(filename: string, use: string): { script: Script; save(): void } {
  // The bundle cannot hold its own hash, and keys the survey cache by it.
  Reflect.set(globalThis, Symbol.for('discover.build'), BUNDLE_HASH);
  const path = quietly(() => pathFor(use));
  const found = path ? quietly(() => read(path)) : undefined;
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData: found?.code });
  const earlier = script.cachedDataRejected ? undefined : found;
  const fullest = (): Buffer => {
    const code = script.createCachedData();
    // In a long run V8 drops code that it has not needed lately.
    return earlier && earlier.code.length > code.length ? earlier.code : code;
  };
  const isDue = !earlier || Math.abs(earlier.age) > HOUR;
  return { script, save: () => void (path && isDue && quietly(() => write(path, fullest))) };
}

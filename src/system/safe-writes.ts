import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { errorCode } from './errors.ts';
import { attempt, type Files } from './files.ts';

interface Replacement {
  path: string;
  content: string | Buffer;
  mode?: number;
}

export function draftPath(path: string): string {
  return join(dirname(path), `.${basename(path)}.draft`);
}

/**
 * Writes every file whole before it renames the first, so a full disk or a kill leaves no half of one.
 * `confirmLock` throws when the drafts may be another run's.
 */
export function replaceFiles(files: Files, replacements: readonly Replacement[], confirmLock = (): void => {}): void {
  try {
    for (const { path, content, mode } of replacements) {
      confirmLock();
      files.remove(draftPath(path));
      files.create(draftPath(path), content, mode);
    }
    for (const { path } of replacements) {
      confirmLock();
      files.rename(draftPath(path), path);
    }
  } catch (error) {
    confirmLock();
    for (const { path } of replacements) attempt(() => files.remove(draftPath(path)));
    throw error;
  }
}

// A lock is held for one write. How long it is waited for depends on what can be known of its holder.
const PATIENCE_MS = { running: 60_000, unknown: 15_000, unsigned: 1000 };

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== 'ESRCH';
  }
}

/** Where a process id means something: two containers can both have a process 1. */
export function processSpace(files: Files): string {
  return `${hostname()}/${files.linkTarget('/proc/self/ns/pid') ?? ''}`;
}

function signatureIn(files: Files, lock: string): string {
  return attempt(() => files.readWhole(lock, 1024)?.toString()) ?? '';
}

function isStale(files: Files, lock: string): boolean {
  const [id, space] = signatureIn(files, lock).split('\n');
  const holder = Number(id);
  const age = Math.abs(Date.now() - (files.stat(lock)?.mtimeMs ?? Date.now()));
  if (!(holder > 0)) return age > PATIENCE_MS.unsigned;
  if (space && space !== processSpace(files)) return age > PATIENCE_MS.unknown;
  // We never wait while we hold the lock, so our own id in it is a leftover too.
  return holder === process.pid || !isRunning(holder) || age > PATIENCE_MS[space ? 'running' : 'unknown'];
}

function takeLock(files: Files, lock: string, signature: string): boolean {
  try {
    files.create(lock, signature);
    return true;
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
    if (files.linkTarget(lock) || isStale(files, lock)) files.remove(lock);
    return false;
  }
}

/**
 * Runs `work` while no other process holds the lock. It is synchronous, so no signal handler can cut it short.
 * A holder that stalls cannot be told from a dead one, and loses the lock. `confirmLock` then throws, and `work` starts again.
 */
export async function withLock<T>(files: Files, lock: string, work: (confirmLock: () => void) => T): Promise<T> {
  const signature = [process.pid, processSpace(files), randomUUID()].join('\n');
  const isHeld = (): boolean => signatureIn(files, lock) === signature;
  for (let tries = 1; ; tries++) {
    // Nothing is awaited between taking the lock and working, or another call in this process would find our id in it.
    while (!takeLock(files, lock, signature)) await pause(25);
    try {
      return work(() => {
        if (!isHeld()) throw new Error('another run took over its lock');
      });
    } catch (error) {
      if (isHeld() || tries === 3) throw error;
    } finally {
      if (isHeld()) files.remove(lock);
    }
  }
}

/** Makes a folder that ignores itself in git. */
export function makeIgnoredFolder(files: Files, folder: string): void {
  files.makeFolder(folder);
  const path = join(folder, '.gitignore');
  if (!files.stat(path)?.size) replaceFiles(files, [{ path, content: '*\n' }]);
}

/** Keeps a copy under a name of its own, in a folder that ignores itself in git. Returns its path. */
export function backUp(files: Files, folder: string, name: string, content: string | Buffer, date: Date): string {
  makeIgnoredFolder(files, folder);
  const stamp = date.toISOString().replace(/\.\d+Z$|:/g, '');
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${stamp}${copy > 1 ? `-${copy}` : ''}-${name}`);
    if (files.stat(path) || files.linkTarget(path)) continue;
    replaceFiles(files, [{ path, content }]);
    return path;
  }
}

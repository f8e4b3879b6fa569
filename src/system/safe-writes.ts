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

/** Writes every file whole before it renames the first, so a full disk or a kill leaves no half of one. */
export function replaceFiles(files: Files, replacements: readonly Replacement[]): void {
  try {
    for (const { path, content, mode } of replacements) {
      files.remove(draftPath(path));
      files.create(draftPath(path), content, mode);
    }
    for (const { path } of replacements) files.rename(draftPath(path), path);
  } catch (error) {
    for (const { path } of replacements) attempt(() => files.remove(draftPath(path)));
    throw error;
  }
}

// A lock is held for one write. An older one was left by a run that was killed.
const STALE_AFTER_MS = 15_000;
const UNSIGNED_STALE_AFTER_MS = 1000;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== 'ESRCH';
  }
}

function isStale(files: Files, lock: string): boolean {
  const holder = Number(attempt(() => files.readWhole(lock, 64)?.toString()));
  const age = Math.abs(Date.now() - (files.stat(lock)?.mtimeMs ?? Date.now()));
  // We never wait while we hold the lock, so our own id in it is a leftover too.
  return holder > 0
    ? age > STALE_AFTER_MS || holder === process.pid || !isRunning(holder)
    : age > UNSIGNED_STALE_AFTER_MS;
}

/** Runs `work` while no other process holds the lock. It is synchronous, so no signal handler can cut it short. */
export async function withLock<T>(files: Files, lock: string, work: () => T): Promise<T> {
  for (;;) {
    try {
      files.create(lock, String(process.pid));
      break;
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
      if (isStale(files, lock) || files.linkTarget(lock)) files.remove(lock);
      else await pause(25);
    }
  }
  try {
    return work();
  } finally {
    files.remove(lock);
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

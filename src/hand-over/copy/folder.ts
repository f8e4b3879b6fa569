import { hostname, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isInside } from '../../file-index/guard.ts';
import { findWorkTree } from '../../file-index/repository.ts';
import { dataFolder } from '../../system/data-folder.ts';
import { ArgumentError, errorCode } from '../../system/errors.ts';
import { attempt, type Files, realPathOf } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import type { Progress } from './progress.ts';
import { OUR_FOLDER } from './rules.ts';
import type { CopySource } from './sources.ts';

/** Holds a digest of the target's path, which tells an agent nothing. */
export const OWNER_MARK = `${OUR_FOLDER}copy-of`;
export const UNFINISHED = `${OUR_FOLDER}copy-UNFINISHED`;
const LOCK = `${OUR_FOLDER}copy-lock`;
const HEARTBEAT_MS = 1000;
const STALE_AFTER_MS = 60_000;
const UNSIGNED_STALE_AFTER_MS = 2000;

/** Why a copy cannot lie there. */
export function whyUnfitForCopy(folder: string, sources: readonly CopySource[]): string | undefined {
  const around = sources.find(({ location }) => isInside(folder, location));
  if (around) return `it lies within ${around.location}, which is being copied`;
  return sources.some(({ location }) => isInside(location, folder)) ? 'it holds what is being copied' : undefined;
}

/** The data folder is not asked this: a home folder may be in git, and copies hold work that must last. */
export function whyUnfitToChoose(files: Files, folder: string): string | undefined {
  const workTree = findWorkTree(files, dirname(folder));
  return workTree && `it lies within the git work tree ${workTree}, whose history an agent could read`;
}

function spareShelfPath({ files, env }: System): string {
  return join(realPathOf(files, env.TMPDIR || tmpdir()), `discover-${process.getuid?.() ?? 0}`);
}

/** Our folder in the temporary one, if it is there. Anyone may have made it first. */
export function spareShelf(system: System): string | undefined {
  const stats = attempt(() => system.files.statLink(spareShelfPath(system)));
  return stats?.isDirectory() && stats.uid === (process.getuid?.() ?? 0) ? spareShelfPath(system) : undefined;
}

/** Our data folder, or the temporary folder where that lies in what is being copied. */
export function copiesFolder(system: System, sources: readonly CopySource[]): string {
  const { files } = system;
  const [data, spare] = [realPathOf(files, dataFolder(system)), spareShelfPath(system)];
  const isFit = (shelf: string): boolean => !whyUnfitForCopy(join(shelf, 'copies', 'any'), sources);
  if (isFit(data) || !isFit(spare)) return data;
  attempt(() => files.addFolder(spare, 0o700));
  return spareShelf(system) ?? data;
}

export function refusal(folder: string, reason: string): ArgumentError {
  return new ArgumentError(
    `Cannot make the copy in ${folder}: ${reason}. Name a new or empty folder elsewhere: discover make copy FOLDER.`,
  );
}

/** Throws unless the folder is missing, empty or a copy of this target. */
export function requireOwnFolder(files: Files, folder: string, owner: string): void {
  const stats = files.statLink(folder);
  if (!stats) return;
  if (!stats.isDirectory()) throw refusal(folder, 'it is not a folder');
  const names = (path: string): string[] => files.list(join(folder, path)).map(({ name }) => name);
  const hasOwn = files.statLink(join(folder, OUR_FOLDER.slice(0, -1)))?.isDirectory();
  const found = hasOwn && attempt(() => files.readWhole(join(folder, OWNER_MARK), 1024)?.toString());
  if (found === owner) return;
  if (found) throw refusal(folder, 'it holds the copy of another target');
  // A run may have got no further than its lock.
  const isBegun = hasOwn && names(OUR_FOLDER).every((name) => /^\.?copy-/.test(name));
  if (names('').length > (isBegun ? 1 : 0)) throw refusal(folder, 'it holds something else');
}

function isAbandoned(files: Files, lock: string): boolean {
  const [pid, host] = attempt(() => files.readWhole(lock, 1024)?.toString().split(' ')) ?? [];
  const age = Math.abs(Date.now() - (files.statLink(lock)?.mtimeMs ?? Date.now()));
  if (age > (host ? STALE_AFTER_MS : UNSIGNED_STALE_AFTER_MS)) return true;
  try {
    if (host === hostname()) process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return errorCode(error) === 'ESRCH';
  }
}

/** Runs `work` when no other run is at the copy. That can take minutes, so the lock is kept fresh. */
export async function withCopyLock<T>(
  files: Files,
  folder: string,
  progress: Progress,
  work: () => Promise<T>,
): Promise<T> {
  const lock = join(folder, LOCK);
  for (;;) {
    try {
      files.create(lock, `${process.pid} ${hostname()}`);
      break;
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
      if (isAbandoned(files, lock)) files.removeTree(lock);
      await progress.wait('Waiting for another run that is refreshing the copy');
    }
  }
  const heartbeat = setInterval(() => attempt(() => files.touch(lock)), HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(heartbeat);
    files.remove(lock);
  }
}

// The lasting folders that origins are resolved to.
import { createHash, randomUUID } from 'node:crypto';
import { dirname, join } from 'node:path';
import { isInside } from '../file-index/guard.ts';
import { FETCH_STAMP } from '../file-index/repository.ts';
import { cacheFolder } from '../system/cache-folder.ts';
import { attempt, type Files, realPathOf } from '../system/files.ts';
import { isRunning, processSpace, replaceFiles, withLock } from '../system/safe-writes.ts';
import type { System } from '../system/system.ts';
import { at, textAt, textsAt } from '../text/loose-data.ts';
import type { Origin } from './origin.ts';

const DRAFT = '.draft-';
const ABANDONED_AFTER_MS = 24 * 3600 * 1000;

/** It lies beside a folder once that is whole. */
export interface FetchStamp {
  /** Changes with the content: a commit or a digest. */
  key: string;
  date: string;
  /** It is what a project publishes, and no checkout. */
  isPackage: boolean;
  notices: string[];
  /** The files that stand in for what Git LFS holds. */
  lfsPointers?: string[];
}

export interface FetchControls {
  signal?: AbortSignal;
  showProgress?(line: string): void;
}

export function fetchCacheFolder(system: System): string {
  return realPathOf(system.files, join(cacheFolder(system), 'targets'));
}

const shortDigest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 12);

export function fetchedFolderOf(fetchCache: string, { text, name }: Origin): string {
  return join(fetchCache, shortDigest(text), name);
}

/** The fetched folder, or the one in it that the origin names. */
export function surveyedFolderOf(fetchCache: string, origin: Origin): string {
  return join(fetchedFolderOf(fetchCache, origin), origin.kind === 'git' ? origin.within : '');
}

const stampPath = (folder: string): string => join(dirname(folder), FETCH_STAMP);

/** Undefined unless the folder is there, whole. */
export function readStamp(files: Files, folder: string): FetchStamp | undefined {
  const data: unknown = attempt(() => JSON.parse(String(files.readWhole(stampPath(folder), 2 ** 26))));
  const [key, date] = [textAt(data, 'key'), textAt(data, 'date')];
  if (!key || !date || !files.stat(folder)) return undefined;
  return {
    key,
    date,
    isPackage: at(data, 'isPackage') === true,
    notices: textsAt(data, 'notices'),
    lfsPointers: textsAt(data, 'lfsPointers'),
  };
}

/** Runs a change to the folder, during which it does not pass for whole. */
export async function restamp(
  files: Files,
  folder: string,
  change: () => FetchStamp | Promise<FetchStamp>,
): Promise<FetchStamp> {
  files.remove(stampPath(folder));
  const stamp = await change();
  replaceFiles(files, [{ path: stampPath(folder), content: JSON.stringify(stamp) }]);
  return stamp;
}

const draftPrefix = (files: Files): string => `${DRAFT}${shortDigest(processSpace(files))}-`;

/** Removes the scratch folders of runs that were killed. Of a run on another machine, only the age tells. */
export function clearAbandoned(files: Files, fetchCache: string): void {
  const prefix = draftPrefix(files);
  for (const { name } of attempt(() => files.list(fetchCache)) ?? []) {
    if (!name.startsWith(DRAFT)) continue;
    const path = join(fetchCache, name);
    const isDead = name.startsWith(prefix) && !isRunning(Number.parseInt(name.slice(prefix.length), 10));
    if (isDead || Date.now() - (files.stat(path)?.mtimeMs ?? Date.now()) > ABANDONED_AFTER_MS)
      attempt(() => files.removeTree(path));
  }
}

/**
 * Lends `fill` a scratch folder, and puts the `root` that it made there in the folder's place. Nothing else stays.
 * `staleKey` is that of the copy which the caller means to replace.
 */
export async function replaceFolder(
  files: Files,
  folder: string,
  fill: (scratch: string) => Promise<{ root: string; stamp: FetchStamp }>,
  staleKey = readStamp(files, folder)?.key,
): Promise<FetchStamp> {
  const fetchCache = dirname(dirname(folder));
  files.makeFolder(fetchCache);
  // What is fetched may be private.
  files.setMode(fetchCache, 0o700);
  const scratch = join(fetchCache, `${draftPrefix(files)}${process.pid}-${randomUUID()}`);
  const clear = (): void => void attempt(() => files.removeTree(scratch));
  process.on('exit', clear);
  try {
    files.makeFolder(scratch);
    const { root, stamp } = await fill(scratch);
    files.makeFolder(dirname(folder));
    return await withLock(files, `${stampPath(folder)}.lock`, () => {
      // Another run has brought the same meanwhile, and is reading it.
      const theirs = readStamp(files, folder);
      if (theirs?.key === stamp.key && theirs.key !== staleKey) return theirs;
      files.remove(stampPath(folder));
      if (files.statLink(folder)) files.rename(folder, join(scratch, 'replaced'));
      files.rename(root, folder);
      replaceFiles(files, [{ path: stampPath(folder), content: JSON.stringify(stamp) }]);
      return stamp;
    });
  } finally {
    process.off('exit', clear);
    clear();
  }
}

/** Removes those of the links that lead out of the folder, or nowhere. Returns how many they were. */
export function dropStrayLinks(files: Files, root: string, links: string[]): number {
  const stray = links.filter((link) => !isInside(files.realPath(link) ?? dirname(root), root));
  for (const link of stray) files.removeTree(link);
  return stray.length;
}

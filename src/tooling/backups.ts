// The records from which a change to a project's files is taken back.
import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import type * as z from 'zod/mini';
import type { Guard } from '../file-index/guard.ts';
import { causeOf, UserError } from '../system/errors.ts';
import { attempt, type Files } from '../system/files.ts';
import { makeIgnoredFolder, replaceFiles, withLock } from '../system/safe-writes.ts';
import { asJson } from '../text/json.ts';
import { validated } from '../text/validate.ts';
import { stateFolder } from './state.ts';

const FORMAT_VERSION = 1;
const MOST_BYTES = 4 * 2 ** 20;

export function isSame(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b;
}

export async function underLock<T>(files: Files, folder: string, what: string, work: () => T): Promise<T> {
  try {
    makeIgnoredFolder(files, folder);
    return await withLock(files, join(folder, '.lock'), work);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot ${what}: ${causeOf(error)}. Nothing is lost. Mend that, then try again.`);
  }
}

export function digest(content: Buffer | string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Refuses a link, which a cloned repository could aim anywhere. */
export function backupFolder(files: Files, project: string, name: string): string {
  const folder = join(stateFolder(project), name);
  const link = [stateFolder(project), folder].find((path) => files.linkTarget(path));
  if (link) throw new UserError(`${link} is a link, and backups stay in the project. Remove it, then try again.`);
  return folder;
}

function numbers(files: Files, folder: string): number[] {
  const names = files.list(folder).map(({ name }) => /^([1-9]\d{0,8})\.json$/.exec(name)?.[1]);
  return names.flatMap((name) => (name ? Number(name) : [])).sort((a, b) => b - a);
}

/** The record is one file, so that it is on the disk whole or not at all. It goes again if `write` fails. */
export function withBackup(files: Files, folder: string, backup: object, write: () => void): void {
  const path = join(folder, `${(numbers(files, folder)[0] ?? 0) + 1}.json`);
  const content = asJson({ formatVersion: FORMAT_VERSION, ...backup });
  replaceFiles(files, [{ path, content, mode: 0o600 }]);
  try {
    write();
  } catch (error) {
    attempt(() => files.remove(path));
    throw error;
  }
}

/** Each keeps its permissions. Paths are absolute. */
export function rewriteFiles(files: Files, contents: { path: string; content: Buffer }[]): void {
  const replacements = contents.map(({ path, content }) => {
    const mode = files.stat(path)?.mode;
    files.makeFolder(dirname(path));
    return { path, content, mode: mode === undefined ? undefined : mode & 0o7777 };
  });
  replaceFiles(files, replacements);
}

/** Newest first. */
export function backupPaths(files: Files, folder: string): string[] {
  return numbers(files, folder).map((number) => join(folder, `${number}.json`));
}

export function readBackup<Backup>(guard: Guard, path: string, form: z.ZodMiniType<Backup>): Backup {
  try {
    return validated(form, JSON.parse(String(guard.whole(path, MOST_BYTES))));
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'it is not JSON' : causeOf(error);
    throw new UserError(
      `Cannot use the backup ${path}: ${cause}. Update discover if a newer one wrote it, or delete it.`,
    );
  }
}

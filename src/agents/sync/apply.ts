import { join } from 'node:path';
import { Guard } from '../../file-index/guard.ts';
import { causeOf, UserError } from '../../system/errors.ts';
import { attempt, type Files } from '../../system/files.ts';
import { makeIgnoredFolder, replaceFiles, withLock } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import { backupFolder, backupPaths, digest, linkSeal, readBackup, saveBackup } from './backups.ts';
import type { SyncStatus } from './status.ts';
import { type ClaudeMd, readClaudeMd } from './target.ts';

interface Undone {
  path: string;
  /** The change had created the file. */
  wasRemoved: boolean;
}

function isSame(a: Buffer | undefined, b: Buffer | undefined): boolean {
  return a && b ? a.equals(b) : a === b;
}

function write(files: Files, { realPath }: ClaudeMd, content: Buffer): void {
  const mode = files.stat(realPath)?.mode;
  replaceFiles(files, [{ path: realPath, content, mode: mode === undefined ? undefined : mode & 0o7777 }]);
}

async function changing<T>(files: Files, folder: string, what: string, work: () => T): Promise<T> {
  try {
    makeIgnoredFolder(files, folder);
    return await withLock(files, join(folder, '.lock'), work);
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`Cannot ${what}: ${causeOf(error)}. Nothing is lost. Mend that, then try again.`);
  }
}

/** Makes the change that `status` showed, after saving a backup. */
export async function applySync({ files, now }: System, { project, path, file, mended }: SyncStatus): Promise<void> {
  if (!mended) return;
  const folder = backupFolder(files, project);
  await changing(files, folder, `update ${path}`, () => {
    const current = readClaudeMd(new Guard(files, project), path);
    if (current.realPath !== file.realPath || !isSame(current.bytes, file.bytes))
      throw new UserError(`${path} changed after it was checked, so it was left alone. Run discover sync again.`);
    const backup = saveBackup(files, folder, {
      path,
      date: now().toISOString(),
      before: file.bytes?.toString('base64') ?? null,
      afterSha256: digest(mended),
      linkSeal: linkSeal(files, folder, file),
    });
    try {
      write(files, file, mended);
    } catch (error) {
      attempt(() => files.remove(backup));
      throw error;
    }
  });
}

/** Takes back the newest change that is still in place. */
export async function undoSync({ files }: System, project: string): Promise<Undone> {
  const folder = backupFolder(files, project);
  const nothing = new UserError('There is nothing to undo: no change by discover sync is in place in this project.');
  if (!files.stat(folder)) throw nothing;
  return changing(files, folder, 'undo the last sync', () => {
    for (const saved of backupPaths(files, folder)) {
      const { path, before, afterSha256, linkSeal: seal } = readBackup(new Guard(files, project), saved);
      const file = readClaudeMd(new Guard(files, project), path);
      const old = before === null ? undefined : Buffer.from(before, 'base64');
      // A run was cut short between the backup and the change, or the user has gone back already.
      if (isSame(file.bytes, old)) {
        files.remove(saved);
        continue;
      }
      if (!file.bytes || digest(file.bytes) !== afterSha256)
        throw new UserError(
          `${path} was edited after the last sync, and undoing would lose that. Take your edit back first, or change the section by hand.`,
        );
      if (file.detour && seal !== linkSeal(files, folder, file))
        throw new UserError(
          `${path} now leads to ${file.realPath}, which sync did not change here. Change the section by hand.`,
        );
      if (old) write(files, file, old);
      else files.remove(file.realPath);
      attempt(() => files.remove(saved));
      return { path, wasRemoved: !old };
    }
    throw nothing;
  });
}

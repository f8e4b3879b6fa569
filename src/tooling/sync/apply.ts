import { join } from 'node:path';
import * as z from 'zod/mini';
import { Guard } from '../../file-index/guard.ts';
import { UserError } from '../../system/errors.ts';
import { attempt, type Files } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import {
  backupFolder,
  backupPaths,
  digest,
  isSame,
  readBackup,
  rewriteFiles,
  underLock,
  withBackup,
} from '../backups.ts';
import type { SyncStatus } from './status.ts';
import { type ClaudeMd, LIST_PATHS, readClaudeMd } from './target.ts';

const BACKUPS = 'claude-md-backups';

const BACKUP = z.object({
  formatVersion: z.literal(1),
  // One of a few names, so that a record from elsewhere cannot point at any other file.
  path: z.enum(LIST_PATHS),
  date: z.string(),
  /** Base64. Null when the change created the file. */
  before: z.nullable(z.base64()),
  afterSha256: z.string(),
  /** Set when the change went through a link. */
  linkSeal: z.optional(z.string()),
});

interface Undone {
  path: string;
  /** The change had created the file. */
  wasRemoved: boolean;
}

/** Ties a link's target to this very folder on this disk. A clone gets another folder, so its records follow no link. */
function linkSeal(files: Files, folder: string, { detour }: ClaudeMd): string | undefined {
  const stats = files.stat(join(folder, '.gitignore'));
  return detour && digest(`${stats?.ino} ${stats?.mtimeMs} ${detour}`);
}

/** Makes the change that `status` showed, after saving a backup. */
export async function applySync({ files, now }: System, { project, path, file, mended }: SyncStatus): Promise<void> {
  if (!mended) return;
  const folder = backupFolder(files, project, BACKUPS);
  await underLock(files, folder, `update ${path}`, () => {
    const current = readClaudeMd(new Guard(files, project), path);
    if (current.realPath !== file.realPath || !isSame(current.bytes, file.bytes))
      throw new UserError(`${path} changed after it was checked, so it was left alone. Run discover sync again.`);
    const backup = {
      path,
      date: now().toISOString(),
      before: file.bytes?.toString('base64') ?? null,
      afterSha256: digest(mended),
      linkSeal: linkSeal(files, folder, file),
    };
    withBackup(files, folder, backup, () => rewriteFiles(files, [{ path: file.realPath, content: mended }]));
  });
}

/** Takes back the newest change that is still in place. */
export async function undoSync({ files }: System, project: string): Promise<Undone> {
  const folder = backupFolder(files, project, BACKUPS);
  const nothing = new UserError('There is nothing to undo: no change by discover sync is in place in this project.');
  if (!files.stat(folder)) throw nothing;
  return underLock(files, folder, 'undo the last sync', () => {
    for (const saved of backupPaths(files, folder)) {
      const { path, before, afterSha256, linkSeal: seal } = readBackup(new Guard(files, project), saved, BACKUP);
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
      if (old) rewriteFiles(files, [{ path: file.realPath, content: old }]);
      else files.remove(file.realPath);
      attempt(() => files.remove(saved));
      return { path, wasRemoved: !old };
    }
    throw nothing;
  });
}

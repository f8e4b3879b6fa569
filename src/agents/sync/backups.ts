import { createHash } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod/mini';
import type { Guard } from '../../file-index/guard.ts';
import { causeOf, UserError } from '../../system/errors.ts';
import type { Files } from '../../system/files.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import { asJson } from '../../text/json.ts';
import { validated } from '../../text/validate.ts';
import { stateFolder } from '../state.ts';
import { CLAUDE_MD_PATHS, type ClaudeMd, MOST_BYTES } from './target.ts';

const FORMAT_VERSION = 1;

const BACKUP = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  // One of two names, so that a record from elsewhere cannot point at any other file.
  path: z.enum(CLAUDE_MD_PATHS),
  date: z.string(),
  /** Base64. Null when the change created the file. */
  before: z.nullable(z.base64()),
  afterSha256: z.string(),
  /** Set when the change went through a link. */
  linkSeal: z.optional(z.string()),
});

/** One change, in one file, so that it is on the disk whole or not at all. */
type Backup = z.output<typeof BACKUP>;

export function digest(content: Buffer | string): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Ties a link's target to this very folder on this disk. A clone gets another folder, so its records follow no link. */
export function linkSeal(files: Files, folder: string, { detour }: ClaudeMd): string | undefined {
  const stats = files.stat(join(folder, '.gitignore'));
  return detour && digest(`${stats?.ino} ${stats?.mtimeMs} ${detour}`);
}

/** Refuses a link, which a cloned repository could aim anywhere. */
export function backupFolder(files: Files, project: string): string {
  const folder = join(stateFolder(project), 'claude-md-backups');
  const link = [stateFolder(project), folder].find((path) => files.linkTarget(path));
  if (link) throw new UserError(`${link} is a link, and backups stay in the project. Remove it, then try again.`);
  return folder;
}

function numbers(files: Files, folder: string): number[] {
  const names = files.list(folder).map(({ name }) => /^([1-9]\d{0,8})\.json$/.exec(name)?.[1]);
  return names.flatMap((name) => (name ? Number(name) : [])).sort((a, b) => b - a);
}

/** Newest first. */
export function backupPaths(files: Files, folder: string): string[] {
  return numbers(files, folder).map((number) => join(folder, `${number}.json`));
}

export function saveBackup(files: Files, folder: string, backup: Omit<Backup, 'formatVersion'>): string {
  const path = join(folder, `${(numbers(files, folder)[0] ?? 0) + 1}.json`);
  const content = asJson({ formatVersion: FORMAT_VERSION, ...backup });
  replaceFiles(files, [{ path, content, mode: 0o600 }]);
  return path;
}

export function readBackup(guard: Guard, path: string): Backup {
  try {
    return validated(BACKUP, JSON.parse(String(guard.whole(path, 2 * MOST_BYTES))));
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'it is not JSON' : causeOf(error);
    throw new UserError(
      `Cannot use the backup ${path}: ${cause}. Update discover if a newer one wrote it, or delete it.`,
    );
  }
}

import { dirname, join } from 'node:path';
import { FETCH_STAMP } from '../file-index/repository.ts';
import { attempt, type Files } from '../system/files.ts';

/** Whether anything in a fetched folder was changed, added or removed after its stamp was written. */
export function isEdited(files: Files, folder: string): boolean {
  const stamped = (): number | undefined => files.stat(join(dirname(folder), FETCH_STAMP))?.ctimeMs;
  const since = stamped();
  if (since === undefined) return false;
  // No program can set this time back. Git writes in its own folder even when it only looks.
  const isNewer = (path: string): boolean => {
    const stats = files.statLink(path);
    if (stats && stats.ctimeMs > since) return true;
    const entries = (stats?.isDirectory() && attempt(() => files.list(path))) || [];
    return entries.some(({ name }) => name !== '.git' && isNewer(join(path, name)));
  };
  // Another run may have fetched it again meanwhile.
  return isNewer(folder) && stamped() === since;
}

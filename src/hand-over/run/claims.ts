// Keeps two runs from taking one packet.
import { join } from 'node:path';
import { attempt, type Files } from '../../system/files.ts';
import { isRunning, processSpace, withLock } from '../../system/safe-writes.ts';

const HEARTBEAT_MS = 10_000;
/** How long a claim holds without a heartbeat. A holder that seems to run may be another process with the same id. */
const PATIENCE_MS = { running: 600_000, unknown: 60_000 };

export function isHeld(files: Files, path: string): boolean {
  const [id, space] = String(attempt(() => files.readWhole(path, 1024)) ?? '').split('\n');
  const age = Date.now() - (files.stat(path)?.mtimeMs ?? 0);
  if (!space) return false;
  return space === processSpace(files) ? isRunning(Number(id)) && age < PATIENCE_MS.running : age < PATIENCE_MS.unknown;
}

/** Resolves to the way to give it back, or to undefined while a living run holds it. */
export function claim(files: Files, folder: string, id: string): Promise<(() => void) | undefined> {
  const path = join(folder, id);
  const signature = `${process.pid}\n${processSpace(files)}`;
  files.makeFolder(folder);
  return withLock(files, join(folder, '.lock'), () => {
    if (isHeld(files, path)) return undefined;
    files.remove(path);
    files.createQuickly(path, signature);
    const heartbeat = setInterval(() => attempt(() => files.touch(path)), HEARTBEAT_MS).unref();
    return () => {
      clearInterval(heartbeat);
      attempt(() => String(files.readWhole(path, 1024)) === signature && files.remove(path));
    };
  });
}

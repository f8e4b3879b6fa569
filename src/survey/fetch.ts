import { basename } from 'node:path';
import type { Caller } from '../command/caller.ts';
import { ArgumentError, causeOf, errorCode, UserError } from '../system/errors.ts';
import type { System } from '../system/system.ts';
import { cloneInto, Unreachable } from '../target/clone.ts';
import type { Origin } from '../target/origin.ts';
import { folderFor, readStamp, replaceFolder, type Stamp, shelfOf, type Watcher } from '../target/shelf.ts';
import { unpack } from '../target/unpack.ts';
import { downloadInto } from './web/registries/download.ts';

interface Fetched extends Pick<Stamp, 'isPackage' | 'notices'> {
  folder: string;
}

async function bring(system: System, origin: Origin, folder: string, watcher: Watcher): Promise<Stamp> {
  if (origin.kind === 'git') return cloneInto(system, origin, folder, watcher);
  if (origin.kind !== 'archive') return downloadInto(system, origin, folder, watcher);
  const { text: path, format } = origin;
  const [stats, earlier] = [system.files.stat(path), readStamp(system.files, folder)];
  if (!stats) throw new Unreachable(path, 'it is no longer there', 'Give the archive again.');
  const key = [stats.size, stats.mtimeMs, stats.ctimeMs].join(' ');
  if (earlier?.key === key) return earlier;
  return replaceFolder(system.files, folder, async (scratch) => {
    const { root, ...found } = await unpack(system, { path, format, label: basename(path) }, scratch, watcher);
    return { root, stamp: { key, date: system.now().toISOString(), ...found } };
  });
}

/** Resolves an origin to its lasting folder. With `keeps`, a copy that is there already is used as it is. */
export async function fetchOrigin(caller: Caller, origin: Origin, keeps = false): Promise<Fetched> {
  const { system } = caller;
  const folder = folderFor(shelfOf(system), origin);
  const earlier = readStamp(system.files, folder);
  const isBarred = caller.staysOffline && origin.kind !== 'archive';
  if (earlier && (keeps || isBarred)) return { folder, ...earlier };
  if (isBarred) throw new ArgumentError(`${origin.text} would have to be fetched, and ${caller.staysOffline}.`);
  try {
    return { folder, ...(await bring(system, origin, folder, caller)) };
  } catch (error) {
    if (error instanceof Unreachable && earlier && readStamp(system.files, folder)) {
      const notice = `${origin.text} could not be reached (${error.why}), so this is the last copy, of ${earlier.date.slice(0, 10)}.`;
      return { folder, ...earlier, notices: [notice, ...earlier.notices] };
    }
    if (!errorCode(error) || caller.signal?.aborted) throw error;
    throw new UserError(
      `Cannot put ${origin.text} in ${shelfOf(system)}: ${causeOf(error)}. Mend that, or set XDG_CACHE_HOME.`,
    );
  } finally {
    caller.showProgress?.('');
  }
}

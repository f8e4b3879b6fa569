import { basename } from 'node:path';
import type { Caller } from '../command/caller.ts';
import { ArgumentError, causeOf, errorCode, UserError } from '../system/errors.ts';
import type { System } from '../system/system.ts';
import { cloneInto, UnreachableError } from '../target/clone.ts';
import {
  type FetchControls,
  type FetchStamp,
  fetchCacheFolder,
  fetchedFolderOf,
  readStamp,
  replaceFolder,
} from '../target/fetch-cache.ts';
import type { Origin } from '../target/origin.ts';
import { unpack } from '../target/unpack.ts';
import { downloadInto } from './web/registries/download.ts';

interface Fetched extends Pick<FetchStamp, 'isPackage' | 'notices'> {
  folder: string;
}

async function bring(system: System, origin: Origin, folder: string, controls: FetchControls): Promise<FetchStamp> {
  if (origin.kind === 'git') return cloneInto(system, origin, folder, controls);
  if (origin.kind !== 'archive') return downloadInto(system, origin, folder, controls);
  const { text: path, format } = origin;
  const [stats, earlier] = [system.files.stat(path), readStamp(system.files, folder)];
  if (!stats) throw new UnreachableError(path, 'it is no longer there', 'Give the archive again.');
  const key = [stats.size, stats.mtimeMs, stats.ctimeMs].join(' ');
  if (earlier?.key === key) return earlier;
  return replaceFolder(system.files, folder, async (scratch) => {
    const { root, ...found } = await unpack(system, { path, format, label: basename(path) }, scratch, controls);
    return { root, stamp: { key, date: system.now().toISOString(), ...found } };
  });
}

/** Resolves an origin to its lasting folder. With `keeps`, a copy that is there already is used as it is. */
export async function fetchOrigin(caller: Caller, origin: Origin, keeps = false): Promise<Fetched> {
  const { system } = caller;
  const folder = fetchedFolderOf(fetchCacheFolder(system), origin);
  const earlier = readStamp(system.files, folder);
  const isBarred = caller.staysOffline && origin.kind !== 'archive';
  if (earlier && (keeps || isBarred)) return { folder, ...earlier };
  if (isBarred) throw new ArgumentError(`${origin.text} would have to be fetched, and ${caller.staysOffline}.`);
  try {
    return { folder, ...(await bring(system, origin, folder, caller)) };
  } catch (error) {
    if (error instanceof UnreachableError && earlier && readStamp(system.files, folder)) {
      const notice = `${origin.text} could not be reached (${error.why}), so this is the last copy, of ${earlier.date.slice(0, 10)}.`;
      return { folder, ...earlier, notices: [notice, ...earlier.notices] };
    }
    if (!errorCode(error) || caller.signal?.aborted) throw error;
    throw new UserError(
      `Cannot put ${origin.text} in ${fetchCacheFolder(system)}: ${causeOf(error)}. Mend that, or set XDG_CACHE_HOME.`,
    );
  } finally {
    caller.showProgress?.('');
  }
}

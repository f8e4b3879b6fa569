import { basename, join } from 'node:path';
import type { Caller } from '../command/caller.ts';
import { isInside } from '../file-index/guard.ts';
import { ArgumentError, causeOf, errorCode, UserError } from '../system/errors.ts';
import type { System } from '../system/system.ts';
import { cloneInto, meantReading, readingsOf, UnreachableError } from '../target/clone.ts';
import { isEdited } from '../target/edits.ts';
import {
  clearAbandoned,
  type FetchControls,
  type FetchStamp,
  fetchCacheFolder,
  fetchedFolderOf,
  readStamp,
  replaceFolder,
  surveyedFolderOf,
} from '../target/fetch-cache.ts';
import type { Origin } from '../target/origin.ts';
import { unpack } from '../target/unpack.ts';
import { downloadInto } from './web/registries/download.ts';

interface Fetched extends Pick<FetchStamp, 'isPackage' | 'notices'> {
  folder: string;
  /** A forge's page has become the repository, the ref and the folder that it shows. */
  origin: Origin;
  /** Absolute. */
  lfsPointers: string[];
}

async function bring(system: System, origin: Origin, folder: string, controls: FetchControls): Promise<FetchStamp> {
  if (origin.kind === 'git') return cloneInto(system, origin, folder, controls);
  if (origin.kind !== 'archive') return downloadInto(system, origin, folder, controls);
  const path = origin.text;
  const [stats, earlier] = [system.files.stat(path), readStamp(system.files, folder)];
  if (!stats) throw new UnreachableError(path, 'it is no longer there', 'Give the archive again.');
  const key = [stats.size, stats.mtimeMs, stats.ctimeMs].join(' ');
  if (earlier?.key === key) return earlier;
  return replaceFolder(
    system.files,
    folder,
    async (scratch) => {
      const { root, ...found } = await unpack(system, { path, label: basename(path) }, scratch, controls);
      return { root, stamp: { key, date: system.now().toISOString(), ...found } };
    },
    earlier?.key ?? '',
  );
}

async function lastingCopy(caller: Caller, origin: Origin, keeps: boolean): Promise<FetchStamp & { folder: string }> {
  const { system } = caller;
  const folder = fetchedFolderOf(fetchCacheFolder(system), origin);
  const earlier = readStamp(system.files, folder);
  clearAbandoned(system.files, fetchCacheFolder(system));
  const isBarred = caller.staysOffline && origin.kind !== 'archive';
  if (earlier && (keeps || isBarred)) return { folder, ...earlier };
  if (earlier && isEdited(system.files, folder)) {
    const notice = `${folder} has been changed since it was fetched on ${earlier.date.slice(0, 10)}, so it is surveyed as it is. To get ${origin.text} afresh, move or delete that folder.`;
    return { folder, ...earlier, notices: [notice, ...earlier.notices] };
  }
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

/** An address that only looks like a forge's page stays as it is. */
async function meantOrigin(caller: Caller, origin: Origin, keeps: boolean): Promise<Origin> {
  if (origin.kind !== 'git') return origin;
  const { system } = caller;
  const readings = readingsOf(origin);
  const cached = readings.find((it) => readStamp(system.files, fetchedFolderOf(fetchCacheFolder(system), it)));
  const mayAsk = !caller.staysOffline && !(keeps && cached);
  return (mayAsk && (await meantReading(system, readings, caller))) || cached || origin;
}

/** Resolves an origin to its lasting folder. A copy that was edited is used as it is, and with `keeps` any copy is. */
export async function fetchOrigin(caller: Caller, given: Origin, keeps = false): Promise<Fetched> {
  const origin = await meantOrigin(caller, given, keeps);
  const { folder: whole, lfsPointers = [], ...stamp } = await lastingCopy(caller, origin, keeps);
  const folder = surveyedFolderOf(fetchCacheFolder(caller.system), origin);
  if (origin.kind === 'git' && origin.within && !caller.system.files.statLink(folder)?.isDirectory())
    throw new ArgumentError(
      `${origin.url} has no folder "${origin.within}" at ${origin.ref ?? 'HEAD'}. Check the address.`,
    );
  const pointers = lfsPointers.map((path) => join(whole, path)).filter((path) => isInside(path, folder));
  return { ...stamp, folder, origin, lfsPointers: pointers };
}

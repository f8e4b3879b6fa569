// What a copy started from, and what has changed there since. None of it needs a survey.
import { loadMasker } from '../../masks/masks.ts';
import { attempt, type Files } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import { Contents } from './contents.ts';
import { Ignored } from './ignored.ts';
import { DERIVED_IN_COPY } from './plan.ts';
import { CopyRecord, isReachable, linkIn, linkStamp, NOT_STORED, stampAt, withBasesLock } from './record.ts';
import type { WorkingCopy } from './register.ts';
import { DISARMED_SETTINGS, OUR_FOLDER } from './rules.ts';
import { addFoldersAbove, type CopySource } from './sources.ts';

const LARGEST_FILE = 2 ** 31 - 1;

/** A file with its secrets masked, or a link, whose bytes are what it says. */
export interface FileVersion {
  bytes: Buffer;
  mode: number;
  isLink: boolean;
}

export interface ChangedFile {
  /** In the copy. */
  place: string;
  status: 'added' | 'changed' | 'deleted';
  /** Where the original lies, or would lie. Undefined beside a target that is a single file. */
  origin: Pick<CopySource, 'location' | 'path'> | undefined;
}

export interface Base {
  /** The target first, then what was added from outside it. */
  sources: readonly CopySource[];
  /** The places of the files in which a secret is masked. */
  masked: string[];
  has(place: string): boolean;
  holdsFolder(place: string): boolean;
  /** Undefined where we put nothing, or where an earlier release kept no bytes and the original has changed since. */
  read(place: string): FileVersion | undefined;
  originOf(place: string): ChangedFile['origin'];
}

const linkVersion = (text: string): FileVersion => ({ bytes: Buffer.from(text), mode: 0o777, isLink: true });

export async function openBase(system: System, copy: WorkingCopy): Promise<Base> {
  const { files } = system;
  const contents = new Contents(files, await loadMasker(system));
  const record = new CopyRecord(files, copy);
  record.store.close();
  const read = (place: string): FileVersion | undefined => {
    const given = record.given.get(place);
    if (!given) return undefined;
    const link = linkIn(given.stamp);
    if (link !== undefined) return linkVersion(link);
    try {
      if (given.pack) return { bytes: record.store.read(given), mode: given.mode, isLink: false };
    } finally {
      record.store.close();
    }
    const location = record.originOf(place)?.location;
    if (!location || stampAt(files, location) !== given.original) return undefined;
    const bytes = Buffer.concat(Array.from(contents.masked(location), (piece) => Buffer.from(piece)));
    return { bytes, mode: (files.statLink(location)?.mode ?? given.mode) & 0o777, isLink: false };
  };
  return {
    sources: record.sources,
    masked: [...record.given].flatMap(([place, { isMasked }]) => (isMasked ? place : [])),
    has: (place) => record.given.has(place),
    holdsFolder: (folder) => [...record.given.keys()].some((place) => place.startsWith(folder)),
    originOf: (place) => record.originOf(place),
    read,
  };
}

/** What the copy has at a place now. No link is followed. */
export function versionInCopy(files: Files, copy: WorkingCopy, place: string): FileVersion | undefined {
  const path = `${copy.path}/${place}`;
  const stats = isReachable(files, `${copy.path}/`, place) ? files.statLink(path) : undefined;
  if (stats?.isSymbolicLink()) return linkVersion(files.readLink(path));
  const bytes = stats?.isFile() ? files.readWhole(path, LARGEST_FILE) : undefined;
  return stats && bytes && { bytes, mode: stats.mode & 0o777, isLink: false };
}

/** Sorted by place. What git ignores, git's own files, ours and installed dependencies are no change. */
export function changedFiles(system: System, copy: WorkingCopy): ChangedFile[] {
  const { files } = system;
  const record = new CopyRecord(files, copy);
  const { given, top } = record;
  const ignored = new Ignored(system, record);
  const changes: ChangedFile[] = [];
  const hasDerived = record.sources.some(({ place }) => place === DERIVED_IN_COPY);
  const note = (place: string, status: ChangedFile['status']): void => {
    if (!(hasDerived && place.startsWith(DERIVED_IN_COPY)))
      changes.push({ place, status, origin: record.originOf(place) });
  };
  const holders = new Set<string>();
  for (const place of given.keys()) addFoldersAbove(place, holders);
  const visit = (folder: string): void => {
    for (const entry of files.list(top + folder)) {
      const place = folder + entry.name;
      if (entry.name === '.git') continue;
      if (entry.isDirectory()) {
        if (holders.has(`${place}/`) || !ignored.has(`${place}/`)) visit(`${place}/`);
      } else if (given.has(place)) {
        if (!record.isAsGiven(place, stampAt(files, top + place))) note(place, 'changed');
        given.delete(place);
      } else if (`${place}/` !== OUR_FOLDER && !ignored.has(place)) {
        if (entry.isFile() || attempt(() => files.readLink(top + place))) note(place, 'added');
      }
    }
  };
  try {
    visit('');
  } finally {
    record.store.close();
  }
  // `git clean` takes our folder away, with the settings that lie there.
  for (const place of given.keys()) if (!place.startsWith(DISARMED_SETTINGS)) note(place, 'deleted');
  return changes.sort((a, b) => (a.place < b.place ? -1 : 1));
}

/**
 * Makes these versions what the copy started from, all at once; undefined stands for no file. After an apply they are the
 * copy's own, and after an undo those that `Base.read` gave before.
 */
export function moveBase(
  { files }: System,
  copy: WorkingCopy,
  versions: ReadonlyMap<string, FileVersion | undefined>,
): Promise<void> {
  return withBasesLock(files, copy.stateFolder, async () => {
    const record = new CopyRecord(files, copy);
    const { store } = record;
    try {
      for (const [place, version] of versions) {
        // With no stamp of the original, the next refresh looks at it again.
        const isMasked = version?.bytes.includes('MASKED_') ?? false;
        const blank = { ...NOT_STORED, original: '', stamp: '' };
        if (!version) record.set(place, undefined);
        else if (version.isLink) record.set(place, { ...blank, stamp: linkStamp(String(version.bytes)) });
        else
          record.set(place, { ...blank, ...store.append(store.begin(), version.bytes), mode: version.mode, isMasked });
      }
      record.save();
    } finally {
      store.close();
    }
  });
}

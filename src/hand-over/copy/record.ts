// What we put in a copy. It is kept outside the copy, where no agent can write.
import { dirname, join } from 'node:path';
import { causeOf, UserError } from '../../system/errors.ts';
import { attempt, type Files, type Stats } from '../../system/files.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import { forwardSlashes } from '../../target/target.ts';
import { parentOf } from '../../text/paths.ts';
import { ContentStore, type Stored } from './content-store.ts';
import { chunksOf } from './contents.ts';
import { withCopyLock } from './folder.ts';
import { Progress } from './progress.ts';
import { DISARMED_SETTINGS, OUR_FOLDER } from './rules.ts';
import { type CopySource, locate } from './sources.ts';

const RECORD = 'base.json';
/** What a refresh is about to change. It outlives only a refresh that was cut short. */
const INTENT = 'intent.json';
const LARGEST_RECORD = 500 * 2 ** 20;
const ROWS_AT_ONCE = 1000;

/** New files wait here until all are whole. It is removed only after the record is written. */
export const STAGE = `${OUR_FOLDER}copy-stage/`;

/** A file or a link. Without a pack its bytes are not known, as in a copy of a release that kept none. */
export interface Given extends Stored {
  /** The stamp of the original that it was made from. */
  original: string;
  /** Its stamp in the copy, which spares a look at its bytes. */
  stamp: string;
  mode: number;
  isMasked: boolean;
}

type Row = [string, string, string, number, number, string, number, number] | [place: string];

export const NOT_STORED = { pack: '', offset: 0, size: 0, mode: 0o644, isMasked: false };

/** The time of the last change cannot be set back, as the time of the last write can. */
export function stampOf({ size, ctimeMs, mtimeMs }: Stats): string {
  return [size, Math.round(ctimeMs * 1000), Math.round(ctimeMs - mtimeMs)].join(' ');
}

/** The size that a file's stamp holds. */
export function sizeIn(stamp: string): number | undefined {
  const digits = /(\d+) \d{13,} /.exec(stamp)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

export const linkStamp = (text: string): string => `link ${text}`;
export const linkIn = (stamp: string): string | undefined => (stamp.startsWith('link ') ? stamp.slice(5) : undefined);

/** Empty when nothing is there. */
export function stampAt(files: Files, path: string): string {
  const stats = attempt(() => files.statLink(path));
  if (!stats) return '';
  return stats.isSymbolicLink() ? linkStamp(files.readLink(path)) : stampOf(stats);
}

/** Whether the way to a place leads through real folders alone. */
export function isReachable(files: Files, top: string, place: string): boolean {
  for (let above = parentOf(place); above !== ''; above = parentOf(above))
    if (!attempt(() => files.statLink(top + above.slice(0, -1)))?.isDirectory()) return false;
  return true;
}

function serialised(head: object, entries: Iterable<[string, Given | undefined]>): Buffer {
  const parts = [Buffer.from(`${JSON.stringify({ formatVersion: 1, ...head }).slice(0, -1)},"files":[`)];
  const rows: Row[] = [];
  const flush = (): void => {
    parts.push(Buffer.from((parts.length > 1 ? ',' : '') + JSON.stringify(rows.splice(0)).slice(1, -1)));
  };
  for (const [place, it] of entries) {
    if (rows.length === ROWS_AT_ONCE) flush();
    rows.push(it ? [place, it.original, it.stamp, it.mode, Number(it.isMasked), it.pack, it.offset, it.size] : [place]);
  }
  flush();
  return Buffer.concat([...parts, Buffer.from(']}\n')]);
}

function givenIn(row: Row): Given | undefined {
  if (row.length === 1) return undefined;
  const [, original, stamp, mode, masked, pack, offset, size] = row;
  return { pack, offset, size, original, stamp, mode, isMasked: masked === 1 };
}

interface Saved {
  formatVersion: number;
  files: Row[];
  sources?: CopySource[];
  folders?: string[];
  ignoreFile?: string;
}

function readSaved(files: Files, path: string): Saved | undefined {
  try {
    const bytes = files.readWhole(path, LARGEST_RECORD);
    const saved: Saved | undefined = bytes && JSON.parse(String(bytes));
    if (saved && (saved.formatVersion !== 1 || !Array.isArray(saved.files))) throw new Error('its format is not known');
    return saved;
  } catch (error) {
    throw new UserError(
      `Cannot read what a copy started from, in ${path}: ${causeOf(error)}. Take your work out of that copy, and discard it.`,
    );
  }
}

const storeIn = (files: Files, register: string): ContentStore => new ContentStore(files, join(register, 'contents'));

function stateFoldersIn(files: Files, register: string): string[] {
  return files
    .list(register)
    .flatMap((entry) => (entry.isDirectory() ? join(register, entry.name) : []))
    .filter((folder) => [RECORD, INTENT].some((name) => files.stat(join(folder, name))));
}

/** One lock serves the records of a workspace's copies, as they share their contents. */
export function withBasesLock<T>(
  files: Files,
  stateFolder: string,
  work: () => Promise<T>,
  progress = new Progress({}),
): Promise<T> {
  files.makeFolder(join(dirname(stateFolder), OUR_FOLDER));
  // The original may be private by the mode of a folder above it.
  files.setMode(dirname(stateFolder), 0o700);
  return withCopyLock(files, dirname(stateFolder), progress, work);
}

/**
 * Erases the contents that no copy of the workspace started from. It gives up rather than guess at a damaged record.
 * `justSaved` is this copy's record, which then need not be read again.
 */
export function pruneContents(files: Files, stateFolder: string, justSaved?: CopyRecord): void {
  const register = dirname(stateFolder);
  const wanted = attempt(() =>
    stateFoldersIn(files, register)
      .flatMap((folder) => [join(folder, RECORD), join(folder, INTENT)])
      .flatMap((path) =>
        justSaved && path === join(stateFolder, RECORD)
          ? [...justSaved.given.values()]
          : (readSaved(files, path)?.files ?? []).flatMap((row) => givenIn(row) ?? []),
      ),
  );
  const store = storeIn(files, register);
  try {
    if (wanted) store.keepOnly(wanted);
  } finally {
    store.close();
  }
}

export function forgetRecord(files: Files, stateFolder: string): void {
  for (const name of [INTENT, RECORD]) files.remove(join(stateFolder, name));
}

/** Close its store after use. */
export class CopyRecord {
  /** By place. */
  readonly given = new Map<string, Given>();
  readonly store: ContentStore;
  readonly isSaved: boolean;
  readonly wasCutShort: boolean;
  /** The copy's folder, with a closing slash. */
  readonly top: string;
  private readonly stateFolder: string;
  /** Those that we made, or found and would have made. */
  folders: Set<string>;
  sources: readonly CopySource[];
  /** The user's own ignore file, where git's settings name one. */
  ignoreFile: string;

  constructor(
    private readonly files: Files,
    { path, stateFolder }: { path: string; stateFolder: string },
  ) {
    this.top = `${forwardSlashes(path)}/`;
    this.stateFolder = stateFolder;
    this.store = storeIn(files, dirname(stateFolder));
    const intent = readSaved(files, join(stateFolder, INTENT));
    const saved = readSaved(files, join(stateFolder, RECORD));
    this.isSaved = saved !== undefined;
    this.wasCutShort = intent !== undefined;
    this.folders = new Set(saved?.folders);
    this.sources = intent?.sources ?? saved?.sources ?? [];
    this.ignoreFile = saved?.ignoreFile ?? '';
    for (const row of saved?.files ?? []) this.set(row[0], givenIn(row));
    for (const row of intent?.files ?? []) if (this.cameAbout(row[0], givenIn(row))) this.set(row[0], givenIn(row));
  }

  set(place: string, given: Given | undefined): void {
    if (given) this.given.set(place, given);
    else this.given.delete(place);
  }

  /** Whether a refresh got as far as this change. An agent may have worked in the copy since. */
  private cameAbout(place: string, given: Given | undefined): boolean {
    const { files, top } = this;
    const stamp = isReachable(files, top, place) ? stampAt(files, top + place) : '';
    if (!given) return stamp === '';
    if (this.isAsGiven(place, stamp, given)) return true;
    if (this.isAsGiven(place, stamp)) return false;
    return stampAt(files, top + STAGE) !== '' && stampAt(files, top + STAGE + place) === '';
  }

  /** Whether what has this stamp in the copy is what we put there. Of a mode, only what git keeps counts. */
  isAsGiven(place: string, stamp: string, given = this.given.get(place)): boolean {
    if (!given || stamp === '') return false;
    if (stamp === given.stamp) return true;
    const path = this.top + place;
    const stats = given.pack ? this.files.statLink(path) : undefined;
    if (!stats?.isFile() || stats.size !== given.size || (stats.mode ^ given.mode) & 0o100) return false;
    return attempt(() => this.store.holds(given, chunksOf(this.files, path))) === true;
  }

  /** Where the original of a place lies, or would lie. */
  originOf(place: string): CopySource | undefined {
    const plain = place.startsWith(DISARMED_SETTINGS) ? place.slice(DISARMED_SETTINGS.length) : place;
    return locate(this.sources, 'place', plain);
  }

  /** What the copy that was last refreshed was given. */
  newestSibling(): Map<string, Given> {
    const { files } = this;
    const timeOf = (path: string): number => files.stat(path)?.mtimeMs ?? 0;
    const [newest] = stateFoldersIn(files, dirname(this.stateFolder))
      .filter((folder) => folder !== this.stateFolder)
      .map((folder) => join(folder, RECORD))
      .sort((a, b) => timeOf(b) - timeOf(a));
    const found = new Map<string, Given>();
    for (const row of (newest && attempt(() => readSaved(files, newest))?.files) || []) {
      const given = givenIn(row);
      if (given?.pack) found.set(row[0], given);
    }
    return found;
  }

  /** Comes before the changes, so that whatever cuts them short, they are known to be ours. */
  announce(changes: ReadonlyMap<string, Given | undefined>): void {
    this.write(INTENT, serialised({ sources: this.sources }, changes));
  }

  save(): void {
    const { sources, ignoreFile } = this;
    this.write(RECORD, serialised({ sources, ignoreFile, folders: [...this.folders] }, this.given));
    this.files.remove(join(this.stateFolder, INTENT));
  }

  private write(name: string, content: Buffer): void {
    this.files.makeFolder(this.stateFolder);
    replaceFiles(this.files, [{ path: join(this.stateFolder, name), content }]);
  }
}

import { causeOf, errorCode } from '../../system/errors.ts';
import { attempt } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import { present } from '../../text/lists.ts';
import { isBeneathAny } from '../../text/paths.ts';
import { grouped, shortList } from '../../text/wording.ts';
import { Ignored } from './ignored.ts';
import type { CopyEntry } from './plan.ts';
import { type Given, linkStamp, NOT_STORED, pruneContents, STAGE, stampAt, stampOf } from './record.ts';
import type { WorkingCopy } from './register.ts';
import { setAside } from './set-aside.ts';
import { addFoldersAbove } from './sources.ts';
import { type RefreshJob, Sweep } from './sweep.ts';

const MOST_NAMED = 5;

/**
 * Brings the untouched files of a copy in line with a plan. It follows no link in the copy, a file appears there whole or
 * not at all, and each change is announced in the record before it is made.
 */
export class CopyRefresh {
  private readonly sweep: Sweep;
  private readonly changes = new Map<string, Given | undefined>();
  /** The places, files and folders alike, that somebody's work has taken. */
  private readonly taken = new Set<string>();

  constructor(
    private readonly system: System,
    private readonly copy: WorkingCopy,
    private readonly job: RefreshJob,
  ) {
    this.sweep = new Sweep(job);
  }

  /** Returns what to tell the user. */
  async run(): Promise<string[]> {
    const { sweep, changes } = this;
    const { files, record, plan, isStricter } = this.job;
    const stage = record.top + STAGE.slice(0, -1);
    await sweep.run();
    const losesContents = record.wasCutShort || sweep.barred.length + sweep.leaving.size + sweep.forgotten.length > 0;
    const replaces = [...sweep.arriving.keys()].some((place) => record.given.has(place));
    this.takeOut();
    files.removeTree(stage);
    const newFolders = [...plan.folders].filter((folder) => !record.folders.has(folder));
    const hasArrivals = sweep.arriving.size + newFolders.length > 0;
    if (hasArrivals) {
      try {
        await this.stage(newFolders);
        record.announce(changes);
      } catch (error) {
        files.removeTree(stage);
        record.store.close();
        pruneContents(files, this.copy.stateFolder);
        throw error;
      }
      this.moveIn('');
      for (const [place, given] of changes)
        if (!this.taken.has(place) && !isBeneathAny(place, this.taken)) record.set(place, given);
      changes.clear();
    }
    const isOutdated = hasArrivals || record.folders.size !== plan.folders.size || !record.isSaved;
    record.folders = plan.folders;
    if (isOutdated) record.save();
    files.removeTree(stage);
    if (losesContents || replaces || (isStricter && record.isSaved))
      pruneContents(files, this.copy.stateFolder, isOutdated ? record : undefined);
    return this.notices();
  }

  /** It comes first, so that what has become off-limits goes even if the disk is full. */
  private takeOut(): void {
    const { files, record, rules } = this.job;
    const { leaving, barred, forgotten, spareFolders, hasRestamped } = this.sweep;
    const remove = ([place, stamp]: [string, string]): void => {
      // An agent that is still at work may have written it since the sweep.
      if (stampAt(files, record.top + place) === stamp) files.removeTree(record.top + place);
    };
    for (const place of forgotten) record.set(place, undefined);
    const going = [...leaving.keys(), ...barred];
    try {
      if (record.wasCutShort || hasRestamped || forgotten.length > 0) record.save();
      if (going.length > 0) record.announce(new Map(going.map((place) => [place, undefined])));
    } catch (error) {
      // No deletion at such a path is ever applied, so it is harmless if one is taken for the agent's.
      for (const file of leaving) if (rules.withholds(record.originOf(file[0])?.path ?? '')) remove(file);
      throw error;
    }
    for (const file of leaving) remove(file);
    setAside(this.system, this.copy, barred);
    for (const folder of spareFolders) attempt(() => files.removeFolder(record.top + folder));
    for (const place of going) record.set(place, undefined);
    if (going.length > 0) record.save();
  }

  private async stage(newFolders: string[]): Promise<void> {
    const { files, record, plan, progress } = this.job;
    const { arriving } = this.sweep;
    const folders = new Set<string>();
    for (const folder of newFolders) addFoldersAbove(`${folder}.`, folders);
    for (const place of arriving.keys()) addFoldersAbove(place, folders);
    for (const folder of ['', ...folders].sort()) files.addFolder(record.top + STAGE + folder);
    const sibling = record.given.size === 0 ? record.newestSibling() : undefined;
    for (const place of arriving.keys()) {
      const item = plan.items.get(place);
      if (item) this.stageItem(place, item, sibling?.get(place));
      if (progress.isDue)
        await progress.rest(`Copying: ${grouped(this.changes.size)} of ${grouped(arriving.size)} files`);
    }
  }

  private stageItem(place: string, { location, path, link }: CopyEntry, known: Given | undefined): void {
    const { files, record, plan, contents } = this.job;
    const { store } = record;
    const to = record.top + STAGE + place;
    if (link !== undefined) {
      files.makeLink(to, link);
      return void this.changes.set(place, { ...NOT_STORED, original: linkStamp(link), stamp: linkStamp(link) });
    }
    try {
      const stats = files.statLink(location);
      if (!stats?.isFile()) throw Object.assign(new Error(), { code: 'ENOENT' });
      const [original, mode] = [contents.stampUnderMasks(stampOf(stats)), stats.mode & 0o777];
      // Another copy has looked for secrets in this very file, and stored the result.
      if (known?.original === original && store.has(known)) {
        files.createFrom(to, store.chunks(known), mode);
        known.stamp = stampAt(files, to);
        return void this.changes.set(place, known);
      }
      const stored = store.begin();
      const chunks = function* (): Generator<Buffer> {
        for (const bytes of contents.masked(location)) {
          store.append(stored, bytes);
          yield bytes;
        }
      };
      files.createFrom(to, chunks(), mode);
      const { pack, offset, size } = stored;
      const stamp = stampAt(files, to);
      this.changes.set(place, { pack, offset, size, original, stamp, mode, isMasked: contents.didMask });
    } catch (error) {
      if (!['EACCES', 'EPERM', 'ENOENT', 'EEXIST'].includes(errorCode(error) ?? '')) throw error;
      plan.items.delete(place);
      plan.leftOut.push(path);
      plan.notices.push(`${path} was not copied: ${causeOf(error)}.`);
    }
  }

  /** A new folder goes in whole, with one rename. */
  private moveIn(folder: string): void {
    const { files, record } = this.job;
    const { top } = record;
    for (const entry of files.list(top + STAGE + folder)) {
      const place = folder + entry.name;
      if (entry.isDirectory() && files.statLink(top + place)?.isDirectory()) this.moveIn(`${place}/`);
      else if (stampAt(files, top + place) !== (this.sweep.arriving.get(place) ?? ''))
        this.taken.add(entry.isDirectory() ? `${place}/` : place);
      else {
        files.rename(top + STAGE + place, top + place);
        const given = this.changes.get(place);
        if (given) given.stamp = stampAt(files, top + place);
      }
    }
  }

  private notices(): string[] {
    const { added, edited, deleted, diverged } = this.sweep;
    const ignored = new Ignored(this.system, this.job.record);
    const notice = (lead: string, places: string[]): string | false =>
      places.length > 0 && `${lead}: ${shortList(places.sort(), MOST_NAMED)}.`;
    return present([
      notice('Edited or added in the copy, and kept', [...edited, ...added.filter((place) => !ignored.has(place))]),
      notice('Deleted in the copy, and not brought back', deleted),
      notice('Changed in both the copy and the original, and kept as the copy has it', [...diverged, ...this.taken]),
    ]);
  }
}

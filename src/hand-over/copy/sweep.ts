// Compares a copy with its record and its plan, and decides what a refresh does. It writes nothing.
import { posix } from 'node:path';
import { attempt, type Files } from '../../system/files.ts';
import { isBeneathAny, nameOf, parentOf } from '../../text/paths.ts';
import { grouped } from '../../text/wording.ts';
import { asGitText } from '../history/original.ts';
import { type Contents, chunksOf } from './contents.ts';
import type { CopyEntry, CopyPlan } from './plan.ts';
import type { Progress } from './progress.ts';
import { type CopyRecord, type Given, linkIn, linkStamp, sizeIn, stampAt } from './record.ts';
import { type CopyRules, DISARMED_SETTINGS, OUR_FOLDER } from './rules.ts';

/** Below this, files are alike by chance. */
const LEAST_TELLING_BYTES = 32;

export interface RefreshJob {
  files: Files;
  record: CopyRecord;
  plan: CopyPlan;
  rules: CopyRules;
  contents: Contents;
  progress: Progress;
  /** Whether more is off-limits than when the copy was last made. */
  isStricter: boolean;
  /** The size of each off-limits file, by its location as git spells it. */
  closedFiles(): Map<string, number>;
}

/** Every list holds places. */
export class Sweep {
  /** To be written, each with the stamp of what it may replace. */
  readonly arriving = new Map<string, string>();
  /** Untouched, and no longer wanted. Each has its stamp. */
  readonly leaving = new Map<string, string>();
  /** Somebody's work, which may not stay. */
  readonly barred: string[] = [];
  /** To be taken out of the record, though nothing is there to remove. */
  readonly forgotten: string[] = [];
  /** To be removed if they are empty by then, innermost first. */
  readonly spareFolders: string[] = [];
  readonly added: string[] = [];
  readonly edited: string[] = [];
  readonly deleted: string[] = [];
  /** Edited or deleted, and changed in the original too. */
  readonly diverged: string[] = [];
  /** Whether a stamp in the record was brought up to date. */
  hasRestamped = false;
  private readonly seen = new Set<string>();
  /** Folders in whose place lay a link that has to go. */
  private readonly reopened = new Set<string>();
  /** The work trees and clones that were made in the copy, above the folder that is being swept. */
  private readonly checkouts: string[] = [];

  private readonly installed: Set<string>;
  private closedFiles: [string, number][] | undefined;

  constructor(private readonly job: RefreshJob) {
    this.installed = new Set(job.plan.installed.map(({ place }) => place));
  }

  async run(): Promise<void> {
    const { record, plan } = this.job;
    await this.sweepFolder('');
    for (const [place, given] of record.given) if (!this.seen.has(place)) this.judgeMissing(place, given);
    for (const place of plan.items.keys())
      if (!this.seen.has(place) && !record.given.has(place)) this.arriving.set(place, '');
    this.seen.clear();
    this.barMovedFiles();
  }

  private async sweepFolder(folder: string): Promise<void> {
    const { files, record, plan, progress, isStricter } = this.job;
    const entries = files.list(record.top + folder);
    const isCheckout = folder !== '' && entries.some(({ name }) => name === '.git');
    if (isCheckout) this.checkouts.push(folder);
    for (const entry of entries) {
      const place = folder + entry.name;
      if (folder === OUR_FOLDER && `${place}/` !== DISARMED_SETTINGS) continue;
      if (entry.name === '.git') {
        if (isCheckout ? isStricter && this.isClonedFromCopy(place) : !entry.isDirectory()) this.barred.push(place);
      } else if (this.isInstalled(entry.isDirectory() ? `${place}/` : place)) continue;
      else if (entry.isDirectory()) await this.sweepFolder(`${place}/`);
      else this.judge(place, stampAt(files, record.top + place));
      if (progress.isDue) await progress.rest(`Comparing the copy: ${grouped(this.seen.size)} files`);
    }
    if (isCheckout) this.checkouts.pop();
    if (folder !== '' && !plan.folders.has(folder) && (record.folders.has(folder) || this.isClosed(folder)))
      this.spareFolders.push(folder);
  }

  /** Cloned dependencies are looked after by what cloned them. */
  private isInstalled(place: string): boolean {
    const { record } = this.job;
    return this.installed.has(place) && !record.folders.has(place) && !record.given.has(place);
  }

  /** Its history is the one that the copy had before. */
  private isClonedFromCopy(gitFolder: string): boolean {
    const { files, record } = this.job;
    const path = record.top + gitFolder;
    const isPlain = files.statLink(path)?.isDirectory() && files.statLink(`${path}/config`)?.isFile();
    return Boolean(
      isPlain && attempt(() => files.readWhole(`${path}/config`, 2 ** 20))?.includes(record.top.slice(0, -1)),
    );
  }

  private judge(place: string, stamp: string): void {
    const { record, plan } = this.job;
    const [item, given] = [plan.items.get(place), record.given.get(place)];
    this.seen.add(place);
    if (given && record.isAsGiven(place, stamp)) {
      this.hasRestamped ||= given.stamp !== stamp;
      given.stamp = stamp;
      if (!item) this.leaving.set(place, stamp);
      else if (given.original !== this.originalStamp(item)) this.arriving.set(place, stamp);
    } else if (item && this.isAlike(item, place, stamp)) this.arriving.set(place, stamp);
    else if (this.mustLeave(place, stamp, item, given)) {
      this.barred.push(place);
      if (item) this.arriving.set(place, '');
      else this.reopened.add(`${place}/`);
    } else if (!given) (item ? this.diverged : this.added).push(place);
    else (item && this.isStillBase(item, given) ? this.edited : this.diverged).push(place);
  }

  private judgeMissing(place: string, given: Given): void {
    const item = this.job.plan.items.get(place);
    if (!item) this.forgotten.push(place);
    else if (place.startsWith(DISARMED_SETTINGS) || isBeneathAny(place, this.reopened)) {
      this.forgotten.push(place);
      this.arriving.set(place, '');
    } else (this.isStillBase(item, given) ? this.deleted : this.diverged).push(place);
  }

  private originalStamp({ location, link }: CopyEntry): string {
    const { files, contents } = this.job;
    return link === undefined ? contents.stampUnderMasks(stampAt(files, location)) : linkStamp(link);
  }

  /** Whether the original is what it was. If so, and its bytes were never stored, this is the last chance. */
  private isStillBase(item: CopyEntry, given: Given): boolean {
    const { files, record, contents } = this.job;
    const original = this.originalStamp(item);
    if (given.original === original) return true;
    if (item.link !== undefined) return false;
    if (given.pack) return attempt(() => record.store.holds(given, contents.masked(item.location))) === true;
    if (given.original !== stampAt(files, item.location)) return false;
    const stored = record.store.begin();
    for (const bytes of contents.masked(item.location)) record.store.append(stored, bytes);
    const mode = (files.statLink(item.location)?.mode ?? given.mode) & 0o777;
    Object.assign(given, stored, { original, mode, stamp: '', isMasked: contents.didMask });
    this.hasRestamped = true;
    return true;
  }

  /** Both sides made the same change. */
  private isAlike({ location, link }: CopyEntry, place: string, stamp: string): boolean {
    if (link !== undefined) return stamp === linkStamp(link);
    const { files, record, contents } = this.job;
    const compare = (): boolean => {
      const [first, second] = [files.statLink(location), files.statLink(record.top + place)];
      if (!first?.isFile() || !second?.isFile() || (first.mode ^ second.mode) & 0o100) return false;
      return contents.areAt(location, record.top + place);
    };
    return attempt(compare) === true;
  }

  private isClosed(place: string): boolean {
    const source = this.job.record.originOf(place);
    return source !== undefined && this.job.rules.closes(source.path);
  }

  /**
   * Whether its original went to an off-limits place. No file is opened there, so names and sizes must tell: one sign
   * where the original is gone, and two where something is left of it.
   */
  private wasMovedAway(place: string, given: Given): boolean {
    const { files, record, plan } = this.job;
    const [location, size] = [record.originOf(place)?.location, sizeIn(given.original) ?? given.size];
    if (!location || linkIn(given.stamp) !== undefined) return false;
    const left = plan.items.has(place) ? attempt(() => files.statLink(location))?.size : undefined;
    if (left === size || (left === undefined && attempt(() => files.statLink(location))?.isFile())) return false;
    this.closedFiles ??= [...this.job.closedFiles()];
    const name = asGitText(nameOf(place));
    return this.closedFiles.some(([other, bytes]) => {
      const [hasName, hasSize] = [nameOf(other) === name, bytes === size && size >= LEAST_TELLING_BYTES];
      if (left !== undefined && left >= size / 2) return hasName && hasSize;
      return hasSize || (hasName && bytes > size / 2);
    });
  }

  /** Whether something that we did not put there has to go all the same. */
  private mustLeave(place: string, stamp: string, item: CopyEntry | undefined, given: Given | undefined): boolean {
    const { files, record, rules, plan, contents } = this.job;
    const link = linkIn(stamp);
    if (link !== undefined && (item || plan.folders.has(`${place}/`))) {
      // It would pass off what it leads to as the project's file.
      if (/^(\/|\w:|\.\.(\/|$))/.test(link.startsWith('/') ? link : posix.join(parentOf(place), link))) return true;
    }
    if (given && this.wasMovedAway(place, given)) return true;
    if (item) {
      // A file from before the masks holds secrets.
      const isUnmasked = given ? !given.pack : !record.isSaved;
      return isUnmasked && link === undefined && attempt(() => contents.hasSecrets(record.top + place)) === true;
    }
    if (rules.takesEffect(place, link !== undefined) || this.isClosed(place)) return true;
    const inCheckouts = this.checkouts.map((top) => place.slice(top.length));
    if (inCheckouts.some((path) => rules.closes(path) || plan.reasons.get(path) === 'twin')) return true;
    const source = record.originOf(place);
    if (!source) return false;
    const isDoubted = given && ['twin', 'holder', 'series'].includes(plan.reasons.get(source.path) ?? '');
    // An agent's own `.env` may stay, unless it could be the project's.
    return isDoubted || (rules.isSecret(source.path) && stampAt(files, source.location) !== '');
  }

  /** What has become off-limits goes under any name that it was given in the copy. */
  private barMovedFiles(): void {
    const { files, record } = this.job;
    const closed = [...this.forgotten, ...this.leaving.keys(), ...this.barred].flatMap((place) => {
      const given = record.given.get(place);
      if (!given || given.size < LEAST_TELLING_BYTES || this.added.length === 0) return [];
      return this.isClosed(place) || this.wasMovedAway(place, given) ? given : [];
    });
    const sizes = new Set(closed.map(({ size }) => size));
    if (sizes.size === 0) return;
    for (const place of this.added.splice(0)) {
      const stats = files.statLink(record.top + place);
      const isSame = (given: Given): boolean =>
        given.size === stats?.size && record.store.holds(given, chunksOf(files, record.top + place));
      (stats?.isFile() && sizes.has(stats.size) && closed.some(isSame) ? this.barred : this.added).push(place);
    }
  }
}

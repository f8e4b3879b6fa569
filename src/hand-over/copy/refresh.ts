import { causeOf, errorCode } from '../../system/errors.ts';
import { attempt, type Files } from '../../system/files.ts';
import { grouped } from '../../text/wording.ts';
import type { Contents } from './contents.ts';
import type { CopyEntry, CopyPlan } from './plan.ts';
import type { Progress } from './progress.ts';
import { readRecord, type Stamps, stampOf, writeRecord } from './record.ts';
import { type CopyRules, DISARMED_SETTINGS, OUR_FOLDER } from './rules.ts';
import { addFoldersAbove, locate } from './sources.ts';

const STAGE = `${OUR_FOLDER}copy-stage/`;

/** What was found in the copy that we did not put there, by place. */
export interface AgentEdits {
  kept: string[];
  /** Kept, though the original has changed too. */
  diverged: string[];
  /** Moved out of the copy. */
  saved: string[];
  /** Deleted, and now back. */
  restored: string[];
}

/** Brings a copy in line with a plan. It follows no link in the copy, and a file appears there whole or not at all. */
export class CopyRefresh {
  readonly edits: AgentEdits = { kept: [], diverged: [], saved: [], restored: [] };
  private readonly before: Map<string, Stamps>;
  private readonly after = new Map<string, Stamps>();
  private readonly missing: Map<string, CopyEntry>;
  private readonly missingFolders: Set<string>;
  private readonly outdated = new Set<string>();
  /** The work trees and clones that were made in the copy, above the folder that is being swept. */
  private readonly checkouts: string[] = [];

  /** Both folders end in a slash. */
  constructor(
    private readonly files: Files,
    private readonly plan: CopyPlan,
    private readonly rules: CopyRules,
    private readonly contents: Contents,
    private readonly copy: string,
    private readonly savedIn: string,
    private readonly progress: Progress,
    /** Whether more is off-limits than when the copy was last made. */
    private readonly isStricter: boolean,
  ) {
    this.before = readRecord(files, copy);
    this.missing = new Map(plan.items);
    this.missingFolders = new Set(plan.folders);
  }

  /** The inventory paths of the files in which a secret is masked. */
  get masked(): string[] {
    return [...this.after]
      .flatMap(([place, [, , isMasked]]) => (isMasked && this.plan.items.get(place)?.path) || [])
      .sort();
  }

  async run(): Promise<void> {
    const { files, copy } = this;
    const stage = copy + STAGE.slice(0, -1);
    files.removeTree(stage);
    // First, so that what has become off-limits goes even if the disk is full.
    await this.sweep('');
    try {
      await this.stage();
      this.moveIn('');
    } finally {
      files.removeTree(stage);
    }
    writeRecord(files, copy, this.after);
  }

  /** Returns whether anything is left in the folder. */
  private async sweep(folder: string): Promise<boolean> {
    let isOccupied = false;
    const entries = this.files.list(this.copy + folder);
    const isCheckout = folder !== '' && entries.some(({ name }) => name === '.git');
    if (isCheckout) this.checkouts.push(folder);
    for (const entry of entries) {
      const place = folder + entry.name;
      if (isCheckout && entry.name === '.git' && this.isStricter && this.isClonedFromCopy(place)) {
        this.save(place);
        continue;
      }
      if (folder === OUR_FOLDER ? `${place}/` !== DISARMED_SETTINGS : place === '.git' && entry.isDirectory()) continue;
      const stays = entry.isDirectory() ? await this.sweepFolder(place) : this.sweepFile(place, !entry.isFile());
      isOccupied ||= stays;
      if (this.progress.isDue) await this.progress.rest(`Comparing the copy: ${grouped(this.after.size)} files`);
    }
    if (isCheckout) this.checkouts.pop();
    return isOccupied;
  }

  /** Its history is the one that the copy had before. */
  private isClonedFromCopy(gitFolder: string): boolean {
    const settings = attempt(() => this.files.readWhole(`${this.copy}${gitFolder}/config`, 2 ** 20));
    return settings?.includes(this.copy.slice(0, -1)) ?? false;
  }

  private async sweepFolder(place: string): Promise<boolean> {
    const folder = `${place}/`;
    const isPlanned = this.missingFolders.delete(folder) || folder === OUR_FOLDER;
    const isOccupied = await this.sweep(folder);
    if (isPlanned) return true;
    if (isOccupied && !this.plan.items.has(place)) return true;
    if (isOccupied) this.save(place);
    else this.files.removeTree(this.copy + place);
    return false;
  }

  private sweepFile(place: string, mayBeLink: boolean): boolean {
    const item = this.plan.items.get(place);
    const known = this.before.get(place);
    const stamp = this.stampAt(this.copy + place);
    const isUntouched = known?.[1] === stamp;
    if (!item) {
      if (isUntouched) this.files.removeTree(this.copy + place);
      else if (known || this.isBarred(place, mayBeLink)) this.save(place);
      else return this.edits.kept.push(place) > 0;
      return false;
    }
    const original = item.link === undefined ? this.originalStamp(this.stampAt(item.location)) : linkStamp(item.link);
    const isCurrent = known?.[0] === original;
    if (isUntouched && !isCurrent) return Boolean(this.outdated.add(place));
    if (isUntouched || (mayBeLink ? stamp === original : this.isAlike(item, place))) {
      const isMasked = isUntouched ? known[2] : !mayBeLink && this.contents.hasSecrets(item.location);
      this.after.set(place, isMasked ? [original, stamp, true] : [original, stamp]);
    } else if (
      mayBeLink ||
      (!known?.[0].startsWith(this.originalStamp('')) && this.contents.hasSecrets(this.copy + place))
    ) {
      // A link would pass off what it leads to as the project's file, and a file from before the masks holds secrets.
      this.save(place);
      return false;
    } else {
      this.edits[isCurrent ? 'kept' : 'diverged'].push(place);
      if (known) this.after.set(place, known);
    }
    return this.missing.delete(place);
  }

  /** Whether something that we did not put there has to go all the same. */
  private isBarred(place: string, mayBeLink: boolean): boolean {
    const { rules, plan } = this;
    if (place === '.git' || plan.folders.has(`${place}/`) || rules.takesEffect(place, mayBeLink)) return true;
    const inCheckouts = this.checkouts.map((top) => place.slice(top.length));
    if (inCheckouts.some((path) => rules.closes(path) || plan.reasons.get(path) === 'twin')) return true;
    const source = locate(
      plan.sources,
      'place',
      place.startsWith(DISARMED_SETTINGS) ? place.slice(DISARMED_SETTINGS.length) : place,
    );
    if (!source) return false;
    // An agent's own `.env` may stay, unless it could be the project's.
    return rules.closes(source.path) || (rules.isSecret(source.path) && this.stampAt(source.location) !== '');
  }

  /** A file that was copied under other masks, or none, is out of date. */
  private originalStamp(stamp: string): string {
    return `${this.contents.version} ${stamp}`;
  }

  private stampAt(path: string): string {
    const stats = attempt(() => this.files.statLink(path));
    if (!stats) return '';
    return stats.isSymbolicLink() ? linkStamp(this.files.readLink(path)) : stampOf(stats);
  }

  private isAlike({ location, link }: CopyEntry, place: string): boolean {
    const { files } = this;
    const compare = (): boolean => {
      const [first, second] = [files.statLink(location), files.statLink(this.copy + place)];
      if (!first?.isFile() || !second || (first.mode ^ second.mode) & 0o777) return false;
      return this.contents.areAt(location, this.copy + place);
    };
    return link === undefined && attempt(compare) === true;
  }

  private save(place: string): void {
    const { files, savedIn } = this;
    const folders = new Set<string>();
    addFoldersAbove(place, folders);
    files.makeFolder(savedIn);
    files.setMode(savedIn, 0o700);
    for (const folder of [...folders].sort()) if (!files.statLink(savedIn + folder)) files.addFolder(savedIn + folder);
    moveAcross(files, this.copy + place, savedIn + place);
    this.edits.saved.push(place);
    this.before.delete(place);
  }

  private async stage(): Promise<void> {
    const { files, missing, missingFolders, progress } = this;
    const stage = this.copy + STAGE;
    const folders = new Set<string>();
    for (const folder of missingFolders) addFoldersAbove(`${folder}.`, folders);
    for (const place of missing.keys()) addFoldersAbove(place, folders);
    for (const folder of ['', ...folders].sort()) files.addFolder(stage + folder);
    let done = 0;
    for (const [place, item] of missing) {
      if (this.before.has(place) && !this.outdated.has(place)) this.edits.restored.push(place);
      this.stageItem(place, item, stage + place);
      done++;
      if (progress.isDue) await progress.rest(`Copying: ${grouped(done)} of ${grouped(missing.size)} files`);
    }
  }

  private stageItem(place: string, { location, path, link }: CopyEntry, to: string): void {
    const { files, plan } = this;
    if (link !== undefined) {
      files.makeLink(to, link);
      return void this.after.set(place, [linkStamp(link), linkStamp(link)]);
    }
    try {
      const stats = files.statLink(location);
      if (!stats?.isFile()) throw Object.assign(new Error(), { code: 'ENOENT' });
      const isMasked = this.contents.write(location, stats, to);
      const stamps: Stamps = [this.originalStamp(stampOf(stats)), this.stampAt(to)];
      if (isMasked) stamps[2] = true;
      this.after.set(place, stamps);
    } catch (error) {
      if (!['EACCES', 'EPERM', 'ENOENT', 'EEXIST'].includes(errorCode(error) ?? '')) throw error;
      if (this.outdated.has(place)) files.removeTree(this.copy + place);
      plan.items.delete(place);
      plan.leftOut.push(path);
      plan.notices.push(`${path} was not copied: ${causeOf(error)}.`);
    }
  }

  /** A new folder goes in whole, with one rename. */
  private moveIn(folder: string): void {
    const { files, copy } = this;
    for (const entry of files.list(copy + STAGE + folder)) {
      const place = folder + entry.name;
      if (entry.isDirectory() && files.statLink(copy + place)?.isDirectory()) {
        this.moveIn(`${place}/`);
        continue;
      }
      // An agent that is still at work may have written it since the sweep.
      const there = this.stampAt(copy + place);
      if (there !== '' && there !== this.before.get(place)?.[1]) this.save(place);
      files.rename(copy + STAGE + place, copy + place);
      const stamps = this.after.get(place);
      if (stamps) stamps[1] = this.stampAt(copy + place);
    }
  }
}

function linkStamp(text: string): string {
  return `link ${text}`;
}

/** Moves to what may be another file system. */
function moveAcross(files: Files, from: string, to: string): void {
  try {
    files.rename(from, to);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV') throw error;
    const stats = files.statLink(from);
    if (stats?.isSymbolicLink()) files.makeLink(to, files.readLink(from));
    else if (stats?.isFile()) files.clone(from, to);
    else if (stats?.isDirectory()) {
      if (!files.statLink(to)) files.addFolder(to);
      for (const { name } of files.list(from)) moveAcross(files, `${from}/${name}`, `${to}/${name}`);
    }
    files.removeTree(from);
  }
}

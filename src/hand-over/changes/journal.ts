// All of an apply or none. Old and new files are staged beside the original, where their secrets belong, so that going
// either way takes only renames. The journal becomes the record of the last apply by one rename, which is the commit.
import { createHmac, randomUUID } from 'node:crypto';
import { dirname, join } from 'node:path';
import type { Caller } from '../../command/caller.ts';
import type { Masker } from '../../masks/masks.ts';
import { dataFolder } from '../../system/data-folder.ts';
import { causeOf, errorCode, UserError } from '../../system/errors.ts';
import { attempt, type Files } from '../../system/files.ts';
import { replaceFiles, withLock } from '../../system/safe-writes.ts';
import { unique } from '../../text/lists.ts';
import { shortList } from '../../text/wording.ts';
import { OUR_FOLDER } from '../copy/rules.ts';
import { digest } from '../digest.ts';
import { foldersAbove, LARGEST_FILE, linkText, obstacleAbove, type Spot, type Version, versionAt } from './version.ts';

const [UNFINISHED, LAST, LOCK] = ['unfinished.json', 'last.json', 'lock'];

/** One file of the original, with its secrets. */
export interface Write extends Spot {
  before: Version | undefined;
  after: Version | undefined;
  /** Its old self stays in the project until the next apply. */
  isSetAside?: boolean;
}

interface Step extends Omit<Write, 'before' | 'after'> {
  /** Fingerprints, which are empty for no file. */
  before: string;
  after: string;
}

export interface Transaction<Note> {
  formatVersion: 1;
  id: string;
  steps: Step[];
  /** Folders, outermost first. */
  made: string[];
  emptied: { location: string; mode: number }[];
  /** What the transaction before this one set aside. */
  outdated: string[];
  note?: Note;
}

export interface Work<Note> {
  writes: Write[];
  /** The folders that go, outermost first. */
  emptied: string[];
  note?: Note;
  /** Kept in the data folder with the note, by name. They hold no secret. */
  attachments?: Map<string, Buffer>;
}

const stageOf = (id: string, root: string): string => `${root}${OUR_FOLDER}apply-${id}`;
const stagesOf = ({ id, steps }: Transaction<unknown>): string[] => unique(steps.map(({ root }) => stageOf(id, root)));

export class Journal<Note> {
  private readonly files: Files;
  private readonly folder: string;

  constructor(
    private readonly caller: Caller,
    workspace: { folder: string },
    private readonly masker: Masker,
  ) {
    this.files = caller.system.files;
    this.folder = join(dataFolder(caller.system), 'applies', digest(workspace.folder).slice(0, 12));
  }

  get last(): Transaction<Note> | undefined {
    return this.read(LAST);
  }

  attachment({ id }: Transaction<Note>, name: string): Buffer | undefined {
    return this.files.readWhole(join(this.folder, id, name), LARGEST_FILE);
  }

  /** Where a step's file is staged. */
  staged({ id, steps }: Transaction<Note>, at: number, side: 'old' | 'new'): string {
    return `${stageOf(id, steps[at]?.root ?? '')}/${at}.${side}`;
  }

  /** Keyed, so that it tells nothing of a secret. */
  fingerprint(version: Version | undefined): string {
    if (!version) return '';
    const kind = version.isLink ? 'link' : version.mode & 0o100;
    return createHmac('sha256', this.masker.key).update(`${kind} `).update(version.bytes).digest('hex').slice(0, 32);
  }

  /** Rolls back what a run that was cut short left half done. */
  async recover(): Promise<void> {
    const { files, folder } = this;
    const { last } = this;
    const isUntidy =
      last &&
      [...last.outdated, ...stagesOf(last)].some((stage) =>
        attempt(() => files.statLink(stage) ?? files.list(dirname(stage)).length === 0),
      );
    if (isUntidy || [UNFINISHED, LOCK].some((name) => files.statLink(join(folder, name))))
      await this.locked(() => this.settle());
  }

  async commit({ writes, emptied, note, attachments = new Map() }: Work<Note>): Promise<void> {
    const { files, folder } = this;
    await this.locked(() => {
      this.settle();
      const { last } = this;
      const isMissing = (location: string, root: string): boolean =>
        obstacleAbove(files, { location, root }) !== undefined || !files.statLink(location)?.isDirectory();
      const transaction: Transaction<Note> = {
        formatVersion: 1,
        id: randomUUID().slice(0, 8),
        steps: writes.map((one) => ({
          ...one,
          before: this.fingerprint(one.before),
          after: this.fingerprint(one.after),
        })),
        made: unique(
          writes.flatMap((one) => (one.after ? foldersAbove(one).filter((above) => isMissing(above, one.root)) : [])),
        ),
        emptied: emptied.map((location) => ({ location, mode: (files.statLink(location)?.mode ?? 0o755) & 0o7777 })),
        outdated: last ? stagesOf(last) : [],
        note,
      };
      replaceFiles(files, [{ path: join(folder, UNFINISHED), content: JSON.stringify(transaction), mode: 0o600 }]);
      try {
        files.addFolder(join(folder, transaction.id), 0o700);
        for (const [name, bytes] of attachments) files.create(join(folder, transaction.id, name), bytes);
        this.stage(transaction, writes);
        this.swap(transaction);
        files.rename(join(folder, UNFINISHED), join(folder, LAST));
      } catch (error) {
        this.rollBack(transaction);
        throw error;
      }
      attempt(() => this.tidy());
    });
  }

  private async locked(work: () => void): Promise<void> {
    const { files, folder } = this;
    let isDone = false;
    try {
      files.makeFolder(folder);
      await withLock(files, join(folder, LOCK), () => {
        work();
        isDone = true;
      });
    } catch (error) {
      if (isDone) return;
      if (!errorCode(error)) throw error;
      const state = files.statLink(join(folder, UNFINISHED))
        ? 'Mend that, and run this again: it first puts back what was written'
        : 'Nothing was changed. Mend that, and run this again';
      throw new UserError(`Cannot write the changes: ${causeOf(error)}. ${state}.`);
    }
  }

  private read(name: string): Transaction<Note> | undefined {
    const path = join(this.folder, name);
    try {
      const bytes = this.files.readWhole(path, LARGEST_FILE);
      const found: Transaction<Note> | undefined = bytes && JSON.parse(String(bytes));
      if (bytes && (found?.formatVersion !== 1 || !found.steps))
        throw new Error('this release does not know its format');
      return found;
    } catch (error) {
      throw new UserError(
        `Cannot read ${path}: ${causeOf(error)}. Move it away to go on without taking that apply back.`,
      );
    }
  }

  private settle(): void {
    const unfinished = this.read(UNFINISHED);
    if (unfinished) {
      this.rollBack(unfinished);
      this.caller.notify('An earlier apply or undo was cut short. What it had written was put back.');
    }
    this.tidy();
  }

  private stage(transaction: Transaction<Note>, writes: Write[]): void {
    const { files } = this;
    for (const stage of stagesOf(transaction)) {
      const ours = files.statLink(dirname(stage));
      if (!ours) files.addFolder(dirname(stage));
      else if (!ours.isDirectory())
        throw new UserError(
          `Nothing was changed, as ${dirname(stage)} is no folder. Move it away, and run this again.`,
        );
      files.addFolder(stage, 0o700);
      files.create(`${stage}/.gitignore`, '*\n');
    }
    const put = (path: string, version: Version | undefined): void => {
      if (version?.isLink) files.makeLink(path, linkText(version));
      else if (version) files.create(path, version.bytes, version.mode);
    };
    for (const [at, { before, after }] of writes.entries()) {
      put(this.staged(transaction, at, 'old'), before);
      put(this.staged(transaction, at, 'new'), after);
      files.touch(join(this.folder, LOCK));
    }
  }

  private swap(transaction: Transaction<Note>): void {
    const { files } = this;
    const { steps, emptied, made } = transaction;
    const unchanged = (step: Step): string => {
      if (this.fingerprint(versionAt(files, step)) === step.before) return step.location;
      throw new UserError(`Nothing was changed, as ${step.path} was edited just now. Run this again.`);
    };
    for (const step of steps) if (!step.after) files.remove(unchanged(step));
    for (const { location } of emptied.toReversed()) files.removeFolder(location);
    for (const location of made) files.addFolder(location);
    for (const [at, step] of steps.entries())
      if (step.after) files.rename(this.staged(transaction, at, 'new'), unchanged(step));
  }

  /** It can be cut short and run again. A file that somebody has edited since stays as it is. */
  private rollBack(transaction: Transaction<Note>): void {
    const { files } = this;
    const { steps, emptied, made } = transaction;
    const stateOf = (step: Step): string => this.fingerprint(versionAt(files, step));
    const isStaged = (at: number, side: 'old' | 'new'): boolean =>
      !!attempt(() => files.statLink(this.staged(transaction, at, side)));
    for (const step of steps) if (!step.before && stateOf(step) === step.after) files.remove(step.location);
    for (const location of made.toReversed()) attempt(() => files.removeFolder(location));
    for (const { location, mode } of emptied)
      if (!attempt(() => files.statLink(location))) attempt(() => files.addFolder(location, mode));
    const edited: Step[] = [];
    for (const [at, step] of steps.entries()) {
      const state = stateOf(step);
      if (!step.before || state === step.before || !isStaged(at, 'old')) continue;
      const old = { root: dirname(this.staged(transaction, at, 'old')), location: this.staged(transaction, at, 'old') };
      // Its staging was cut short, or it was never swapped in.
      if (isStaged(at, 'new') || this.fingerprint(versionAt(files, old)) !== step.before) continue;
      const isFree = state !== '' || (!obstacleAbove(files, step) && !files.statLink(step.location));
      if (state === step.after && isFree) files.rename(old.location, step.location);
      else edited.push(step);
    }
    if (edited.length === 0) for (const stage of stagesOf(transaction)) this.removeStage(stage);
    else {
      const names = shortList(
        edited.map((step) => `${step.path} (${steps.indexOf(step)}.old)`),
        8,
      );
      this.caller.notify(
        `Edited since, and left as they are: ${names}. Their old selves are in ${stagesOf(transaction).join(', ')}.`,
      );
    }
    files.removeTree(join(this.folder, transaction.id));
    files.remove(join(this.folder, UNFINISHED));
  }

  private removeStage(stage: string): void {
    if (attempt(() => this.files.statLink(stage))) this.files.removeTree(stage);
    attempt(() => this.files.removeFolder(dirname(stage)));
  }

  private tidy(): void {
    const { files, folder, last } = this;
    for (const { name } of files.list(folder))
      if (![LAST, LOCK, last?.id].includes(name)) files.removeTree(join(folder, name));
    if (!last) return;
    const kept = new Set(last.steps.flatMap(({ isSetAside }, at) => (isSetAside ? this.staged(last, at, 'old') : [])));
    const inUse = new Set([...kept].map(dirname));
    for (const stage of [...last.outdated, ...stagesOf(last)]) {
      if (!inUse.has(stage)) this.removeStage(stage);
      else
        for (const { name } of attempt(() => files.list(stage)) ?? [])
          if (name !== '.gitignore' && !kept.has(`${stage}/${name}`)) files.remove(`${stage}/${name}`);
    }
  }
}

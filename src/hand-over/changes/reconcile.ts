import { dirname, join } from 'node:path';
import type { Masker } from '../../masks/masks.ts';
import { dataFolder } from '../../system/data-folder.ts';
import { attempt, type Files } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import { sortedBy, unique, uniqueBy } from '../../text/lists.ts';
import type { Write } from './journal.ts';
import { mergeVersions } from './merge.ts';
import type { PathAndReason } from './results.ts';
import { masked, type Secrets } from './secrets.ts';
import {
  areAlike,
  type Edit,
  foldersAbove,
  linkText,
  obstacleAbove,
  type Spot,
  type Version,
  versionAt,
} from './version.ts';

export interface MergedWrite extends Write {
  /** `after`, before its secrets were put back. */
  merged: Version | undefined;
}

/** Merges edits with the original as it is now. It writes nothing there. */
export class Reconciliation {
  conflicts: PathAndReason[] = [];
  writes: MergedWrite[] = [];
  /** The folders that the writes leave empty or replace, outermost first. */
  emptied: string[] = [];
  private readonly files: Files;

  constructor(
    private readonly system: System,
    private readonly masker: Masker,
    private readonly secrets: Secrets,
    /** By location: where the original has moved a file since. */
    private readonly moved: ReadonlyMap<string, Spot> = new Map(),
  ) {
    this.files = system.files;
  }

  async run(edits: readonly Edit[], mayGo: (folder: string) => boolean = () => true): Promise<void> {
    for (const edit of edits) {
      const reason = await this.merge(edit);
      if (reason) this.conflicts.push({ path: edit.path, reason });
    }
    // Only now are the secrets of all these files known.
    for (const write of this.writes) this.unmask(write);
    this.writes = this.writes.filter(({ before, after }) => !areAlike(before, after));
    this.makeRoom(mayGo);
    this.conflicts = sortedBy(
      uniqueBy(this.conflicts, ({ path }) => path),
      ({ path }) => path,
    );
  }

  private read(spot: Spot): { real: Version | undefined; seen: Version | undefined } {
    const real = versionAt(this.files, spot);
    if (real && !real.isLink) this.secrets.learn({ bytes: real.bytes, path: spot.path });
    return { real, seen: masked(this.masker, real, spot.path) };
  }

  private write({ path, location, root }: Spot, before: Version | undefined, merged: Version | undefined): undefined {
    this.writes.push({ path, location, root, before, after: merged, merged });
  }

  /** A copy spells each link in the shortest way, which need not be the original's. */
  private isSameLink({ location }: Spot, base: Version): boolean {
    const end = base.isLink && this.files.realPath(join(dirname(location), linkText(base)));
    return !!end && this.files.statLink(location)?.isSymbolicLink() === true && this.files.realPath(location) === end;
  }

  /** As where case is ignored. */
  private areOneFile(one: Spot, other: Spot): boolean {
    const [first, second] = [one, other].map(({ location }) => attempt(() => this.files.statLink(location))?.ino);
    return first === second && one.location.toLowerCase() === other.location.toLowerCase();
  }

  /** Returns why it cannot be done. */
  private async merge(edit: Edit): Promise<string | undefined> {
    const { before: base, after: copy } = edit;
    const start = edit.from ?? edit;
    const source = this.moved.get(start.location) ?? start;
    const { real, seen } = this.read(source);
    if (!base) {
      if (!real) return this.write(edit, undefined, copy);
      const isThere = areAlike(seen, copy) || areAlike(real, copy);
      return isThere ? undefined : 'both sides have added it, with different contents';
    }
    const original = this.isSameLink(source, base) ? base : seen;
    if (source !== start && (!copy || (edit.from && source.location !== edit.location)))
      return `the original has renamed ${start.path} to ${source.path}`;
    if (!copy) {
      if (original && !areAlike(original, base)) return 'one side has deleted it, and the other has changed it';
      return this.write(edit, real, undefined);
    }
    const moves = edit.from !== undefined && source === start;
    const taken = moves && !(real && this.areOneFile(start, edit)) ? this.read(edit).seen : undefined;
    if (!original) {
      if (areAlike(taken, copy)) return undefined;
      return `the original has deleted or renamed ${edit.from ? start.path : 'it'}`;
    }
    const merged = await mergeVersions(this.system, join(dataFolder(this.system), 'merges'), [original, base, copy]);
    if (!merged) return 'both sides have changed it in the same place';
    if (!moves) return merged === base ? undefined : this.write(source, real, merged);
    if (taken && !areAlike(taken, merged))
      return `${start.path} was renamed to it, and the original has a file of that name`;
    this.write(start, real, undefined);
    return taken ? undefined : this.write(edit, undefined, merged);
  }

  private unmask(write: MergedWrite): void {
    const { merged, path } = write;
    if (!merged) return;
    const bytes = this.secrets.restore(merged.bytes);
    if (bytes) write.after = { ...merged, bytes };
    else this.conflicts.push({ path, reason: 'it holds a mask whose secret is no longer in the original' });
  }

  private makeRoom(mayGo: (folder: string) => boolean): void {
    const { files, writes } = this;
    const removals = writes.filter(({ after }) => !after);
    const going = new Set(removals.map(({ location }) => location));
    const arrivals = writes.filter(({ after }) => after);
    const needed = new Set(arrivals.flatMap(foldersAbove));
    const emptied = new Set<string>();
    const empties = (folder: string, isInTheWay: boolean): boolean => {
      const goes = (path: string, isFolder: boolean): boolean =>
        going.has(path) || emptied.has(path) || (isInTheWay && isFolder && empties(path, true));
      const isEmptied = files.list(folder).every((entry) => goes(`${folder}/${entry.name}`, entry.isDirectory()));
      if (isEmptied) emptied.add(folder);
      return isEmptied;
    };
    const taken = new Set<string>();
    for (const write of arrivals) {
      const { location, path, before } = write;
      const obstacle = obstacleAbove(files, write);
      const there = obstacle || before ? undefined : files.statLink(location);
      const isBlocked = there?.isDirectory()
        ? !empties(location, true)
        : there && !there.isFile() && !there.isSymbolicLink();
      if (obstacle && !going.has(obstacle))
        this.conflicts.push({ path, reason: 'the original has a file in the place of its folder' });
      else if (isBlocked || needed.has(location) || taken.has(location))
        this.conflicts.push({ path, reason: 'the original has something else of that name' });
      taken.add(location);
    }
    for (const folder of unique(removals.flatMap(foldersAbove)).sort().reverse())
      if (!needed.has(folder) && mayGo(folder)) empties(folder, false);
    this.emptied = [...emptied].sort();
  }
}

// Follows what is off-limits through git's renames.

import { Boundary } from '../file-index/boundary.ts';
import { FINDING_RENAMES, folderMoves, type GitChange, type Repository } from '../survey/git/changes.ts';
import { groupBy } from '../text/lists.ts';
import { parentOf } from '../text/paths.ts';
import type { Exclusion } from './decisions.ts';
import { keyOf } from './edits.ts';

/** An exclusion, under the name that it has at some point of the history. */
export interface RenamedExclusion {
  origin: Exclusion;
  exclusion: Exclusion;
  boundary: Boundary;
}

/** A commit or the index, against what came before it. */
interface Step {
  before: string;
  /** Finding renames takes time, so these are without. */
  changes: GitChange[];
  withRenames(): AsyncIterable<GitChange>;
}

/** How far back to look when no earlier run tells where to start. */
const MOST_COMMITS = 2000;
const EMPTY_BLOB = /^(e69de29bb2d1|473a0f4c3be8)/;

/** The path itself, or the folder that a glob is anchored in. Empty for a glob that matches anywhere. */
export function anchorOf({ kind, item }: Exclusion): string {
  if (kind === 'path') return item;
  if (!item.replace(/\/$/, '').includes('/')) return '';
  const plain = item.replace(/^\//, '').replace(/[*?[{\\].*/s, '*');
  return plain.endsWith('*') ? parentOf(plain) : plain;
}

function renamedTo(origin: Exclusion, { kind, item }: Pick<Exclusion, 'kind' | 'item'>): RenamedExclusion {
  const boundary = kind === 'path' ? new Boundary([item]) : new Boundary([], [item]);
  return { origin, exclusion: { kind, item, reason: origin.reason }, boundary };
}

async function all<T>(items: AsyncIterable<T>): Promise<T[]> {
  const list: T[] = [];
  for await (const item of items) list.push(item);
  return list;
}

export class RenameSearch {
  private readonly names = new Map<string, RenamedExclusion>();

  constructor(
    private readonly repository: Repository,
    /** Takes a path from the target. */
    private readonly exists: (path: string) => boolean,
  ) {}

  /** Those that name something now. */
  get renamed(): RenamedExclusion[] {
    return [...this.names.values()].filter(
      ({ origin, exclusion }) => keyOf(origin) !== keyOf(exclusion) && this.exists(anchorOf(exclusion)),
    );
  }

  watch(exclusions: Exclusion[]): void {
    for (const exclusion of exclusions) this.add(renamedTo(exclusion, exclusion));
  }

  /** Without `base`, it reads the latest commits. */
  async readCommits(base?: string): Promise<void> {
    const { repository } = this;
    const flags = ['--no-renames', '--topo-order', '--reverse', ...(base ? [] : [`-${MOST_COMMITS}`])];
    const changes = await all(repository.committed(base ? ['HEAD', `^${base}`] : ['HEAD'], flags));
    for (const [commit, own] of groupBy(changes, ({ commit }) => commit)) {
      await this.read({
        before: `${commit}^`,
        changes: own,
        withRenames: () => repository.committed([commit], ['-1', ...FINDING_RENAMES]),
      });
    }
  }

  async readIndex(before: string): Promise<void> {
    const { repository } = this;
    const changes = await all(repository.staged(before, ['--no-renames']));
    await this.read({ before, changes, withRenames: () => repository.staged(before, FINDING_RENAMES) });
  }

  private add(name: RenamedExclusion): void {
    this.names.set(`${keyOf(name.origin)}\0${keyOf(name.exclusion)}`, name);
  }

  private inTarget(changes: GitChange[]): GitChange[] {
    return changes.flatMap((change) => {
      const [from, to] = [change.from, change.to].map((path) => this.repository.inTarget(path));
      return from === undefined || to === undefined ? [] : { ...change, from, to };
    });
  }

  private async read(step: Step): Promise<void> {
    const changes = this.inTarget(step.changes);
    const added = groupBy(
      changes.filter(({ status }) => status === 'A'),
      ({ blobs }) => blobs[1],
    );
    if (added.size === 0) return;
    const deleted = changes.filter(({ status }) => status === 'D');
    // Git sees no rename where a new file has taken the old name.
    const replaced = changes
      .filter(({ status, blobs }) => status === 'M' && !EMPTY_BLOB.test(blobs[0] ?? ''))
      .flatMap((change) => (added.get(change.blobs[0]) ?? []).map(({ to }) => ({ ...change, to })));
    const touched = [...this.names.values()].filter(({ exclusion, boundary }) => {
      const anchor = anchorOf(exclusion);
      const top = this.exists(anchor) ? '' : anchor.slice(0, anchor.indexOf('/') + 1);
      return [...deleted, ...replaced].some(({ from }) => boundary.hides(from) || (top !== '' && from.startsWith(top)));
    });
    if (touched.length === 0) return;

    const renames = [
      ...this.inTarget(await all(step.withRenames())).filter(({ status }) => status === 'R'),
      ...replaced,
    ];
    const folders = [...new Set(renames.flatMap(folderMoves).map(([, now]) => now))];
    const earlier = await this.repository.resolve(
      folders.map((now) => `${step.before}:${this.repository.prefix}${now}`),
    );
    const newFolders = new Set(folders.filter((_, index) => !earlier[index]));
    const count = (folder: string): number => changes.filter(({ to }) => to.startsWith(folder)).length;
    // A file that was moved in among others does not close their folder.
    const isFolderRename = ([old, now]: [string, string]): boolean =>
      newFolders.has(now) && (!this.exists(old) || count(now) <= count(old));

    for (const { origin, exclusion, boundary } of touched) {
      const found: RenamedExclusion[] = [];
      const anchor = anchorOf(exclusion);
      for (const rename of renames) {
        if ([boundary, ...found.map((name) => name.boundary)].some((known) => known.hides(rename.to))) continue;
        const moves = folderMoves(rename).reverse();
        const isHidden = boundary.hides(rename.from);
        const whole = isHidden && moves.find((move) => boundary.hides(move[0]) && isFolderRename(move));
        const above = moves.find(
          ([old]) => anchor.startsWith(old) && !boundary.hides(old) && (isHidden || !this.exists(old)),
        );
        if (whole) found.push(renamedTo(origin, { kind: 'path', item: whole[1] }));
        else if (above && (exclusion.kind === 'glob' || !isHidden))
          found.push(renamedTo(origin, moved(exclusion, above)));
        else if (isHidden) found.push(renamedTo(origin, { kind: 'path', item: rename.to }));
      }
      for (const name of found) this.add(name);
    }
  }
}

function moved({ kind, item }: Exclusion, [old, now]: [string, string]): Pick<Exclusion, 'kind' | 'item'> {
  const rest = item.replace(/^\//, '').slice(old.length);
  return { kind, item: (kind === 'glob' ? now.replace(/[*?[\]{}\\]/g, '\\$&') : now) + rest };
}

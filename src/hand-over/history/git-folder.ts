// A copy's own `.git`. Git is never run in it, since an agent may have written its config and hooks.
import { dirname, join, relative, resolve } from 'node:path';
import { isInside } from '../../file-index/guard.ts';
import { pathFromGit } from '../../survey/git/changes.ts';
import { attempt, type Files } from '../../system/files.ts';
import { moveAcross } from '../../system/move-across.ts';
import { makeIgnoredFolder } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import { present, unique } from '../../text/lists.ts';
import { digest } from '../digest.ts';
import type { Carried } from './carry.ts';
import { type Given, readStamp, STAMP, type Stamp, stampText } from './given.ts';
import { asLines } from './original.ts';
import { type FilteredHistory, type HistoryStore, textAt } from './store.ts';
import { formatSettings, isId } from './work.ts';

/** What makes git behave in the copy as in the original. */
export interface Likeness {
  config: string;
  excludes: string;
  /** The tracked paths that we left out or changed, which are no change of the agent's. */
  passedOver: string[];
  gone: string[];
}

export function savedCommitsOf(copy: string): string {
  return `${copy}.commits`;
}

/** Changes with any commit, stash, branch or tag. */
function digestOfRefs(files: Files, gitFolder: string): string {
  const contentOf = (path: string): unknown => {
    const names = files.linkTarget(path) ? undefined : attempt(() => files.list(path))?.map(({ name }) => name);
    const text = (): string | undefined => attempt(() => files.readWhole(path, 2 ** 28))?.toString();
    const entries = names?.sort().map((name) => [name, contentOf(join(path, name))]) ?? text();
    // An agent's sandbox leaves empty files and folders where it mounted something.
    return entries?.length ? entries : undefined;
  };
  return digest(['HEAD', 'packed-refs', 'refs', 'logs', 'worktrees'].map((name) => contentOf(join(gitFolder, name))));
}

export class GitFolder {
  readonly given: Given | undefined;
  private readonly files: Files;
  private readonly path: string;
  private readonly stamp: Stamp;

  constructor(
    private readonly system: System,
    private readonly copy: string,
    private readonly store: HistoryStore,
  ) {
    this.files = system.files;
    this.path = join(copy, '.git');
    this.stamp = this.isThere ? readStamp(this.files, copy) : {};
    this.given = this.stamp.given;
  }

  get isThere(): boolean {
    return this.files.statLink(this.path)?.isDirectory() ?? false;
  }

  /** A digest of the rules that it was made under. */
  get key(): string | undefined {
    return this.stamp.key;
  }

  async holdsWork(canAskGit: boolean): Promise<boolean> {
    return this.stamp.refs !== digestOfRefs(this.files, this.path) || (await this.hasStaged(canAskGit));
  }

  /** Takes it out of the copy at one stroke, with its other work trees. Returns where, if it held someone's work. */
  async remove(canAskGit: boolean, onSaving?: (saved: string) => void): Promise<string | undefined> {
    const { files, path, copy } = this;
    if (!files.statLink(path)) return undefined;
    if (!(await this.holdsWork(canAskGit))) {
      const draft = this.clearDraft();
      files.rename(path, draft);
      return void files.removeTree(draft);
    }
    const folder = savedCommitsOf(copy);
    makeIgnoredFolder(files, folder);
    const moment = this.system
      .now()
      .toISOString()
      .replace(/\.\d+Z$|:/g, '');
    const saved = join(folder, `${moment}-${files.list(folder).length}`);
    onSaving?.(`${saved}.git`);
    for (const name of this.workTrees()) {
      const link = pathFromGit(this.text(`worktrees/${name}/gitdir`) ?? '');
      const tree = files.realPath(dirname(resolve(path, 'worktrees', name, link)));
      if (!link || !tree || tree === copy || !isInside(tree, copy) || isInside(tree, path)) continue;
      const to = join(`${saved}.trees`, relative(copy, tree));
      files.makeFolder(dirname(to));
      moveAcross(files, tree, to);
    }
    moveAcross(files, path, `${saved}.git`);
    return `${saved}.git`;
  }

  async create(history: FilteredHistory, key: string, likeness: Likeness, carried?: Carried): Promise<void> {
    const { refs, branch, format, ledger, origins = {}, snapshot } = history;
    const draft = this.clearDraft();
    try {
      this.files.addFolder(draft);
      for (const name of ['refs/heads', 'refs/tags']) this.files.makeFolder(join(draft, name));
      this.put(draft, 'config', formatSettings(format) + likeness.config);
      this.put(draft, 'info/exclude', likeness.excludes);
      this.put(draft, 'packed-refs', [...refs].map(([name, id]) => `${id} ${name}\n`).join(''));
      const tips = await this.addObjects(draft, refs.values(), []);
      const index = await this.checkOut(draft, branch, refs.get(branch), likeness);
      const given: Given = { branch, refs: Object.fromEntries(refs), tips, baseline: ledger?.baseline ?? '', index };
      Object.assign(given, { origins, snapshot, latest: refs.get(branch), gone: likeness.gone });
      this.put(draft, STAMP, stampText({ key, refs: digestOfRefs(this.files, draft), given }));
      if (carried) await this.addWork(draft, carried, tips, likeness);
      this.files.rename(draft, this.path);
    } finally {
      this.files.removeTree(draft);
    }
  }

  /** Adds the new objects, and moves each ref that nobody has worked on. Returns the branches that had to stay. */
  async extend(history: FilteredHistory, key: string, likeness: Likeness, given: Given): Promise<string[]> {
    const { files, path } = this;
    const names = unique([...Object.keys(given.refs), ...history.refs.keys()]);
    const moved = names.filter((name) => given.refs[name] !== history.refs.get(name));
    const isUnworked = this.stamp.refs === digestOfRefs(files, path);
    const next: Given = {
      ...given,
      refs: { ...given.refs },
      origins: { ...given.origins, ...history.origins },
      latest: history.refs.get(history.branch),
      gone: likeness.gone,
      snapshot: history.snapshot,
      baseline: history.ledger?.baseline ?? '',
    };
    const finish = (): void => {
      const text = stampText({ key, refs: isUnworked ? digestOfRefs(files, path) : '', given: next });
      if (text !== stampText(this.stamp)) this.put(path, STAMP, text);
    };
    if (moved.length === 0 && given.branch === history.branch) {
      finish();
      return [];
    }
    next.tips = await this.addObjects(path, history.refs.values(), given.tips);
    let packed = this.text('packed-refs')?.split(/\n(?!\^)/) ?? [];
    const packedIds = new Map(packed.map((line) => /^(\w+) ([^\n]+)/.exec(line)).map((row) => [row?.[2], row?.[1]]));
    // A run that was cut short may have moved it already.
    const isAsGiven = (name: string): boolean => {
      const id = this.text(name) ?? packedIds.get(name);
      return id === given.refs[name] || (id !== undefined && id === history.refs.get(name));
    };
    const branchIn = (folder: string): string | undefined => this.text(`${folder}HEAD`)?.replace('ref: ', '');
    const inUse = new Set(this.workTrees().map((name) => branchIn(`worktrees/${name}/`)));
    const isFree = (name: string): boolean => isAsGiven(name) && !inUse.has(name);
    const follows =
      branchIn('') === given.branch && isFree(given.branch) && isFree(history.branch) && !(await this.hasStaged(true));
    if (!follows) inUse.add(branchIn(''));

    const free = moved.filter(isFree);
    const held = moved.filter(
      (name) => !free.includes(name) && name.startsWith('refs/heads/') && history.refs.has(name),
    );
    const gone = free.filter((name) => !history.refs.has(name));
    for (const name of gone) {
      this.put(path, name, undefined);
      packed = packed.filter((line) => line.split(/[ \n]/)[1] !== name);
      delete next.refs[name];
    }
    if (gone.length > 0) this.put(path, 'packed-refs', asLines(packed).join(''));
    for (const name of [...free, ...held]) {
      const id = history.refs.get(name);
      const ref = held.includes(name) ? name.replace('heads', 'remotes/original') : name;
      if (id && this.put(path, ref, `${id}\n`) && ref === name) next.refs[name] = id;
    }
    if (follows)
      [next.branch, next.index] = [history.branch, await this.checkOut(path, history.branch, next.latest, likeness)];
    finish();
    return held.map((name) => pathFromGit(name.slice('refs/heads/'.length)));
  }

  private async addWork(root: string, work: Carried, tips: string[], likeness: Likeness): Promise<void> {
    const { refs, head, staged, stashes } = work;
    await this.addObjects(root, [staged, ...refs.values(), ...stashes.map(({ id }) => id)], tips);
    for (const [name, id] of refs) this.put(root, name, `${id}\n`);
    const log = stashes.map(({ id, rest }, at) => `${stashes[at - 1]?.id ?? '0'.repeat(id.length)} ${id} ${rest}\n`);
    if (log.length > 0) {
      this.put(root, 'logs/refs/stash', log.join(''));
      this.put(root, 'refs/stash', `${stashes.at(-1)?.id}\n`);
    }
    await this.checkOut(root, head, staged, likeness);
  }

  private text(name: string): string | undefined {
    return textAt(this.files, join(this.path, pathFromGit(name)))?.replace(/\r?\n$/, '');
  }

  private workTrees(): string[] {
    return attempt(() => this.files.list(join(this.path, 'worktrees')))?.map(({ name }) => name) ?? [];
  }

  private clearDraft(): string {
    const draft = join(this.copy, '.discover', 'git.draft');
    if (this.files.linkTarget(dirname(draft))) this.files.remove(dirname(draft));
    this.files.makeFolder(dirname(draft));
    this.files.removeTree(draft);
    return draft;
  }

  /** Writes text, copies a file or deletes one, through no link. Returns false if something else is in the way. */
  private put(root: string, name: string, content: string | { from: string } | undefined): boolean {
    const { files } = this;
    let at = root;
    for (const part of pathFromGit(name).split('/')) {
      if (!files.statLink(at)) files.addFolder(at);
      else if (!files.statLink(at)?.isDirectory()) return false;
      at = join(at, part);
    }
    if (files.statLink(at)?.isDirectory() && !attempt(() => files.removeFolder(at) ?? true)) return false;
    const draft = join(root, 'discover-draft');
    files.removeTree(content === undefined ? at : draft);
    if (content === undefined) return true;
    if (typeof content === 'string') files.create(draft, Buffer.from(content, 'latin1'));
    else files.clone(content.from, draft);
    files.rename(draft, at);
    return true;
  }

  /** Returns all the tips that the folder then holds. */
  private async addObjects(root: string, wantedTips: Iterable<string>, had: string[]): Promise<string[]> {
    const { files, store } = this;
    const tips = unique([...had, ...wantedTips]);
    if (tips.length === had.length) return tips;
    const outbox = join(store.gitFolder, 'outbox');
    files.removeTree(outbox);
    files.addFolder(outbox);
    // The store has forgotten the tips of a history that was since rewritten.
    const known = [
      ...(had.length > 0 ? await store.git(['cat-file', '--batch-check'], asLines(had)) : '').matchAll(
        /^\w+(?= (commit|tag) )/gm,
      ),
    ];
    const wanted = asLines([...tips.slice(had.length), ...known.map(([id]) => `^${id}`)]);
    // Deltas that exist are reused. Looking for more would take longer than all the rest.
    const flags = [
      '--revs',
      '--quiet',
      '--delta-base-offset',
      '--no-use-bitmap-index',
      '--window=0',
      '--compression=1',
    ];
    for (const id of present((await store.git(['pack-objects', ...flags, 'outbox/pack'], wanted)).split('\n'))) {
      // Later packs build on this one, so `git gc` must not thin it out.
      const isIn =
        this.put(root, `objects/pack/pack-${id}.keep`, '') &&
        ['pack', 'idx'].every((kind) =>
          this.put(root, `objects/pack/pack-${id}.${kind}`, { from: join(outbox, `pack-${id}.${kind}`) }),
        );
      if (!isIn)
        throw Object.assign(new Error(`${join(root, 'objects', 'pack')} is not a folder`), { code: 'ENOTDIR' });
    }
    files.removeTree(outbox);
    return tips;
  }

  private async checkOut(
    root: string,
    head: string,
    commit: string | undefined,
    { passedOver }: Likeness,
  ): Promise<Given['index']> {
    const from = join(this.store.gitFolder, 'index');
    this.files.removeTree(from);
    await this.store.git(['read-tree', commit ?? '--empty']);
    if (passedOver.length > 0) {
      const tracked = new Set((await this.store.git(['ls-files', '-z'])).split('\0'));
      const paths = passedOver.filter((path) => tracked.has(path)).map((path) => `${path}\0`);
      await this.store.git(['--work-tree=.', 'update-index', '--skip-worktree', '-z', '--stdin'], [paths.join('')]);
    }
    this.put(root, 'index', { from });
    this.put(root, 'HEAD', isId(head) ? `${head}\n` : `ref: ${head}\n`);
    return [digest(textAt(this.files, from) ?? ''), digest(await this.store.git(['ls-files', '-sz']))];
  }

  /** Even `git status` rewrites the index, so its entries are compared. In doubt, there is staged work. */
  private async hasStaged(canAskGit: boolean): Promise<boolean> {
    const { files, store, given } = this;
    const index = textAt(files, join(this.path, 'index'));
    if (!given || index === undefined || digest(index) === given.index[0]) return false;
    if (!canAskGit) return true;
    this.put(store.gitFolder, 'index', index);
    return digest(await store.git(['ls-files', '-sz']).catch(() => null)) !== given.index[1];
  }
}

// Reads what was done with git in a copy. Git sees its objects from an empty repository of ours, and nothing else of it.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { pathFromGit } from '../../survey/git/changes.ts';
import { cacheFolder } from '../../system/cache-folder.ts';
import { attempt } from '../../system/files.ts';
import { GitError, gitText, type StreamOptions, streamGit } from '../../system/git.ts';
import type { System } from '../../system/system.ts';
import { present } from '../../text/lists.ts';
import { type Given, isRefName, readStamp } from './given.ts';
import type { Entry } from './ledger.ts';
import { asLines, changesBy, type GitReader } from './original.ts';
import { textAt } from './store.ts';

export const isId = (text: string): boolean => /^[0-9a-f]{40,64}$/.test(text);

/** What a repository's config must say of its object format. */
export function formatSettings(format: string): string {
  const extensions = format === 'sha1' ? '' : `[extensions]\n\tobjectformat = ${format}\n`;
  return `[core]\n\trepositoryformatversion = ${extensions ? 1 : 0}\n${extensions}`;
}

export class Work implements GitReader {
  readonly prefix = '';

  private constructor(
    private readonly system: System,
    private readonly gitFolder: string,
    private readonly scratch: string,
    readonly given: Given,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** Rejects with a `GitError` unless the repository is one that we made, and holds all that it needs. */
  static async read<T>(
    system: System,
    copy: string,
    signal: AbortSignal | undefined,
    use: (work: Work) => Promise<T>,
    /** For a repository whose stamp does not say what it was given. */
    assumed?: Given,
  ): Promise<T> {
    const { files } = system;
    const gitFolder = join(copy, '.git');
    const given = files.statLink(gitFolder)?.isDirectory() ? (readStamp(files, copy).given ?? assumed) : undefined;
    if (!given) throw new GitError('the copy has no repository that discover made');
    const scratch = join(cacheFolder(system), 'scratch', randomUUID());
    const work = new Work(system, gitFolder, scratch, given, signal);
    if (work.filesBeneath('objects').includes('objects/info/alternates'))
      throw new GitError("the copy's repository borrows objects from elsewhere");
    try {
      for (const name of ['refs', 'objects/info']) files.makeFolder(join(scratch, name));
      files.setMode(scratch, 0o700);
      files.createQuickly(join(scratch, 'HEAD'), 'ref: refs/heads/main\n');
      const anyId = given.tips[0] ?? work.refs().get('HEAD');
      files.createQuickly(join(scratch, 'config'), formatSettings(anyId?.length === 64 ? 'sha256' : 'sha1'));
      files.createQuickly(join(scratch, 'objects/info/alternates'), `${join(gitFolder, 'objects')}\n`);
      return await use(work);
    } finally {
      files.removeTree(scratch);
    }
  }

  stream(args: string[], input?: StreamOptions['input']): AsyncGenerator<string> {
    return streamGit(...this.call(args, input));
  }

  text(args: string[], input?: StreamOptions['input']): Promise<string> {
    return gitText(...this.call(args, input));
  }

  /** What `HEAD` says: the name of a branch, or an id. */
  get head(): string {
    return this.line('HEAD').replace('ref: ', '');
  }

  /** The id of each ref, and of `HEAD` under that name. */
  refs(): Map<string, string> {
    const packed = [...this.line('packed-refs').matchAll(/^(\w+) (.+)$/gm)].map(([, id = '', name = '']) => [name, id]);
    const loose = this.filesBeneath('refs').map((name) => [Buffer.from(name).toString('latin1'), '']);
    const refs = new Map<string, string>();
    for (const [name = '', packedId] of [...packed, ...loose]) {
      const id = packedId || this.line(name);
      if (isRefName(name) && isId(id)) refs.set(name, id);
    }
    const head = refs.get(this.head) ?? this.head;
    return isId(head) ? refs.set('HEAD', head) : refs;
  }

  isLoose(id: string): boolean {
    return Boolean(this.system.files.statLink(join(this.gitFolder, 'objects', id.slice(0, 2), id.slice(2))));
  }

  /** Oldest first. The rest of a line says who made the stash, when and why. */
  stashes(): { id: string; rest: string }[] {
    const lines = this.line('logs/refs/stash').matchAll(/^\w+ ([0-9a-f]{40,64}) (.*)$/gm);
    return [...lines].map(([, id = '', rest = '']) => ({ id, rest }));
  }

  /** A commit on top of `head` with what is staged. It is written to our own repository. */
  async staged(head: string): Promise<string> {
    const index = textAt(this.system.files, join(this.gitFolder, 'index'));
    if (index === undefined) return head;
    this.system.files.create(join(this.scratch, 'index'), Buffer.from(index, 'latin1'));
    const who = '<> 0 +0000';
    const text = `tree ${await this.text(['write-tree'])}parent ${head}\nauthor  ${who}\ncommitter  ${who}\n\n`;
    return (await this.text(['hash-object', '-tcommit', '-w', '--literally', '--stdin'], [text])).trim();
  }

  /** The commits that these reach and that we did not give, each with its parents, which come first. */
  async commitsTo(tips: string[]): Promise<string[][]> {
    const wanted = asLines([...tips, ...this.given.tips.map((id) => `^${id}`)]);
    const listed = await this.text(['rev-list', '--parents', '--topo-order', '--reverse', '--stdin'], wanted);
    return present(listed.split('\n')).map((line) => line.split(' '));
  }

  /** The same, with what each changed. */
  async entriesTo(tips: string[]): Promise<Entry[]> {
    const commits = await this.commitsTo(tips);
    const pairs = commits.map((ids) => ids.slice(0, 2).join(' '));
    const changes = await changesBy(this, ['diff-tree', '--root', '--stdin'], false, pairs);
    return commits.map(([id = '', ...parents]) => [id, parents, changes.get(id) ?? []]);
  }

  private line(name: string): string {
    return textAt(this.system.files, join(this.gitFolder, pathFromGit(name)))?.replace(/\r?\n$/, '') ?? '';
  }

  private filesBeneath(name: string): string[] {
    const { files } = this.system;
    const path = join(this.gitFolder, name);
    const refuse = (link: string): never => {
      throw new GitError(`.git/${link} in the copy is a link`);
    };
    if (files.linkTarget(path)) refuse(name);
    return (attempt(() => files.list(path)) ?? []).flatMap((entry) => {
      const inner = `${name}/${entry.name}`;
      return entry.isDirectory() ? this.filesBeneath(inner) : entry.isFile() ? inner : refuse(inner);
    });
  }

  private call(args: string[], input: StreamOptions['input']): Parameters<typeof streamGit> {
    const flags = ['--git-dir=.', '-c', 'core.bare=true', '-c', 'core.commitGraph=false'];
    return [this.system, this.scratch, [...flags, ...args], { signal: this.signal, input }];
  }
}

/** How many commits were made in the copy, on what is checked out there. */
export async function workCommitsOf(system: System, copy: { path: string }, signal?: AbortSignal): Promise<number> {
  const count = async (work: Work): Promise<number> =>
    (await work.commitsTo(present([work.refs().get('HEAD')]))).length;
  return Work.read(system, copy.path, signal, count).catch(unlessGitFailed(0));
}

/** For `catch`: a failure of git gives this value, and any other goes on. */
export function unlessGitFailed<T>(value: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof GitError) return value;
    throw error;
  };
}

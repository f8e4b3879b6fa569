// What became of files, read from git's objects and index alone.
import { findWorkTree } from '../../file-index/repository.ts';
import { gitText, runGit, type StreamOptions, streamGit } from '../../system/git.ts';
import { nameFromBytes } from '../../system/odd-names.ts';
import type { System } from '../../system/system.ts';
import type { Target } from '../../target/target.ts';
import { nameOf, parentOf } from '../../text/paths.ts';

export interface GitChange {
  /** Empty for what is only staged. */
  commit: string;
  /** Git's letter: `R` for a rename, `A` for a new file, `D` for a deleted one. */
  status: string;
  /** From the top of the repository. The two differ only in a rename. */
  from: string;
  to: string;
  /** The content before and after. */
  blobs: string[];
}

export const FINDING_RENAMES = ['-M', '-l10000'];
const RAW = ['--raw', '-z', '--no-abbrev', '--no-ext-diff', '--no-textconv', '--no-relative', '--no-color'];

export function pathFromGit(bytes: string): string {
  return /[\x80-\xff]/.test(bytes) ? nameFromBytes(Buffer.from(bytes, 'latin1')) : bytes;
}

/** The pairs of folders whose renaming would explain a file's, innermost first. */
export function folderMoves({ from, to }: Pick<GitChange, 'from' | 'to'>): [string, string][] {
  const moves: [string, string][] = [];
  let [old, now] = [from, to];
  do {
    [old, now] = [parentOf(old), parentOf(now)];
    if (old !== '' && now !== '' && old !== now) moves.push([old, now]);
  } while (old !== '' && nameOf(old) === nameOf(now));
  return moves;
}

/** A repository, shown to git without its work tree: to compare two blobs, git would read a file there instead. */
export class Repository {
  private constructor(
    private readonly system: System,
    private readonly folder: string,
    /** Leads from the top of the repository to the target. */
    readonly prefix: string,
    private readonly signal: AbortSignal | undefined,
  ) {}

  /** Undefined without git, or outside a repository that it accepts. */
  static async open(system: System, { location }: Target, signal?: AbortSignal): Promise<Repository | undefined> {
    if (!findWorkTree(system.files, location)) return undefined;
    const { outcome, stdout } = await runGit(
      system,
      location,
      ['rev-parse', '--absolute-git-dir', '--show-prefix'],
      signal,
    );
    const [folder = '', prefix = ''] = stdout.split('\n');
    return outcome === 'ok' ? new Repository(system, folder, prefix, signal) : undefined;
  }

  stream(args: string[], input?: StreamOptions['input']): AsyncGenerator<string> {
    return streamGit(...this.call(args, input));
  }

  text(args: string[], input?: StreamOptions['input']): Promise<string> {
    return gitText(...this.call(args, input));
  }

  /** The id of each revision, such as `HEAD` or `HEAD:src/`, or undefined where there is no such thing. */
  async resolve(revisions: string[]): Promise<(string | undefined)[]> {
    const lines = revisions.map((name) => `${Buffer.from(name.replace(/[\r\n]/g, '?')).toString('latin1')}\n`);
    const answers = (await this.text(['cat-file', '--batch-check=%(objectname)'], lines)).split('\n');
    return revisions.map((_, index) => /^[0-9a-f]+$/.exec(answers[index] ?? '')?.[0]);
  }

  /** Undefined for a path outside the target. */
  inTarget(path: string): string | undefined {
    return path.startsWith(this.prefix) ? path.slice(this.prefix.length) : undefined;
  }

  /** What the commits changed, a merge against its first parent. `revisions` are read as `git log` reads them. */
  committed(revisions: string[], flags: string[]): AsyncGenerator<GitChange> {
    const log = ['log', '--format=%H', '--root', '--diff-merges=first-parent', ...RAW, ...flags, '--stdin'];
    return changesIn(this.stream(log, [`${revisions.join('\n')}\n`]));
  }

  staged(since: string, flags: string[]): AsyncGenerator<GitChange> {
    return changesIn(this.stream(['diff-index', '--cached', ...RAW, ...flags, since, '--']));
  }

  private call(args: string[], input: StreamOptions['input']): Parameters<typeof streamGit> {
    const flags = ['--git-dir=.', '--work-tree=.', '--no-replace-objects', '--literal-pathspecs'];
    return [this.system, this.folder, [...flags, ...args], { signal: this.signal, input }];
  }
}

async function* changesIn(output: AsyncIterable<string>): AsyncGenerator<GitChange> {
  let [rest, commit] = ['', ''];
  let record: string[] = [];
  for await (const piece of output) {
    const fields = (rest + piece).split('\0');
    rest = fields.pop() ?? '';
    for (const field of fields) {
      if (record.length > 0) record.push(pathFromGit(field));
      else if (/^\n?:/.test(field)) record = field.split(' ');
      else commit = field.trim();
      const [, , before = '', after = '', [status = ''] = '', from, renamed] = record;
      const to = status === 'R' ? renamed : from;
      if (from === undefined || to === undefined) continue;
      yield { commit, status, from, to, blobs: [before, after] };
      record = [];
    }
  }
}

// Reads the original's refs, index and objects. Text here has a character for each byte, paths included.
import { pathFromGit, type Repository } from '../../survey/git/changes.ts';
import { unique } from '../../text/lists.ts';

export type GitReader = Pick<Repository, 'text' | 'stream' | 'prefix'>;

export interface Tips {
  /** The commit of each branch and tag. */
  refs: Map<string, string>;
  /** The object of each annotated tag. */
  tags: Map<string, string>;
  branch: string;
  head: string | undefined;
}

export interface Version {
  /** From the target. A submodule's ends in a slash. */
  path: string;
  blob: string;
}

/** The letter is git's. A blob is empty where there is no file, and the mode is that of the new version. */
export type Change = [letter: string, from: string, before: string, to: string, after: string, mode: string];

export const SUBMODULE = '160000';
const DETACHED = 'refs/heads/detached-head';
const LISTED_VERSION = /(\d+) (?:blob |commit )?(\w+)(?: \d)?\t([^\0]*)\0/g;
const RAW = ['-r', '--raw', '-z', '--no-abbrev', '--no-ext-diff', '--no-textconv', '--ignore-submodules=none'];

export const asLines = (lines: readonly string[]): string[] => [lines.map((line) => `${line}\n`).join('')];

export const asGitText = (text: string): string => Buffer.from(text).toString('latin1');

/** Each ends in a slash. */
export const foldersAbove = (path: string): string[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));

export async function tipsOf(repository: Repository): Promise<Tips> {
  const format = '--format=%(HEAD)%(objectname) %(refname)';
  const listed = await repository.text(['for-each-ref', format, 'refs/heads', 'refs/tags']);
  const rows = [...listed.matchAll(/^([* ])(\w+) (.+)$/gm)];
  const [head, ...commits] = await repository.resolve(['HEAD', ...rows.map(([, , id]) => `${id}^{commit}`)]);
  const tips: Tips = { refs: new Map(), tags: new Map(), branch: DETACHED, head };
  for (const [index, [, mark, id = '', name = '']] of rows.entries()) {
    const commit = commits[index];
    if (!commit) continue;
    tips.refs.set(name, commit);
    if (id !== commit && name.startsWith('refs/tags/')) tips.tags.set(name, id);
    if (mark === '*') tips.branch = name;
  }
  if (head) tips.refs.set(tips.branch, head);
  return tips;
}

const pathOf = (path: string, mode: string): string => (mode === SUBMODULE ? `${path}/` : path);

/** What the index holds of the target, or else a commit. */
export async function versionsIn(repository: GitReader, commit?: string): Promise<(Version & { mode: string })[]> {
  const listed = await repository.text(commit ? ['ls-tree', '-rz', '--full-tree', commit] : ['ls-files', '-sz']);
  const prefix = asGitText(repository.prefix);
  const versions: (Version & { mode: string })[] = [];
  for (const [, mode = '', blob = '', path = ''] of listed.matchAll(LISTED_VERSION))
    if (path.startsWith(prefix)) versions.push({ path: pathOf(path.slice(prefix.length), mode), blob, mode });
  return versions;
}

/** By commit, or under the empty name for the index. A partial clone lacks the content by which a move is told. */
export async function changesBy(
  repository: GitReader,
  command: string[],
  isPartial: boolean,
  lines?: string[],
): Promise<Map<string, Change[]>> {
  // A move that leaves a stub behind is a copy to git.
  const moves = isPartial ? ['--no-renames'] : ['-C', '-l2000'];
  const scope = repository.prefix ? [`--relative=${repository.prefix}`] : [];
  const args = [...command.slice(0, 1), ...RAW, ...moves, ...scope, ...command.slice(1)];
  const fields = (await repository.text(args, lines && asLines(lines))).split('\0');
  const blobOf = (id: string): string => (/^0+$/.test(id) ? '' : id);
  let changes: Change[] = [];
  const found = new Map([['', changes]]);
  for (let at = 0; at < fields.length - 1; at++) {
    const field = fields[at] ?? '';
    if (!field.startsWith(':')) {
      changes = [];
      found.set(field, changes);
      continue;
    }
    const [oldMode = '', mode = '', before = '', after = '', [letter = ''] = ''] = field.slice(1).split(' ');
    const from = fields[++at] ?? '';
    const to = letter === 'R' || letter === 'C' ? (fields[++at] ?? '') : from;
    changes.push([letter, pathOf(from, oldMode), blobOf(before), pathOf(to, mode), blobOf(after), mode]);
  }
  return found;
}

export async function sizesOf(repository: GitReader, blobs: string[]): Promise<Map<string, number>> {
  if (blobs.length === 0) return new Map();
  const listed = await repository.text(['cat-file', '--batch-check', '--buffer'], asLines(unique(blobs)));
  return new Map([...listed.matchAll(/^(\w+) blob (\d+)$/gm)].map(([, id = '', size]) => [id, Number(size)]));
}

/** The content of each object, in the order asked. One that is missing is empty. */
export async function* contentsOf(repository: GitReader, ids: string[]): AsyncGenerator<Buffer> {
  if (ids.length === 0) return;
  let heading = '';
  let content: Buffer | undefined;
  let filled = 0;
  for await (const piece of repository.stream(['cat-file', '--batch', '--buffer'], asLines(ids))) {
    for (let at = 0; at < piece.length; ) {
      if (content) {
        const written = content.write(piece.slice(at, at + content.length - filled), filled, 'latin1');
        [at, filled] = [at + written, filled + written];
        if (filled < content.length) break;
        yield content.subarray(0, -1);
        content = undefined;
        continue;
      }
      const end = piece.indexOf('\n', at);
      heading += piece.slice(at, end < 0 ? undefined : end);
      if (end < 0) break;
      const size = heading.split(' ')[2];
      if (size === undefined) yield Buffer.alloc(0);
      else content = Buffer.allocUnsafe(Number(size) + 1);
      [at, filled, heading] = [end + 1, 0, ''];
    }
  }
}

export async function contentsById(repository: GitReader, ids: string[]): Promise<Map<string, Buffer>> {
  const [wanted, contents] = [unique(ids), new Map<string, Buffer>()];
  for await (const content of contentsOf(repository, wanted)) contents.set(wanted[contents.size] ?? '', content);
  return contents;
}

/** Asks once about each path, as git spells it. */
export function byGitPath(test: (path: string) => boolean): (bytes: string) => boolean {
  const answers = new Map<string, boolean>();
  return (bytes) => {
    const known = answers.get(bytes);
    if (known !== undefined) return known;
    const answer = test(pathFromGit(bytes));
    answers.set(bytes, answer);
    return answer;
  };
}

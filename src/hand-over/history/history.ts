import { createHash } from 'node:crypto';
import { dirname, join } from 'node:path';
import { pathFromGit, Repository } from '../../survey/git/changes.ts';
import { attempt, type Files } from '../../system/files.ts';
import { GitError, gitText, type StreamOptions } from '../../system/git.ts';
import { makeIgnoredFolder } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import type { Target } from '../../target/target.ts';
import { unique } from '../../text/lists.ts';
import { counted } from '../../text/wording.ts';
import { versionTest } from './filter.ts';
import { rewritten } from './stream.ts';

export interface HistoryRequest {
  target: Target;
  /** The copy's folder. */
  copy: string;
  /** Is asked about files of any commit, so it must also answer for the folders above them. */
  isLeftOut(pathFromTarget: string): boolean;
  /** Changes whenever `isLeftOut` would. */
  key: string;
  isOn: boolean;
  signal?: AbortSignal;
  onProgress?(line: string): void;
}

interface Tips {
  /** The commit of each branch and tag. */
  refs: Map<string, string>;
  branch: string;
  hasHead: boolean;
}

/** Two lines: a digest of what the history was made from, and one of the refs that it was given. */
const STAMP = 'discover-stamp';
const DETACHED = 'refs/heads/detached-head';

function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

function textAt(files: Files, path: string): string | undefined {
  return attempt(() => files.readWhole(path, 2 ** 28))?.toString();
}

/** Changes with any commit, stash, branch or tag. It is read without git, which would obey the copy's config. */
function digestOfRefs(files: Files, gitFolder: string): string {
  const contentOf = (path: string): unknown => {
    const names = files.linkTarget(path) ? undefined : attempt(() => files.list(path))?.map(({ name }) => name);
    const entries = names?.sort().map((name) => [name, contentOf(join(path, name))]) ?? textAt(files, path);
    // An agent's sandbox leaves empty files and folders where it mounted something.
    return entries?.length ? entries : undefined;
  };
  return digest(['HEAD', 'packed-refs', 'refs', 'logs', 'worktrees'].map((name) => contentOf(join(gitFolder, name))));
}

async function tipsOf(repository: Repository): Promise<Tips> {
  const listed = await repository.text([
    'for-each-ref',
    '--format=%(HEAD)%(objectname) %(refname)',
    'refs/heads',
    'refs/tags',
  ]);
  const rows = [...listed.matchAll(/^([* ])(\w+) (.+)$/gm)];
  const [head, ...commits] = await repository.resolve(['HEAD', ...rows.map(([, , id]) => `${id}^{commit}`)]);
  const refs = new Map<string, string>();
  for (const [index, commit] of commits.entries()) if (commit) refs.set(rows[index]?.[3] ?? '', commit);
  const branch = rows.find(([, mark]) => mark === '*')?.[3] ?? DETACHED;
  if (head) refs.set(branch, head);
  return { refs, branch, hasHead: head !== undefined };
}

/** Makes a git folder at `draft`. Returns its notices, or undefined when no commit is left. */
async function build(
  system: System,
  repository: Repository,
  { refs, branch, hasHead }: Tips,
  draft: string,
  request: HistoryRequest,
): Promise<string[] | undefined> {
  const { files } = system;
  const { target, isLeftOut, signal, onProgress } = request;
  const git = (args: string[], input?: StreamOptions['input']): Promise<string> =>
    gitText(system, draft, ['--git-dir=.', ...args], { signal, input });
  const exists = (path: string): boolean =>
    Boolean(files.stat(target.location + path) ?? files.linkTarget(target.location + path));

  onProgress?.('Reading the git history');
  const tips = unique([...refs.values()]);
  const settings = await repository.text(['config', '--list']);
  const isPartial = /^(extensions\.partialclone=|remote\..*\.promisor=true)/m.test(settings);
  const isKept = await versionTest(repository, { tips, hasHead, isLeftOut, exists }, isPartial);
  const place = await repository.text([
    'rev-parse',
    '--show-object-format',
    '--path-format=absolute',
    '--git-path',
    'objects',
  ]);
  const [format, objects] = pathFromGit(place).split('\n');

  files.makeFolder(draft);
  await git(['-c', 'init.defaultRefFormat=files', 'init', '--bare', '--template=', `--object-format=${format}`]);
  // The original's objects are borrowed, until those that the new commits reach are packed.
  const alternates = join(draft, 'objects', 'info', 'alternates');
  files.create(alternates, `${objects}\n`);
  const exported = repository.stream(
    ['fast-export', '--no-data', '--show-original-ids', '--reencode=no', '--stdin'],
    [`${tips.join('\n')}\n`],
  );
  const onCommit = (count: number): void => {
    if (count % 500 === 0) onProgress?.(`Rewriting the git history: ${counted(count, 'commit')}`);
  };
  await git(
    ['-c', 'core.ignoreCase=false', 'fast-import', '--quiet', '--done', '--date-format=raw-permissive'],
    rewritten(exported, { isKept, prefix: repository.prefix, refs, onCommit }),
  );
  const kept = (await git(['for-each-ref', '--format=%(refname)'])).split('\n').filter(Boolean);
  if (kept.length === 0) return undefined;

  onProgress?.('Packing the git history');
  // Not `repack`, which would also copy every pack that a partial clone has fetched.
  for (const name of ['pack', 'info']) files.makeFolder(join(draft, 'reached', name));
  await git(['pack-objects', '--all', '--quiet', '--delta-base-offset', '--no-use-bitmap-index', 'reached/pack/pack']);
  files.removeTree(join(draft, 'objects'));
  files.rename(join(draft, 'reached'), join(draft, 'objects'));
  await git(['pack-refs', '--all']);
  files.remove(join(draft, 'HEAD'));
  files.create(join(draft, 'HEAD'), Buffer.from(`ref: ${branch}\n`, 'latin1'));
  if (kept.includes(branch)) await git(['read-tree', 'HEAD']);
  await git(['config', 'core.bare', 'false']);
  files.makeFolder(join(draft, 'info'));
  files.create(join(draft, 'info', 'exclude'), '/.discover/\n');
  return isPartial
    ? ["The target is a partial clone, so the copy's history has only the present version of each file."]
    : [];
}

/** Moves a git folder that holds someone's work out of the copy. */
function setAside({ files, now }: System, copy: string): string {
  const folder = savedCommitsOf(copy);
  makeIgnoredFolder(files, folder);
  const stamp = now()
    .toISOString()
    .replace(/\.\d+Z$|:/g, '');
  const saved = join(folder, `${stamp}-${files.list(folder).length}.git`);
  files.rename(join(copy, '.git'), saved);
  return `Commits or branches were made in the copy, whose history has now been replaced. They are saved in ${saved}`;
}

/** Gives the copy a git history without what is left out, or none. Returns what to tell the user. */
export async function writeHistory(system: System, request: HistoryRequest): Promise<string[]> {
  const { files } = system;
  const { target, copy, key, isOn, signal } = request;
  const [gitFolder, draft] = [join(copy, '.git'), join(copy, '.discover', 'git.draft')];
  const notices: string[] = [];
  const [builtFrom, builtRefs] = textAt(files, join(gitFolder, STAMP))?.split('\n') ?? [];
  const unlessGitFails = (error: unknown): undefined => {
    if (!(error instanceof GitError)) throw error;
    notices.push(`The copy has no git history, as git could not make one: ${error.message}`);
  };

  const repository = isOn && !target.onlyFile ? await Repository.open(system, target, signal) : undefined;
  const tips = repository && (await tipsOf(repository).catch(unlessGitFails));
  signal?.throwIfAborted();
  const source = tips && digest([key, tips.branch, [...tips.refs]]);
  if (source && source === builtFrom) return [];

  if (files.linkTarget(dirname(draft))) files.remove(dirname(draft));
  files.makeFolder(dirname(draft));
  files.removeTree(draft);
  // The old history goes first and at one stroke, since it may hold what is off-limits by now.
  if (files.stat(gitFolder) ?? files.linkTarget(gitFolder)) {
    if (builtRefs === digestOfRefs(files, gitFolder)) files.rename(gitFolder, draft);
    else notices.push(setAside(system, copy));
    files.removeTree(draft);
  }
  if (!repository || !tips?.refs.size) return notices;
  try {
    const remarks = await build(system, repository, tips, draft, request).catch(unlessGitFails);
    if (!remarks) return notices;
    files.create(join(draft, STAMP), `${source}\n${digestOfRefs(files, draft)}\n`);
    files.rename(draft, gitFolder);
    return [...notices, ...remarks];
  } finally {
    files.removeTree(draft);
  }
}

export function savedCommitsOf(copy: string): string {
  return `${copy}.commits`;
}

// Replays a copy's commits on the real history. Only objects and one new ref are written, so no hook or filter runs.
import { pathFromGit, Repository } from '../../survey/git/changes.ts';
import { ArgumentError, UserError } from '../../system/errors.ts';
import { GitError } from '../../system/git.ts';
import type { System } from '../../system/system.ts';
import type { Target } from '../../target/target.ts';
import { present, unique } from '../../text/lists.ts';
import { data, IMPORT, inlineFile, parts, person, quoted } from './import-text.ts';
import { asGitText, contentsById, foldersAbove, SUBMODULE, versionsIn } from './original.ts';
import { settingsIn } from './settings.ts';
import { HistoryStore } from './store.ts';
import { unlessGitFailed, Work } from './work.ts';

/** The mode is git's: `100644`, `100755`, or `120000` for a link, whose bytes are what it says. */
export interface BranchFile {
  bytes: Buffer;
  mode: string;
}

/** Paths are from the top of the copy. */
export interface Replay {
  target: Target;
  /** The copy's folder. */
  copy: string;
  /** The folder of the filtered history, for a copy that an earlier release made. */
  store?: string | undefined;
  name: string;
  /** The paths that differ from what the copy started from, committed or not. */
  changed: string[];
  /** The file as it is in the copy now. */
  read(path: string): BranchFile | undefined;
  /** Whether this version, or the deletion, may go on the branch. */
  admits(path: string, file: BranchFile | undefined): boolean;
  /** Turns each mask back into its secret, or throws. `earlier` are versions in the real history that may hold them. */
  restore(path: string, bytes: Buffer, earlier: Buffer[]): Buffer;
  /** For the commit of what was not committed. */
  message: string;
  signal?: AbortSignal | undefined;
}

export interface Replayed {
  commits: number;
  /** What the branch changes. */
  paths: string[];
  /** What it cannot hold, as it lies in a submodule, or in the way of a file that the copy never had. */
  leftOut: string[];
}

/** A commit to be. An undefined file is deleted. */
interface Step {
  heading: string;
  isEmpty: boolean;
  files: Map<string, BranchFile | undefined>;
}

const LINK = '120000';
const WITHOUT_BRANCH = 'Apply without a branch, which writes the changes to your files.';
const headingOf = (people: string, message: string): string => people + data(message);

async function refNamed(repository: Repository, name: string): Promise<string> {
  const ref = `refs/heads/${name}`;
  const isValid = await repository.text(['check-ref-format', ref]).then(() => true, unlessGitFailed(false));
  if (!isValid || /^(-|HEAD$|@$)/.test(name))
    throw new ArgumentError(`Git does not take "${name}" as the name of a branch. Choose one such as fix-login.`);
  const taken = pathFromGit(await repository.text(['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads']));
  const clash = present(taken.split('\n')).find(
    (one) => `${name}/`.startsWith(`${one}/`) || one.startsWith(`${name}/`),
  );
  if (clash) throw new UserError(`The branch ${clash} already exists. Choose another name, or delete that branch.`);
  return asGitText(ref);
}

async function committedSteps(work: Work, head: string): Promise<{ fork: string; steps: Step[]; sources: string[] }> {
  const entries = await work.entriesTo([head]);
  if (entries.some(([, parents]) => parents.length > 1))
    throw new UserError(
      `The copy's commits include a merge, which cannot be replayed. Rebase them there, or apply without a branch.`,
    );
  const changes = entries.flatMap(([, , own]) => own);
  const blobs = changes.map(([, , , , after, mode]) => mode !== SUBMODULE && after);
  const contents = await contentsById(work, present([...entries.map(([id]) => id), ...blobs]));
  const steps = entries.map(([id, , own]): Step => {
    const [heading, message] = parts(contents.get(id) ?? Buffer.alloc(0));
    const files: Step['files'] = new Map();
    for (const [letter, from, before] of own) if (before && letter !== 'C') files.set(from, undefined);
    for (const [, , , to, after, mode] of own)
      if (after) files.set(to, { bytes: contents.get(after) ?? Buffer.alloc(0), mode });
    const encoding = /^encoding .+/m.exec(heading)?.[0].concat('\n') ?? '';
    const people = person('author', heading) + person('committer', heading) + encoding;
    // A message is no place for a secret, and the original none for a mask.
    const words = message.replace(/MASKED_[\da-f]{12}/g, '[secret]');
    return { heading: headingOf(people, words), isEmpty: own.length === 0, files };
  });
  const sources = changes.map(([, from]) => from);
  return { fork: entries[0] ? (entries[0][1][0] ?? '') : head, steps, sources };
}

/** What `git add` would store of the copy's files, where that differs from its last commit. */
async function uncommitted(
  repository: Repository,
  work: Work,
  head: string,
  paths: string[],
  { read, admits }: Replay,
): Promise<Step['files']> {
  const prefix = asGitText(repository.prefix);
  const settings = await settingsIn(repository);
  const last = new Map((await versionsIn(work, head)).map((version) => [version.path, version]));
  const contents = await contentsById(work, present(paths.map((path) => last.get(path)?.blob)));
  const asked = paths.map((path) => `${prefix}${path}\0`).join('');
  const listed = await repository.text(['check-attr', '--cached', '-z', '--stdin', 'text', 'eol', 'filter'], [asked]);
  const attributes = new Map(
    [...listed.matchAll(/([^\0]*)\0(\w+)\0([^\0]*)\0/g)].flatMap(([, path = '', name, value]) =>
      value === 'unspecified' ? [] : [[`${name} ${path.slice(prefix.length)}`, value]],
    ),
  );
  const files: Step['files'] = new Map();
  for (const path of paths) {
    const [known, found] = [last.get(path), read(pathFromGit(path))];
    const before = contents.get(known?.blob ?? '');
    if (!found) {
      if (known) files.set(path, undefined);
      continue;
    }
    let { bytes, mode } = found;
    if (mode !== LINK) {
      const filter = attributes.get(`filter ${path}`);
      const isFiltered = ['clean', 'process'].some((job) => settings.has(`filter.${filter}.${job}`));
      if (isFiltered && admits(pathFromGit(path), found))
        throw new UserError(
          `Git stores ${pathFromGit(path)} through the filter "${filter}", which discover does not run. ${WITHOUT_BRANCH}`,
        );
      const text = attributes.get(`text ${path}`) ?? (attributes.has(`eol ${path}`) ? 'set' : undefined);
      const isAuto = text ? text === 'auto' : /^(true|yes|on|1|input)$/i.test(settings.get('core.autocrlf') ?? '');
      if (text === 'set' || (isAuto && !bytes.includes(0) && !before?.includes('\r\n')))
        bytes = Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
      if (/^(false|no|off|0)$/i.test(settings.get('core.filemode') ?? ''))
        mode = known?.mode === '100755' ? known.mode : '100644';
    }
    if (mode !== known?.mode || !before?.equals(bytes)) files.set(path, { bytes, mode });
  }
  return files;
}

async function replayWork(system: System, repository: Repository, work: Work, replay: Replay): Promise<Replayed> {
  const ref = await refNamed(repository, replay.name);
  const head = work.refs().get('HEAD');
  if (!head) throw new GitError('no commit is checked out in the copy');
  const { fork, steps, sources } = await committedSteps(work, head);
  const origin =
    work.given.origins?.[fork] ?? (replay.store && new HistoryStore(system, replay.store).originalOf(fork));
  const [base] = origin ? await repository.resolve([`${origin}^{commit}`]) : [];
  if (!base) throw new GitError("the copy's commits start from none that the original has");

  const touched = unique([...steps.flatMap(({ files }) => [...files.keys()]), ...replay.changed.map(asGitText)]);
  const paths = touched.filter((path) => !path.endsWith('/'));
  const files = await uncommitted(repository, work, head, paths, replay);
  const unnamed = `discover <> ${Math.floor(system.now().getTime() / 1000)} +0000`;
  const user = await repository.text(['var', 'GIT_COMMITTER_IDENT']).catch(unlessGitFailed(unnamed));
  const people = ['author', 'committer'].map((role) => person(role, `${role} ${user}`)).join('');
  steps.push({ heading: headingOf(people, asGitText(`${replay.message}\n`)), isEmpty: false, files });

  const real = new Map((await versionsIn(repository, base)).map(({ path, blob }) => [path, blob]));
  const holders = unique([...sources, ...paths]).map((path) => !path.endsWith('/') && real.get(path));
  const earlier = [...(await contentsById(repository, present(holders))).values()];
  const shown = new Set((await versionsIn(work, fork)).map(({ path }) => path));
  const changed = new Set(replay.changed.map(asGitText));
  const unseen = new Set(
    [...real.keys()].filter((path) => path.endsWith('/') || !(shown.has(path) || changed.has(path))),
  );
  const aboveUnseen = new Set([...unseen].flatMap(foldersAbove));
  const isInTheWay = (path: string): boolean =>
    unseen.has(path) ||
    aboveUnseen.has(`${path}/`) ||
    foldersAbove(path).some((folder) => unseen.has(folder) || unseen.has(folder.slice(0, -1)));

  const prefix = asGitText(repository.prefix);
  const [written, leftOut] = [new Set<string>(), new Set<string>()];
  const commits: string[] = [];
  for (const { heading, isEmpty, files } of steps) {
    let [deleted, modified] = ['', ''];
    for (const [bytes, file] of files) {
      const path = pathFromGit(bytes);
      if (/(^|\/)(\.git|\.\.?)(\/|$)/i.test(path) || !replay.admits(path, file)) continue;
      if (path.endsWith('/') || isInTheWay(bytes)) {
        leftOut.add(path);
        continue;
      }
      written.add(path);
      if (file) modified += inlineFile(prefix + bytes, file.mode, replay.restore(path, file.bytes, earlier));
      else deleted += `D ${quoted(prefix + bytes)}\n`;
    }
    const from = commits.length === 0 ? `from ${base}\n` : '';
    if (isEmpty || deleted || modified) commits.push(`commit ${ref}\n${heading}${from}${deleted}${modified}\n`);
  }
  // Git moves the ref last, and only if all went well.
  if (commits.length > 0) await repository.text(IMPORT, [...commits, 'done\n']);
  return { commits: commits.length, paths: [...written].sort(), leftOut: [...leftOut].sort() };
}

/** Makes the branch, unless there is nothing to put on it. The user's work tree and index stay as they are. */
export async function replayOnBranch(system: System, replay: Replay): Promise<Replayed> {
  const { target, copy, signal } = replay;
  const repository = await Repository.open(system, target, signal);
  if (!repository)
    throw new UserError(`${target.path} is in no git repository, so it has no branches. ${WITHOUT_BRANCH}`);
  try {
    return await Work.read(system, copy, signal, (work) => replayWork(system, repository, work, replay));
  } catch (error) {
    throw error instanceof GitError ? new UserError(`No branch was made: ${error.message}. ${WITHOUT_BRANCH}`) : error;
  }
}

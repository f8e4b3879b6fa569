import { join } from 'node:path';
import { ArgumentError, UserError } from '../system/errors.ts';
import { attempt } from '../system/files.ts';
import { type FetchingGit, fetchingGit, GitError } from '../system/git.ts';
import type { System } from '../system/system.ts';
import { captures } from '../text/loose-data.ts';
import { counted } from '../text/wording.ts';
import {
  dropStrayLinks,
  type FetchControls,
  type FetchStamp,
  readStamp,
  replaceFolder,
  restamp,
} from './fetch-cache.ts';
import { type GitOrigin, gitOrigin } from './origin.ts';

const GREETING_SECONDS = 15;
const EVERYTHING = ['+refs/heads/*:refs/remotes/origin/*', '+refs/tags/*:refs/tags/*'];
const COMMIT = /^[\da-f]{4,64}$/i;
const LFS_POINTER = 'version https://git-lfs.github.com/spec/v1';
const LARGEST_POINTER = 1024;
const FETCH = ['fetch', '--progress', '--prune', '--update-shallow', '--no-recurse-submodules', 'origin'];

/** The origin could not be asked, so an earlier copy may stand in. */
export class UnreachableError extends UserError {
  constructor(
    origin: string,
    readonly why: string,
    advice: string,
  ) {
    super(`Cannot fetch ${origin}: ${why}. ${advice}`);
  }
}

interface Choice {
  revision: string;
  branch?: string;
  /** A ref that is neither a branch nor a tag has to be asked for. */
  refspec?: string;
}

function choose(listing: string, { ref: given, url }: GitOrigin): Choice {
  // A HEAD that is on no branch has to be asked for.
  if (given === 'HEAD' && /^[\da-f]+\tHEAD$/m.test(listing) && !/^ref: .+\tHEAD$/m.test(listing))
    return { revision: 'refs/chosen', refspec: '+HEAD:refs/chosen' };
  const ref = given === 'HEAD' ? undefined : given;
  const refs = captures(listing, /^[\da-f]+\trefs\/(.+)$/gm);
  const branches = refs.flatMap((name) => /^heads\/(.+)/.exec(name)?.[1] ?? []);
  const usual = [/^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1], 'main', 'master', branches[0]];
  const branch = (ref ? [ref.replace(/^refs\/heads\//, '')] : usual).find((name) => name && branches.includes(name));
  if (branch) return { revision: `refs/remotes/origin/${branch}`, branch };
  if (!ref) throw new UserError(`${url} has no commit yet, so there is nothing to survey.`);
  const other = [`tags/${ref}`, ref.replace(/^refs\//, '')].find((name) => refs.includes(name));
  return other ? { revision: 'refs/chosen', refspec: `+refs/${other}:refs/chosen` } : { revision: ref };
}

const listRefs = (git: FetchingGit, { url }: GitOrigin): Promise<string> =>
  git(undefined, ['ls-remote', '--symref', '--', url], GREETING_SECONDS);

/** What a forge's page may mean, each as an address of the form `URL#REF:FOLDER`. */
export function readingsOf({ page }: GitOrigin): GitOrigin[] {
  return (page?.readings ?? []).flatMap(
    ({ ref, within }) => attempt(() => gitOrigin(`git+${page?.repository}#${ref}:${within}`)) ?? [],
  );
}

/** The reading whose ref the remote has, or else the shortest, which may be a commit. Undefined if it cannot be asked. */
export async function meantReading(
  system: System,
  readings: GitOrigin[],
  { signal }: FetchControls,
): Promise<GitOrigin | undefined> {
  const shortest = readings.at(-1);
  if (!shortest) return undefined;
  try {
    const listing = await listRefs(
      fetchingGit(system, shortest, signal, () => {}),
      shortest,
    );
    return readings.find((reading) => choose(listing, reading).revision !== reading.ref) ?? shortest;
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

async function lfsPointersIn({ files }: System, git: FetchingGit, root: string): Promise<string[]> {
  // Git fails where it finds nothing.
  const found = await git(root, ['grep', '--no-color', '-IlzF', LFS_POINTER]).catch((error: unknown) =>
    error instanceof GitError ? '' : Promise.reject(error),
  );
  return found
    .split('\0')
    .filter(
      (path) =>
        path && String(attempt(() => files.readWhole(join(root, path), LARGEST_POINTER))).startsWith(LFS_POINTER),
    );
}

async function bringUpToDate(
  system: System,
  git: FetchingGit,
  root: string,
  origin: GitOrigin,
  choice: Choice,
): Promise<FetchStamp> {
  const { revision, branch, refspec } = choice;
  await git(root, [...FETCH, ...EVERYTHING, ...(refspec ? [refspec] : [])]);
  const isNamed = branch || refspec || COMMIT.test(revision);
  const key = isNamed && (await git(root, ['rev-parse', '--verify', `${revision}^{commit}`]).catch(() => '')).trim();
  if (!key) throw new ArgumentError(`${origin.url} has no branch, tag or commit "${origin.ref}". Check the address.`);
  await git(root, ['checkout', '--progress', '--force', ...(branch ? ['-B', branch] : ['--detach']), key]);
  const links = captures(await git(root, ['ls-files', '-z', '--stage']), /(?:^|\0)120000 [^\t]+\t([^\0]+)/g);
  const dropped = dropStrayLinks(
    system.files,
    root,
    links.map((link) => join(root, link)),
  );
  const notices = dropped > 0 ? [`Left out of the clone: ${counted(dropped, 'link')} to nothing within it.`] : [];
  return {
    key,
    date: system.now().toISOString(),
    isPackage: false,
    notices,
    lfsPointers: await lfsPointersIn(system, git, root),
  };
}

/** Clones into the folder, or fetches again if an earlier run did. */
export async function cloneInto(
  system: System,
  origin: GitOrigin,
  folder: string,
  controls: FetchControls,
): Promise<FetchStamp> {
  const { files } = system;
  const git = fetchingGit(system, origin, controls.signal, (line) =>
    controls.showProgress?.(`${origin.name}: ${line}`),
  );
  const failing = (error: unknown): never => {
    if (!(error instanceof GitError)) throw error;
    const advice = 'Check the address, and that `git ls-remote` reaches it without asking for anything.';
    throw new UnreachableError(origin.url, error.message, advice);
  };
  controls.showProgress?.(`Asking ${origin.url}`);
  const listing = await listRefs(git, origin).catch(failing);
  const choice = choose(listing, origin);
  const earlier = readStamp(files, folder);
  try {
    if (earlier) return await restamp(files, folder, () => bringUpToDate(system, git, folder, origin, choice));
  } catch (error) {
    // A run that was killed may have left one of git's locks, so it is cloned afresh.
    if (!(error instanceof GitError)) throw error;
    if (earlier) await restamp(files, folder, () => earlier);
  }
  return replaceFolder(files, folder, async (scratch) => {
    const root = join(scratch, 'clone');
    // The remote's kind of id, whatever the user's default. A git too old for the flag ignores the setting.
    const format = /^[\da-f]{64}\t/m.test(listing) ? ['--object-format=sha256'] : [];
    await git(scratch, ['-c', 'init.defaultObjectFormat=sha1', 'init', '--template=', ...format, root]);
    await git(root, ['remote', 'add', '--', 'origin', origin.url]);
    // The repository could otherwise pick any of the user's filters to run on its files.
    files.makeFolder(join(root, '.git', 'info'));
    files.create(join(root, '.git', 'info', 'attributes'), '* -filter\n');
    return { root, stamp: await bringUpToDate(system, git, root, origin, choice) };
  }).catch(failing);
}

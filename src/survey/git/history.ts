import { join } from 'node:path';
import { isClosedToGit } from '../../file-index/git-inputs.ts';
import { TrackedFiles } from '../../file-index/git-rules.ts';
import { findWorkTree, isBare } from '../../file-index/repository.ts';
import type { PathTest } from '../../file-index/without-off-limits.ts';
import { GIT_SECONDS, runGit } from '../../system/git.ts';
import type { ProgramResult } from '../../system/programs.ts';
import type { System } from '../../system/system.ts';
import { unique } from '../../text/lists.ts';
import { captures } from '../../text/loose-data.ts';
import { repositoryId } from '../../text/urls.ts';
import type { SurveyCache } from '../survey-cache.ts';
import { readLogFigures } from './log-figures.ts';
import { plainRefs, plainRemotes } from './plain-checkout.ts';
import { sshHostName } from './ssh-alias.ts';
import { latestTag } from './tags.ts';

export interface VersionControl {
  vcs: 'git';
  commit: string | null;
  commits: number;
  branches: number;
  tags: number;
  latestTag: string | null;
  contributors: number;
  bots: number;
  platform: string | null;
  /** Days, as in `2024-11-20`. */
  first: string | null;
  last: string | null;
  shallow: boolean;
}

export type GitHistory =
  | {
      status: 'found';
      versionControl: VersionControl /** `host/owner/name` */;
      repository: string | undefined;
      notice?: string;
    }
  | { status: 'absent' }
  | { status: 'unknown'; reason: string };

const PLATFORMS: Record<string, string> = {
  'github.com': 'GitHub',
  'gitlab.com': 'GitLab',
  'bitbucket.org': 'Bitbucket',
  'codeberg.org': 'Codeberg',
  'git.sr.ht': 'SourceHut',
};

const SSH_HOST = /^((?:(?:git\+)?ssh:\/\/|(?![\w+]+:\/\/))(?:[^/@]+@)?)([^/:@]+)/;

function summariseRefs(refs: string): Pick<VersionControl, 'branches' | 'tags' | 'latestTag'> {
  const branches = unique(captures(refs, /^refs\/(?:heads|remotes\/[^/\n]+)\/(.+)$/gm));
  const tags = captures(refs, /^refs\/tags\/(.+)$/gm);
  return { branches: branches.filter((name) => name !== 'HEAD').length, tags: tags.length, latestTag: latestTag(tags) };
}

function remoteRepository(remotes: string, hostName: (alias: string) => string): string | undefined {
  const addresses = [...captures(remotes, /^origin\t(\S+) \(fetch\)/gm), ...captures(remotes, /\t(\S+) \(fetch\)/g)];
  // A remote with no colon, or only a drive letter's, is a folder on this machine.
  return addresses
    .filter((address) => /^[^/]{2,}:/.test(address))
    .map((address) => address.replace(SSH_HOST, (_, start: string, alias: string) => start + hostName(alias)))
    .flatMap((address) => repositoryId(address) ?? [])[0];
}

/** Git's own message is not passed on, since it may quote a remote's address or a line of config. */
function whyUnreadable({ outcome, stderr }: ProgramResult, signal: AbortSignal | undefined): string {
  if (signal?.aborted) return 'reading the history was stopped; run again to include it';
  if (outcome === 'missing') return 'git is not installed; install it and run again';
  if (outcome === 'timed-out') return `git did not answer within ${GIT_SECONDS} s; \`git gc\` may speed it up`;
  if (/dubious ownership|unsafe repository/.test(stderr))
    return "the repository belongs to another user (dubious ownership); if you trust it, add it to git's safe.directory";
  return 'git could not read the repository; run `git log` in it to see why';
}

/** The history of the whole repository that holds `folder`. */
export async function readGitHistory(
  system: System,
  folder: string,
  signal?: AbortSignal,
  isOffLimits?: PathTest,
  cache?: SurveyCache,
): Promise<GitHistory> {
  const workTree = isBare(system.files, folder) ? folder : findWorkTree(system.files, folder);
  if (!workTree) return { status: 'absent' };
  if (isClosedToGit(system, workTree, 'history', isOffLimits))
    return { status: 'unknown', reason: 'git would have to open one of its own files that is off-limits' };
  const mailmap = join(workTree, '.mailmap');
  const realMailmap = system.files.realPath(mailmap);
  const isUnmapped = realMailmap !== undefined && [mailmap, realMailmap].some((path) => isOffLimits?.(path));
  const git = (...args: string[]): Promise<ProgramResult> => runGit(system, folder, args, signal);
  const listed = plainRefs(system.files, folder);
  // One process gives whether it is shallow, the commit, and every ref.
  const asked = listed
    ? Promise.resolve<ProgramResult>({ outcome: 'ok', stdout: listed, stderr: '' })
    : git('rev-parse', '--is-shallow-repository', '--revs-only', 'HEAD', '--symbolic', '--all');
  const [log, head, remotes] = await Promise.all([
    readLogFigures({ files: system.files, folder, git, head: asked, mailmap: isUnmapped ? undefined : mailmap, cache }),
    asked,
    plainRemotes(system, folder, isOffLimits) ?? git('remote', '--verbose').then(({ stdout }) => stdout),
  ]);
  const [shallow, commit] = head.stdout.split('\n', 2);
  // Before a branch's first commit there is no HEAD: the log fails, and the listing stops short of the refs.
  const isUnborn = shallow === 'false' && !commit;
  const refs = isUnborn ? await git('rev-parse', '--symbolic', '--all') : head;
  const failure = (isUnborn ? [refs] : [head, log.failure]).find((result) => result && result.outcome !== 'ok');
  if (failure) return { status: 'unknown', reason: whyUnreadable(failure, signal) };
  const repository = remoteRepository(remotes, (alias) => sshHostName(system, alias, isOffLimits));
  const host = repository?.split('/')[0];
  const versionControl: VersionControl = {
    vcs: 'git',
    commit: commit || null,
    ...log.figures,
    ...summariseRefs(refs.stdout),
    platform: host ? (Object.entries(PLATFORMS).find(([known]) => known === host)?.[1] ?? host) : null,
    shallow: shallow === 'true',
  };
  const notice = 'The mail map is off-limits, so a contributor with several names counts several times.';
  return { status: 'found', versionControl, repository, ...(isUnmapped && { notice }) };
}

/** Empty when there is no repository, or git cannot read it. Undefined when git may not be asked. */
export async function listTracked(
  system: System,
  folder: string,
  signal?: AbortSignal,
  isOffLimits?: PathTest,
): Promise<TrackedFiles | undefined> {
  const workTree = findWorkTree(system.files, folder);
  if (!workTree) return new TrackedFiles();
  if (isClosedToGit(system, workTree, 'index', isOffLimits)) return undefined;
  const { outcome, stdout } = await runGit(system, folder, ['ls-files', '-z'], signal);
  return new TrackedFiles(outcome === 'ok' ? stdout : '');
}

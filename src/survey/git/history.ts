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

const BOT_NAME = /\[bot\]|(^|[\s_-])bot$|^(dependabot|renovate|greenkeeper|github[ -]actions?|weblate|copilot)\b/i;

/** Each line holds a commit's day and its author's name, as `.mailmap` spells it. */
function summariseLog(log: string): Pick<VersionControl, 'commits' | 'contributors' | 'bots' | 'first' | 'last'> {
  const [names, days] = [new Set<string>(), new Set<string>()];
  let commits = 0;
  for (let start = 0, end = log.indexOf('\n'); end !== -1; start = end + 1, end = log.indexOf('\n', start)) {
    const tab = log.indexOf('\t', start);
    days.add(log.slice(start, tab));
    names.add(log.slice(tab + 1, end));
    commits++;
  }
  const authors = unique([...names].map((name) => name.toLowerCase()));
  const bots = authors.filter((name) => BOT_NAME.test(name)).length;
  const dated = [...days].filter((day) => /^\d{4}-\d\d-\d\d$/.test(day)).sort();
  return { commits, contributors: authors.length - bots, bots, first: dated[0] ?? null, last: dated.at(-1) ?? null };
}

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
): Promise<GitHistory> {
  const workTree = isBare(system.files, folder) ? folder : findWorkTree(system.files, folder);
  if (!workTree) return { status: 'absent' };
  if (isClosedToGit(system, workTree, 'history', isOffLimits))
    return { status: 'unknown', reason: 'git would have to open one of its own files that is off-limits' };
  const mailmap = join(workTree, '.mailmap');
  const realMailmap = system.files.realPath(mailmap);
  const isUnmapped = realMailmap !== undefined && [mailmap, realMailmap].some((path) => isOffLimits?.(path));
  const mapping = isUnmapped ? ['-c', 'log.mailmap=false'] : [];
  const git = (...args: string[]): Promise<ProgramResult> => runGit(system, folder, args, signal);
  const [log, head, remotes] = await Promise.all([
    git(
      ...mapping,
      'log',
      `--format=%ad%x09${isUnmapped ? '%an' : '%aN'}`,
      '--date=short',
      '--encoding=UTF-8',
      '--no-notes',
      'HEAD',
      '--',
    ),
    // One process gives whether it is shallow, the commit, and every ref.
    git('rev-parse', '--is-shallow-repository', '--revs-only', 'HEAD', '--symbolic', '--all'),
    git('remote', '--verbose'),
  ]);
  const [shallow, commit] = head.stdout.split('\n', 2);
  // Before a branch's first commit there is no HEAD: the log fails, and the listing stops short of the refs.
  const isUnborn = shallow === 'false' && !commit;
  const refs = isUnborn ? await git('rev-parse', '--symbolic', '--all') : head;
  const failure = (isUnborn ? [refs] : [head, log]).find(({ outcome }) => outcome !== 'ok');
  if (failure) return { status: 'unknown', reason: whyUnreadable(failure, signal) };
  const repository = remoteRepository(remotes.stdout, (alias) => sshHostName(system, alias, isOffLimits));
  const host = repository?.split('/')[0];
  const versionControl: VersionControl = {
    vcs: 'git',
    commit: commit || null,
    ...summariseLog(log.stdout),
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

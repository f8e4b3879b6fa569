import { at, numberAt, textAt } from '../../../text/loose-data.ts';
import { webUrl } from '../../../text/urls.ts';
import type { Reply, WebClient, WebResponse } from '../ask.ts';
import { oncePerRound } from '../registries/client.ts';
import { askGitHub } from './github.ts';

interface Repository {
  /** `owner/name`, which is another if it has been renamed. */
  path: string;
  hasIssues: boolean;
  /** Where its issues are kept instead. */
  externalTracker?: string;
}

interface IssueCount {
  count: number;
  isExact: boolean;
}

export interface Forge {
  label: string;
  source: string;
  /** After the repository's address. */
  issuesPage: string;
  find(web: WebClient, path: string): Promise<Reply<Repository>>;
  /** Open and closed, without pull requests. */
  countIssues(web: WebClient, path: string): Promise<Reply<IssueCount>>;
}

const isRepositoryPath = (path: string): boolean => /^[\w.-]+(\/[\w.-]+)+$/.test(path);

function readRepository({ data }: WebResponse): Repository | undefined {
  const path = textAt(data, 'full_name') ?? textAt(data, 'path_with_namespace');
  if (!path || !isRepositoryPath(path)) return undefined;
  const isOff =
    at(data, 'has_issues') === false ||
    at(data, 'issues_enabled') === false ||
    at(data, 'issues_access_level') === 'disabled';
  return { path, hasIssues: !isOff, externalTracker: webUrl(textAt(data, 'external_tracker', 'external_tracker_url')) };
}

/** GitLab leaves the header out of a very long list. */
function readListLength({ data, headers }: WebResponse): IssueCount | undefined {
  if (!Array.isArray(data)) return undefined;
  const total = headers['x-total'] ?? headers['x-total-count'] ?? '';
  return /^\d+$/.test(total)
    ? { count: Number(total), isExact: true }
    : { count: data.length, isExact: data.length === 0 };
}

function readSearchTotal({ data }: WebResponse): IssueCount | undefined {
  const count = numberAt(data, 'total_count') ?? -1;
  return count < 0 ? undefined : { count, isExact: at(data, 'incomplete_results') !== true };
}

const gitLabProject = (path: string): string => `https://gitlab.com/api/v4/projects/${encodeURIComponent(path)}`;
const codebergRepository = (path: string): string => `https://codeberg.org/api/v1/repos/${path}`;

/** By host. */
const FORGES: Record<string, Forge> = {
  'github.com': {
    label: 'GitHub',
    source: 'github',
    issuesPage: '/issues',
    find: (web, path) => askGitHub(web, `/repos/${path}`, readRepository),
    countIssues: (web, path) =>
      askGitHub(web, `/search/issues?q=${encodeURIComponent(`repo:${path} is:issue`)}&per_page=1`, readSearchTotal),
  },
  'gitlab.com': {
    label: 'GitLab',
    source: 'gitlab',
    issuesPage: '/-/issues',
    find: (web, path) => web.ask({ service: 'gitlab', url: gitLabProject(path) }, readRepository),
    countIssues: (web, path) =>
      web.ask({ service: 'gitlab', url: `${gitLabProject(path)}/issues?per_page=1` }, readListLength),
  },
  'codeberg.org': {
    label: 'Codeberg',
    source: 'codeberg',
    issuesPage: '/issues',
    find: (web, path) => web.ask({ service: 'codeberg', url: codebergRepository(path) }, readRepository),
    countIssues: (web, path) =>
      web.ask(
        { service: 'codeberg', url: `${codebergRepository(path)}/issues?state=all&type=issues&limit=1` },
        readListLength,
      ),
  },
};

export interface HostedRepository {
  forge: Forge;
  host: string;
  path: string;
}

/** Takes `host/owner/name`. Undefined on a forge that we cannot ask. */
export function forgeOf(repository = ''): HostedRepository | undefined {
  const [host = '', ...parts] = repository.split('/');
  const [forge, path] = [Object.hasOwn(FORGES, host) ? FORGES[host] : undefined, parts.join('/')];
  return forge && isRepositoryPath(path) ? { forge, host, path } : undefined;
}

const askedSoFar = oncePerRound(() => new Map<string, Promise<Reply<Repository>>>());

/** Several inquiries want the same repository, and a forge answers few anonymous requests. */
export function findRepository(web: WebClient, { forge, host, path }: HostedRepository): Promise<Reply<Repository>> {
  const reply = askedSoFar(web).get(`${host}/${path}`) ?? forge.find(web, path);
  askedSoFar(web).set(`${host}/${path}`, reply);
  return reply;
}

/** Whether two addresses lead to one repository. A forge answers for an old name with the new one. */
export async function hasMoved(web: WebClient, theirs: string | undefined, ours: string | undefined): Promise<boolean> {
  const [one, other] = [forgeOf(theirs), forgeOf(ours)];
  if (!one || !other || one.host !== other.host || web.isOffLimits(`https://${theirs}`)) return false;
  const [first, second] = await Promise.all(
    [one, other].map(async (hosted) => {
      const reply = await findRepository(web, hosted);
      return (reply.status === 'answered' ? reply.value.path : hosted.path).toLowerCase();
    }),
  );
  return first === second;
}

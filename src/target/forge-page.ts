// The address in a browser that shows a branch, a tag, a commit or a folder in one.
import { attempt } from '../system/files.ts';

/** What follows the repository on GitLab, on Gitea and Forgejo, and on GitHub and Bitbucket. */
const PAGE =
  /^(https?:\/\/[^/]+(?:\/[^/]+){2,}?)\/((?:src|commits)\/(?:branch|tag|commit)|(?:-\/)?(?:tree|commits?)|-\/tags|releases\/tag|src|branch)\/(.+)/i;

export interface ForgePage {
  repository: string;
  /** Each way to part the rest into a ref and a folder, the longest ref first. Only the remote knows which is meant. */
  readings: { ref: string; within: string }[];
}

export function forgePage(address: string): ForgePage | undefined {
  const [path = '', query] = address.split('?');
  const [, repository, marker = '', rest = ''] = (!/\.git\/*$/.test(path) && PAGE.exec(path)) || [];
  if (!repository) return undefined;
  const parts = (attempt(() => decodeURIComponent(rest)) ?? rest).split('/').filter(Boolean);
  const isTag = /tags?$/.test(marker) || new URLSearchParams(query).get('ref_type') === 'tags';
  const readings = parts.map((_, at) => ({
    ref: (isTag ? 'refs/tags/' : '') + parts.slice(0, at + 1).join('/'),
    within: parts.slice(at + 1).join('/'),
  }));
  return { repository, readings: readings.reverse() };
}

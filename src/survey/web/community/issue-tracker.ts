import { present } from '../../../text/lists.ts';
import { isBeneathUrl, repositoryId } from '../../../text/urls.ts';
import { counted } from '../../../text/wording.ts';
import type { WebClient } from '../ask.ts';
import type { Inquiry, LookUpSubject } from '../inquiry.ts';
import type { LookUpResult, PublicRecord } from '../public-record.ts';
import { findRepository, forgeOf, type HostedRepository } from './forges.ts';
import { extentOf, unanswered } from './mentions.ts';

const pageOf = ({ forge, host, path }: HostedRepository): string => `https://${host}/${path}${forge.issuesPage}`;

/** A declared link comes first: a project may keep its issues away from its code. */
function trackerOf({ links, repository, urlRules }: LookUpSubject): HostedRepository | undefined {
  const id = links.issues ? repositoryId(links.issues.replace(/\/issues(\/new(\/choose)?)?\/?$/, '')) : repository;
  const tracker = forgeOf(id);
  if (!tracker) return undefined;
  // The API has another address than the page, so the Asker would not know.
  return urlRules?.offLimits.some((outer) => isBeneathUrl(pageOf(tracker), outer)) ? undefined : tracker;
}

function uncheckedRow(subject: LookUpSubject): PublicRecord {
  const { links, repository } = subject;
  const source = trackerOf(subject)?.forge.source;
  if (links.issues)
    return { category: 'issues', source: 'declared', status: 'unconfirmed', url: links.issues, note: 'not visited' };
  if (source) return { category: 'issues', source, status: 'not-checked' };
  const note = repository
    ? 'only a repository on GitHub, GitLab or Codeberg that is not off-limits is looked up'
    : 'the target names no repository';
  return { category: 'issues', source: 'repository', status: 'not-checked', note };
}

async function judge(tracker: HostedRepository, web: WebClient): Promise<LookUpResult> {
  const repository = await findRepository(web, tracker);
  if (repository.status === 'absent') return { status: 'absent', note: 'the repository is missing or private' };
  if (repository.status === 'unknown') return unanswered(repository);
  const { path, hasIssues, externalTracker } = repository.value;
  if (!hasIssues) return { status: 'absent', note: 'issues are switched off' };
  if (externalTracker) return { status: 'unconfirmed', url: externalTracker, note: 'kept elsewhere; not visited' };
  const url = pageOf({ ...tracker, path });
  const issues = await tracker.forge.countIssues(web, path);
  if (issues.status === 'absent') return { status: 'absent', note: 'its issues are not public' };
  if (issues.status === 'unknown') return { status: 'found', url, note: `size unknown: ${issues.reason}` };
  const { count, isExact } = issues.value;
  if (!isExact) return { status: 'found', url, note: `size unknown: at least ${counted(count, 'issue')}` };
  if (count === 0) return { status: 'absent', url, count, note: 'nobody has opened an issue' };
  const extent = extentOf(count);
  return { status: 'found', url, count, extent, note: `${extent}: ${counted(count, 'issue')}, open and closed` };
}

export const issueTrackerInquiry: Inquiry = {
  recipients: (subject) => present([trackerOf(subject)?.forge.label]),
  unchecked: (subject) => [uncheckedRow(subject)],
  async run(subject, web, report) {
    const tracker = trackerOf(subject);
    if (!tracker) return;
    const verdict = await judge(tracker, web);
    // A failed look-up must not cost the user a link that the target declares.
    const declared = verdict.status === 'unknown' && subject.links.issues && uncheckedRow(subject);
    report(present([declared, { category: 'issues', source: tracker.forge.source, ...verdict }]));
  },
};

// Other people's SDKs, plugins and integrations, from a search of GitHub and of the product's registries.

import { groupBy, present } from '../../../text/lists.ts';
import { at, numberAt, textAt, textsAt } from '../../../text/loose-data.ts';
import { repositoryId } from '../../../text/urls.ts';
import type { Registry } from '../../files/findings.ts';
import { nameKey } from '../../product/names.ts';
import type { Reply, WebClient } from '../ask.ts';
import type { Inquiry, LookUpSubject } from '../inquiry.ts';
import type { LookUpResult, PublicRecord } from '../public-record.ts';
import { MOST_HITS } from '../registries/client.ts';
import { REGISTRIES } from '../registries/registries.ts';
import { searchableRegistries, searchRegistry } from '../registries/search.ts';
import { hasMoved } from './forges.ts';
import { askGitHub } from './github.ts';
import { judgeMentions, type Mention, type MentionCounting, unanswered } from './mentions.ts';
import { namesProduct, quoted } from './naming.ts';

const MOST_REGISTRIES = 2;

const KINDS = [
  { category: 'sdks', noun: 'SDK', signs: /\b(sdk|client|binding|wrapper|driver)s?\b/i },
  { category: 'plugins', noun: 'plugin', signs: /\b(plug-?in|extension|add-?on|middleware|preset|theme)s?\b/i },
  {
    category: 'integrations',
    noun: 'integration',
    signs: /\b(integration|adapt[eo]r|connector|provider|exporter|bridge|operator)s?\b/i,
  },
] as const;

type Kind = (typeof KINDS)[number];

interface Project extends Mention {
  name: string;
  /** Its own page. */
  url: string | undefined;
  repository: string | undefined;
}

interface Results extends Pick<MentionCounting, 'hasMore' | 'doubt'> {
  projects: Project[];
  /** The search as a page, where the service has one. */
  url?: string;
  /** The kind of a project that is named after the product and says no more. */
  usualKind?: Kind['category'];
}

interface Searcher {
  source: string;
  label: string;
  search(web: WebClient): Promise<Reply<Results>>;
}

function readRepository(item: unknown): Project {
  const [name, repository] = [textAt(item, 'name') ?? '', repositoryId(textAt(item, 'full_name'))];
  return {
    name,
    repository,
    url: repository && `https://${repository}`,
    text: `${name}\n${textAt(item, 'description') ?? ''}`,
    tags: textsAt(item, 'topics'),
    link: textAt(item, 'homepage'),
    language: textAt(item, 'language'),
  };
}

function searchGitHub({ name }: LookUpSubject, web: WebClient): Promise<Reply<Results>> {
  const query = encodeURIComponent(`${quoted(name)} in:name,description`);
  return askGitHub(web, `/search/repositories?q=${query}&sort=stars&per_page=100`, ({ data }) => {
    const items = at(data, 'items');
    if (!Array.isArray(items)) return undefined;
    // A search that timed out with nothing has not shown that there is nothing.
    const isIncomplete = at(data, 'incomplete_results') === true;
    if (isIncomplete && items.length === 0) return undefined;
    return {
      // A token also shows private repositories, which are not public information.
      projects: items.filter((item) => at(item, 'private') !== true).map(readRepository),
      hasMore: isIncomplete || (numberAt(data, 'total_count') ?? 0) > items.length,
      url: `https://github.com/search?type=repositories&q=${query}`,
    };
  });
}

async function searchPackages(subject: LookUpSubject, registry: Registry, web: WebClient): Promise<Reply<Results>> {
  const reply = await searchRegistry(web, registry, subject.name);
  if (reply.status !== 'answered') return reply;
  const own = subject.packages.filter((published) => published.registry === registry);
  const ownOf = (name: string): (typeof own)[number] | undefined =>
    own.find((published) => published.name.toLowerCase() === name.toLowerCase());
  // Packages that are named after a namesake extend the namesake.
  const theirs = reply.value.find(({ name }) => ownOf(name) === own[0])?.repository;
  const homes = present([own[0]?.repository, subject.repository]);
  const isElsewhere = theirs !== undefined && homes.length > 0 && !homes.includes(theirs);
  const hasNamesake = isElsewhere && !(await hasMoved(web, theirs, subject.repository));
  const projects = reply.value
    .filter(({ name }) => !ownOf(name))
    .map(({ name, description = '', keywords, url, language, repository }) => ({
      name,
      repository,
      url,
      text: `${name}\n${description}`,
      tags: keywords,
      language,
    }));
  const doubt = hasNamesake ? "the package of this name is someone else's" : undefined;
  return {
    status: 'answered',
    value: {
      projects,
      hasMore: reply.value.length >= (REGISTRIES[registry].pageSize ?? MOST_HITS),
      doubt,
      usualKind: 'plugins',
    },
  };
}

function searchersFor(subject: LookUpSubject): Searcher[] {
  const registries = searchableRegistries(subject).slice(0, MOST_REGISTRIES);
  return [
    ...registries.map(
      (registry): Searcher => ({
        source: registry,
        label: REGISTRIES[registry].label,
        search: (web) => searchPackages(subject, registry, web),
      }),
    ),
    { source: 'github', label: 'GitHub', search: (web) => searchGitHub(subject, web) },
  ];
}

/** Its name says more than its description. A word that is in the product's own name says nothing. */
function kindOf(
  project: Project,
  subject: LookUpSubject,
  usualKind: Results['usualKind'],
): Kind['category'] | undefined {
  const kinds = KINDS.filter(({ signs }) => !signs.test(subject.name));
  const said = [project.name.replaceAll('_', '-'), project.text, project.tags.join(' ')].map((text) =>
    kinds.find(({ signs }) => signs.test(text)),
  );
  return present(said)[0]?.category ?? (namesProduct(project.name, subject) ? usualKind : undefined);
}

function rowsOf(source: string, reply: Reply<Results>, subject: LookUpSubject): PublicRecord[] {
  if (reply.status !== 'answered') return KINDS.map(({ category }) => ({ category, source, ...unanswered(reply) }));
  const { projects, url, usualKind, hasMore, doubt } = reply.value;
  const ownRepositories = present([subject.repository, ...subject.packages.map(({ repository }) => repository)]);
  // What has the very same name is a copy or a namesake.
  const others = projects.filter(
    ({ name, repository }) => !ownRepositories.includes(repository ?? '') && nameKey(name) !== nameKey(subject.name),
  );
  const byKind = groupBy(others, (project) => kindOf(project, subject, usualKind));
  return KINDS.map(({ category, noun }) => {
    const ofKind = byKind.get(category) ?? [];
    const judge = (some: Project[], page?: string): LookUpResult =>
      judgeMentions(some, subject, { noun, url: page, hasMore, doubt });
    const { status } = judge(ofKind);
    const example = ofKind.find((project) => project.url && judge([project]).status === status);
    return { category, source, ...judge(ofKind, url ?? example?.url) };
  });
}

const uncheckedRows = ({ source }: Searcher): PublicRecord[] =>
  KINDS.map(({ category }) => ({ category, source, status: 'not-checked' }));

export const ecosystemInquiry: Inquiry = {
  isByName: true,
  recipients: (subject) => searchersFor(subject).map(({ label }) => label),
  unchecked: (subject) => searchersFor(subject).flatMap(uncheckedRows),
  async run(subject, web, report) {
    const searchers = searchersFor(subject);
    const rows = searchers.map(uncheckedRows);
    await Promise.all(
      searchers.map(async ({ source, search }, place) => {
        rows[place] = rowsOf(source, await search(web), subject);
        report(rows.flat());
      }),
    );
  },
};

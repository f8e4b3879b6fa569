import { isPrivateHost } from '../../system/addresses.ts';
import { present, unique, uniqueBy } from '../../text/lists.ts';
import { isForge, repositoryId } from '../../text/urls.ts';
import { counted } from '../../text/wording.ts';
import type { Reply, WebClient } from './ask.ts';
import type { Inquiry, LookUpSubject } from './inquiry.ts';
import type { PublicRecord } from './public-record.ts';
import { countPages, documentationRoot, readLlmsText, readRobots, readSitemap, type SiteMap } from './site-map.ts';

const COMPREHENSIVE_PAGES = 20;
const MOST_SITES = 3;
const MOST_SITEMAP_PARTS = 4;

interface Site {
  url: string;
  source: 'declared' | 'added';
  /** Why it is not visited. */
  obstacle?: string;
}

function sitesOf({ links, addedSites }: LookUpSubject): Site[] {
  // A home page on a forge is only the README again.
  const declared = links.documentation ?? (isForge(repositoryId(links.homepage)) ? undefined : links.homepage);
  const obstacleTo = (url: string): string | undefined => {
    if (isForge(repositoryId(url))) return 'it is part of the repository';
    return isPrivateHost(new URL(url).hostname) ? 'a private address is visited only if you add it' : undefined;
  };
  const sites = present<Site>([
    ...addedSites.map((url): Site => ({ url, source: 'added' })),
    declared && URL.canParse(declared) && { url: declared, source: 'declared', obstacle: obstacleTo(declared) },
  ]);
  return uniqueBy(sites, ({ url }) => url.replace(/\/$/, '')).slice(0, MOST_SITES);
}

function unvisited({ url, source, obstacle }: Site): PublicRecord {
  return { category: 'docs', source, status: 'unconfirmed', url, note: present(['not visited', obstacle]).join(': ') };
}

async function judge({ url, source }: Site, web: WebClient): Promise<PublicRecord> {
  const record = { category: 'docs', source, url } as const;
  const fetchText = <Value>(address: string, read: (text: string, landedAt: string) => Value): Promise<Reply<Value>> =>
    web.ask({ service: 'site', url: address, takesStart: true, headers: { accept: '*/*' } }, (answer) =>
      read(answer.body, answer.url),
    );
  const home = await fetchText(url, (_, landedAt) => landedAt);
  const link = new URL(home.status === 'answered' ? home.value : url);
  const root = new URL(documentationRoot(link), link);

  async function pagesIn(address: string, read: (text: string) => SiteMap | undefined, depth = 0): Promise<string[]> {
    const reply = await fetchText(address, (text) => read(text) ?? { pages: [], parts: [] });
    if (reply.status !== 'answered') return [];
    const parts =
      depth < 2 ? reply.value.parts.filter((part) => URL.canParse(part)).slice(0, MOST_SITEMAP_PARTS >> depth) : [];
    return reply.value.pages.concat(...(await Promise.all(parts.map((part) => pagesIn(part, readSitemap, depth + 1)))));
  }

  // A site that cannot be reached has no list of pages either.
  if (home.status === 'unknown' && !/HTTP 40[13]/.test(home.reason))
    return { ...record, status: 'unknown', note: home.reason };
  const places = (name: string): string[] => unique([new URL(name, root).href, new URL(`/${name}`, root).href]);
  const lists = [
    ...places('sitemap.xml').map((address) => ({ address, read: readSitemap, name: 'sitemap' })),
    ...places('llms.txt').map((address) => ({ address, read: readLlmsText, name: 'llms.txt' })),
    { address: new URL('/robots.txt', root).href, read: readRobots, name: 'sitemap' },
  ];
  let best: { count: number; name: string } | undefined;
  for (const { address, read, name } of lists) {
    const count = countPages(await pagesIn(address, read), root);
    if (count !== undefined && count > (best?.count ?? 0)) best = { count, name };
    if (best && best.count >= COMPREHENSIVE_PAGES) break;
  }
  if (best) {
    const extent = best.count >= COMPREHENSIVE_PAGES ? 'comprehensive' : 'sparse';
    return {
      ...record,
      status: 'found',
      count: best.count,
      extent,
      note: `${extent}: ${counted(best.count, 'page')} in its ${best.name}`,
    };
  }
  if (home.status === 'unknown') return { ...record, status: 'unknown', note: home.reason };
  if (home.status === 'absent') return { ...record, status: 'absent', note: 'the link is dead' };
  return { ...record, status: 'found', note: 'size unknown: no sitemap or llms.txt lists its pages' };
}

/** The documentation site: whether it is there, and how large it says it is. */
export const documentationInquiry: Inquiry = {
  recipients: (subject) => sitesOf(subject).flatMap(({ url, obstacle }) => (obstacle ? [] : new URL(url).host)),
  unchecked: (subject) => sitesOf(subject).map(unvisited),
  async run(subject, web, report) {
    const sites = sitesOf(subject);
    const records = sites.map(unvisited);
    const visit = async (site: Site, place: number): Promise<void> => {
      if (site.obstacle) return;
      records[place] = await judge(site, web);
      report([...records]);
    };
    await Promise.all(sites.map(visit));
  },
};

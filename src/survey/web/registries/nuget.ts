import { parseXml } from '../../../text/formats.ts';
import { at, listAt, numberAt, textAt, textsAt } from '../../../text/loose-data.ts';
import type { Reply, WebClient } from '../ask.ts';
import { replacedOrigin } from '../public-apis.ts';
import {
  dayOf,
  downloadsOf,
  encodePath,
  hitsOf,
  type Links,
  linksOf,
  MOST_HITS,
  oncePerRound,
  type RegistryClient,
  type SearchHit,
} from './client.ts';
import { compareReleases, latestStable, withoutBuild } from './versions.ts';

interface Endpoints {
  search: string;
  registrations: string | undefined;
  files: string | undefined;
}

const pageOf = (id: string): string => `https://www.nuget.org/packages/${encodeURIComponent(id)}`;

/** NuGet's replies name the next address to ask. None may lead anywhere else. */
function ownAddress({ system }: WebClient, address: string | undefined): string | undefined {
  if (!address || !URL.canParse(address)) return undefined;
  const { protocol, host, origin, pathname } = new URL(address);
  const isOwn =
    (protocol === 'https:' && host.endsWith('.nuget.org')) || origin === replacedOrigin(system.env, 'nuget');
  return isOwn ? origin + pathname.replace(/\/+$/, '') : undefined;
}

const findEndpoints = oncePerRound((web) =>
  web.ask(
    { service: 'nuget', url: 'https://api.nuget.org/v3/index.json', isAlwaysThere: true },
    ({ data }): Endpoints | undefined => {
      const address = (type: string): string | undefined =>
        listAt(data, 'resources')
          .filter((resource) => textAt(resource, '@type')?.startsWith(type))
          .flatMap((resource) => ownAddress(web, textAt(resource, '@id')) ?? [])[0];
      const search = address('SearchQueryService');
      const registrations = address('RegistrationsBaseUrl/3.6.0') ?? address('RegistrationsBaseUrl');
      return search ? { search, registrations, files: address('PackageBaseAddress') } : undefined;
    },
  ),
);

function query(web: WebClient, { search }: Endpoints, terms: string): Promise<Reply<unknown[]>> {
  const url = `${search}?${terms}&prerelease=true&semVerLevel=2.0.0`;
  return web.ask({ service: 'nuget', url, isAlwaysThere: true }, ({ data }) => {
    const hits = at(data, 'data');
    return Array.isArray(hits) && (hits.length === 0 || hits.some(readHit)) ? hits : undefined;
  });
}

async function itemsAt(web: WebClient, url: string | undefined): Promise<unknown[]> {
  if (!url) return [];
  const reply = await web.ask({ service: 'nuget', url }, ({ data }) => at(data, 'items'));
  return reply.status === 'answered' ? listAt(reply.value) : [];
}

async function findDate(
  web: WebClient,
  { registrations }: Endpoints,
  id: string,
  version: string,
): Promise<string | undefined> {
  const pages = await itemsAt(
    web,
    registrations && `${registrations}/${encodeURIComponent(id.toLowerCase())}/index.json`,
  );
  // A long history has its pages in documents of their own, in rising order.
  const page = pages.findLast((each) => compareReleases(textAt(each, 'lower') ?? '', version) <= 0);
  const items = at(page, 'items')
    ? pages.flatMap((each) => listAt(each, 'items'))
    : await itemsAt(web, ownAddress(web, textAt(page, '@id')));
  const entry = items.find((item) => withoutBuild(textAt(item, 'catalogEntry', 'version') ?? '') === version);
  const day = dayOf(textAt(entry, 'catalogEntry', 'published'));
  // NuGet marks an unlisted version with this year.
  return day?.startsWith('1900') ? undefined : day;
}

async function findLinks(
  web: WebClient,
  { files }: Endpoints,
  hit: unknown,
  id: string,
  version: string,
): Promise<Links> {
  const url = `${files}/${encodePath(`${id}/${version}/${id}.nuspec`.toLowerCase())}`;
  const reply =
    files && /^\d[\w.-]*$/.test(version)
      ? await web.ask({ service: 'nuget', url }, ({ body }) => at(parseXml(body), 'package', 'metadata'))
      : undefined;
  const links = linksOf([textAt(reply, 'value', 'repository', '@url')], [textAt(hit, 'projectUrl')]);
  return reply?.status === 'unknown' ? { ...links, whyNoLinks: reply.reason } : links;
}

function readHit(hit: unknown): SearchHit | undefined {
  const name = textAt(hit, 'id');
  if (!name) return undefined;
  return {
    name,
    description: textAt(hit, 'description'),
    keywords: textsAt(hit, 'tags'),
    url: pageOf(name),
    language: 'C#',
    repository: linksOf([], [textAt(hit, 'projectUrl')]).repositories[0],
  };
}

export const nuget: RegistryClient = {
  label: 'NuGet',
  whyAbsent: 'not listed on NuGet, whose search leaves out unlisted packages',
  names: /^\w[\w.-]*$/,
  async find(web, id) {
    const endpoints = await findEndpoints(web);
    if (endpoints.status !== 'answered') return endpoints;
    const reply = await query(web, endpoints.value, `q=packageid:${encodeURIComponent(id)}`);
    if (reply.status !== 'answered') return reply;
    const hit = reply.value.find((each) => textAt(each, 'id')?.toLowerCase() === id.toLowerCase());
    if (!hit) return { status: 'absent' };
    const versions = [hit, ...listAt(hit, 'versions')].flatMap((each) => textAt(each, 'version') ?? []);
    const version = latestStable(versions.map(withoutBuild));
    if (!version) return { status: 'unknown', reason: 'its reply named no version' };
    const [published, links] = await Promise.all([
      findDate(web, endpoints.value, id, version),
      findLinks(web, endpoints.value, hit, id, version),
    ]);
    const downloads = downloadsOf(numberAt(hit, 'totalDownloads'), 'all time');
    return { status: 'answered', value: { url: pageOf(id), version, published, downloads, ...links } };
  },
  async search(web, words) {
    const endpoints = await findEndpoints(web);
    if (endpoints.status !== 'answered') return endpoints;
    const reply = await query(web, endpoints.value, `q=${encodeURIComponent(words)}&take=${MOST_HITS}`);
    return reply.status === 'answered' ? { status: 'answered', value: hitsOf(reply.value, readHit) ?? [] } : reply;
  },
};

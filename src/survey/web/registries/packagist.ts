import { at, isRecord, numberAt, textAt } from '../../../text/loose-data.ts';
import { repositoryId } from '../../../text/urls.ts';
import type { Reply, WebClient } from '../ask.ts';
import {
  dayOf,
  downloadsOf,
  encodePath,
  hitsOf,
  linksOf,
  MOST_HITS,
  type RegistryClient,
  type SearchHit,
} from './client.ts';
import { latestStable } from './versions.ts';

type Release = Record<string, unknown>;

const pathOf = (name: string): string => encodePath(name.toLowerCase());
const pageOf = (name: string): string => `https://packagist.org/packages/${pathOf(name)}`;
const isPreview = (version: string): boolean => /dev|alpha|beta|rc|\d[._-]?[ab]\d*$/i.test(version);

/** In a minified list, each entry holds only what differs from the one before. */
function readReleases(data: unknown, name: string): Release[] | undefined {
  const entries = at(data, 'packages', name.toLowerCase());
  if (!Array.isArray(entries)) return undefined;
  const releases: Release[] = [];
  for (const entry of entries.filter(isRecord)) {
    const fields = Object.entries({ ...(at(data, 'minified') ? releases.at(-1) : {}), ...entry });
    releases.push(Object.fromEntries(fields.filter(([, value]) => value !== '__unset')));
  }
  return entries.length === 0 || releases.some((release) => textAt(release, 'version')) ? releases : undefined;
}

function askForReleases(web: WebClient, name: string, suffix: '' | '~dev'): Promise<Reply<Release[]>> {
  const url = `https://repo.packagist.org/p2/${pathOf(name)}${suffix}.json`;
  return web.ask({ service: 'packagist', url }, ({ data }) => readReleases(data, name));
}

function readHit(hit: unknown): SearchHit | undefined {
  const name = textAt(hit, 'name');
  if (!name) return undefined;
  const repository = repositoryId(textAt(hit, 'repository'));
  return {
    name,
    description: textAt(hit, 'description'),
    keywords: [],
    url: pageOf(name),
    language: 'PHP',
    repository,
  };
}

export const packagist: RegistryClient = {
  label: 'Packagist',
  names: /^\w[\w.-]*\/\w[\w.-]*$/,
  async find(web, name) {
    let reply = await askForReleases(web, name, '');
    // A package that was never tagged has only branches.
    if (reply.status === 'answered' && reply.value.length === 0) reply = await askForReleases(web, name, '~dev');
    if (reply.status !== 'answered') return reply;
    const version = latestStable(
      reply.value.flatMap((each) => textAt(each, 'version') ?? []),
      isPreview,
    );
    if (!version) return { status: 'absent' };
    const release = reply.value.find((each) => textAt(each, 'version') === version);
    const links = linksOf(
      [textAt(release, 'source', 'url'), textAt(release, 'support', 'source')],
      [textAt(release, 'homepage'), textAt(release, 'support', 'issues')],
    );
    return {
      status: 'answered',
      value: { url: pageOf(name), version, published: dayOf(textAt(release, 'time')), ...links },
    };
  },
  countDownloads(web, name) {
    const url = `${pageOf(name)}/stats.json`;
    return web.ask({ service: 'packagist', url }, ({ data }) =>
      downloadsOf(numberAt(data, 'downloads', 'total'), 'all time'),
    );
  },
  search(web, words) {
    const url = `https://packagist.org/search.json?q=${encodeURIComponent(words)}&per_page=${MOST_HITS}`;
    return web.ask({ service: 'packagist', url, isAlwaysThere: true }, ({ data }) =>
      hitsOf(at(data, 'results'), readHit),
    );
  },
};

import { entriesAt, listAt, numberAt, textAt } from '../../../text/loose-data.ts';
import {
  dayOf,
  downloadsOf,
  hitsOf,
  type Links,
  labelledLinks,
  type PackageListing,
  type RegistryClient,
  type SearchHit,
} from './client.ts';
import { latestStable } from './versions.ts';

const API = 'https://hex.pm/api/packages';
const headers = { accept: 'application/json' };

const pageOf = (name: string): string => `https://hex.pm/packages/${encodeURIComponent(name)}`;
// The top-level `repository` names a Hex repository, not the source.
const packageLinks = (data: unknown): Links => labelledLinks(entriesAt(data, 'meta', 'links'));

function readPackage(data: unknown, name: string): PackageListing | undefined {
  const releases = listAt(data, 'releases');
  const version =
    textAt(data, 'latest_stable_version') ??
    textAt(data, 'latest_version') ??
    latestStable(releases.flatMap((release) => textAt(release, 'version') ?? []));
  if (!version) return undefined;
  const release = releases.find((each) => textAt(each, 'version') === version);
  return {
    url: pageOf(name),
    version,
    published: dayOf(textAt(release, 'inserted_at')),
    downloads: downloadsOf(numberAt(data, 'downloads', 'all'), 'all time'),
    ...packageLinks(data),
  };
}

function readHit(hit: unknown): SearchHit | undefined {
  const name = textAt(hit, 'name');
  if (!name) return undefined;
  const [repository] = packageLinks(hit).repositories;
  const description = textAt(hit, 'meta', 'description');
  return { name, description, keywords: [], url: pageOf(name), language: 'Elixir', repository };
}

export const hex: RegistryClient = {
  label: 'Hex',
  names: /^\w[\w-]*$/,
  find(web, name) {
    const url = `${API}/${encodeURIComponent(name)}`;
    return web.ask({ service: 'hex', url, headers }, ({ data }) => readPackage(data, name));
  },
  search(web, words) {
    const url = `${API}?search=${encodeURIComponent(words)}&sort=recent_downloads`;
    return web.ask({ service: 'hex', url, headers, isAlwaysThere: true }, ({ data }) => hitsOf(data, readHit));
  },
};

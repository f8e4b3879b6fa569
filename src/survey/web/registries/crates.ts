import { at, listAt, numberAt, textAt, textsAt } from '../../../text/loose-data.ts';
import {
  dayOf,
  downloadsOf,
  hitsOf,
  type Links,
  linksOf,
  MOST_HITS,
  type PackageListing,
  type RegistryClient,
  type SearchHit,
} from './client.ts';

const API = 'https://crates.io/api/v1/crates';

const pageOf = (name: string): string => `https://crates.io/crates/${encodeURIComponent(name)}`;
const crateLinks = (crate: unknown): Links =>
  linksOf([textAt(crate, 'repository')], [textAt(crate, 'homepage'), textAt(crate, 'documentation')]);

function readCrate(data: unknown, name: string): PackageListing | undefined {
  const crate = at(data, 'crate');
  // The older fields serve a mirror that lacks the first. crates.io itself fills them with a false 0.0.0.
  const older = textAt(crate, 'max_stable_version') ?? textAt(crate, 'max_version');
  const version = textAt(crate, 'default_version') ?? (older === '0.0.0' ? undefined : older);
  if (!version) return undefined;
  const release = listAt(data, 'versions').find((each) => textAt(each, 'num') === version);
  return {
    url: pageOf(textAt(crate, 'name') ?? name),
    version,
    published: dayOf(textAt(release, 'created_at')),
    downloads: downloadsOf(numberAt(crate, 'downloads'), 'all time'),
    ...crateLinks(crate),
  };
}

function readHit(crate: unknown): SearchHit | undefined {
  const name = textAt(crate, 'name');
  if (!name) return undefined;
  return {
    name,
    description: textAt(crate, 'description'),
    keywords: textsAt(crate, 'keywords'),
    url: pageOf(name),
    language: 'Rust',
    repository: crateLinks(crate).repositories[0],
  };
}

export const crates: RegistryClient = {
  label: 'crates.io',
  names: /^\w[\w-]*$/,
  find(web, name) {
    const url = `${API}/${encodeURIComponent(name)}?include=default_version,downloads`;
    return web.ask({ service: 'crates', url }, ({ data }) => readCrate(data, name));
  },
  search(web, words) {
    const url = `${API}?q=${encodeURIComponent(words)}&per_page=${MOST_HITS}`;
    return web.ask({ service: 'crates', url, isAlwaysThere: true }, ({ data }) => hitsOf(at(data, 'crates'), readHit));
  },
};

import { numberAt, textAt } from '../../../text/loose-data.ts';
import {
  dayOf,
  downloadsOf,
  hitsOf,
  type Links,
  linksOf,
  type PackageListing,
  type RegistryClient,
  type SearchHit,
} from './client.ts';

const API = 'https://rubygems.org/api/v1';

const pageOf = (name: string): string => `https://rubygems.org/gems/${encodeURIComponent(name)}`;

function gemLinks(gem: unknown): Links {
  const others = ['homepage_uri', 'documentation_uri', 'bug_tracker_uri'].map((field) => textAt(gem, field));
  return linksOf([textAt(gem, 'source_code_uri')], others);
}

function readGem(gem: unknown, name: string): PackageListing | undefined {
  const version = textAt(gem, 'version');
  if (!version) return undefined;
  return {
    url: pageOf(name),
    version,
    published: dayOf(textAt(gem, 'version_created_at')),
    downloads: downloadsOf(numberAt(gem, 'downloads'), 'all time'),
    ...gemLinks(gem),
  };
}

function readHit(gem: unknown): SearchHit | undefined {
  const name = textAt(gem, 'name');
  if (!name) return undefined;
  const [repository] = gemLinks(gem).repositories;
  return { name, description: textAt(gem, 'info'), keywords: [], url: pageOf(name), language: 'Ruby', repository };
}

export const rubygems: RegistryClient = {
  label: 'RubyGems',
  pageSize: 30,
  names: /^\w[\w.-]*$/,
  find(web, name) {
    const url = `${API}/gems/${encodeURIComponent(name)}.json`;
    return web.ask({ service: 'rubygems', url }, ({ data }) => readGem(data, name));
  },
  search(web, words) {
    const url = `${API}/search.json?query=${encodeURIComponent(words)}`;
    return web.ask({ service: 'rubygems', url, isAlwaysThere: true }, ({ data }) => hitsOf(data, readHit));
  },
};

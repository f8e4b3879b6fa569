import { describe, expect, test } from 'vitest';
import { searchableRegistries, searchRegistry } from '../../../../src/survey/web/registries/search.ts';
import { askerIn, NUGET_INDEX, nugetQuery, OURS, publishing, standIn } from './stand-ins.ts';

const name = 'kiln-sdk';

describe.each([
  [
    'npm',
    '/-/v1/search?text=a%26b&size=50',
    (objects) => ({ objects }),
    { package: { name, links: { repository: OURS } } },
  ],
  ['crates', '/api/v1/crates?q=a%26b&per_page=50', (crates) => ({ crates }), { name, repository: OURS }],
  [
    'maven',
    '/solrsearch/select?q=a%26b&rows=50&wt=json',
    (docs) => ({ response: { docs } }),
    { g: 'org.acme', a: name },
  ],
  ['nuget', nugetQuery('q=a%26b&take=50'), (data) => ({ data }), { id: name, projectUrl: OURS }],
  ['rubygems', '/api/v1/search.json?query=a%26b', (gems) => gems, { name, homepage_uri: OURS }],
  ['hex', '/api/packages?search=a%26b&sort=recent_downloads', (all) => all, { name, meta: { links: { Code: OURS } } }],
  ['packagist', '/search.json?q=a%26b&per_page=50', (results) => ({ results }), { name, repository: OURS }],
])('searching %s', (registry, path, wrap, hit) => {
  async function searched(reply) {
    const { scene } = await standIn(registry, { ...NUGET_INDEX, [path]: reply });
    return searchRegistry(askerIn(scene), registry, 'a&b');
  }

  test('gives the hits that have a name', async () => {
    const wanted = registry === 'maven' ? { name: `org.acme:${name}` } : { name, repository: 'github.com/acme/kiln' };
    expect(await searched(wrap([null, hit, {}]))).toMatchObject({
      value: [{ ...wanted, url: expect.stringContaining(name) }],
    });
  });

  test('tells no hits from nonsense and from a missing search', async () => {
    expect(await searched(wrap([]))).toEqual({ status: 'answered', value: [] });
    expect(await searched({ error: 'oops' })).toMatchObject({ status: 'unknown' });
    expect(await searched(undefined)).toMatchObject({ status: 'unknown' });
  });
});

test('a private product is searched for nowhere, and nor is a registry without a search', () => {
  expect(searchableRegistries(publishing('npm', 'a', 'b'))).toEqual(['npm']);
  expect(searchableRegistries({ ...publishing('npm', 'a'), isPrivate: true })).toEqual([]);
  for (const registry of ['pypi', 'go', 'pub']) expect(searchableRegistries(publishing(registry, 'a'))).toEqual([]);
});

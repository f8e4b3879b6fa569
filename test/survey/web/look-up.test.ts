import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Registry } from '../../../src/survey/filesystem/findings.ts';
import { lookUp, servicesToAsk, uncheckedRecords } from '../../../src/survey/web/look-up.ts';
import type { Product } from '../../../src/survey/web/product.ts';
import type { PublicRecord } from '../../../src/survey/web/public-record.ts';
import { parseNpmPackage } from '../../../src/survey/web/registries/npm.ts';
import { downloadsOrigin } from '../../../src/survey/web/registries/npm-config.ts';
import { parsePypiProject } from '../../../src/survey/web/registries/pypi.ts';
import { Scene, type TestServer } from '../../support/scene.ts';

function publishing(registry: Registry, ...names: string[]): Product {
  const packages = names.map((name) => ({ registry, name, repository: undefined }));
  const identity = { name: 'kiln', aliases: [], namedBy: 'you', description: undefined, isPrivate: false };
  return { ...identity, repository: 'github.com/acme/kiln', links: {}, packages };
}

const onNpm = (repository?: string): object => ({
  'dist-tags': { latest: '2.0.0' },
  time: { '2.0.0': '2025-04-05T06:07:08Z', unpublished: null },
  repository: { url: repository },
});

async function standIn(answers: Parameters<Scene['serve']>[0]): Promise<{ scene: Scene; server: TestServer }> {
  const scene = new Scene();
  const server = await scene.serve(answers);
  Object.assign(scene.env, { DISCOVER_URL_NPM: server.origin, DISCOVER_URL_PYPI: server.origin });
  return { scene, server };
}

async function listings(scene: Scene, product: Product): Promise<PublicRecord[]> {
  const records = await lookUp(scene.system, product, new AbortController().signal, () => undefined);
  return records.filter(({ category }) => category === 'registry');
}

test('with no look-up, links are unconfirmed and twelve searches are left for an agent', () => {
  const records = uncheckedRecords({ ...publishing('npm', 'kiln'), links: { documentation: 'https://docs.test/' } });
  expect(records.slice(0, 2)).toMatchObject([
    { category: 'registry', source: 'npm', status: 'not-checked', name: 'kiln' },
    { category: 'docs', source: 'declared', status: 'unconfirmed', url: 'https://docs.test/' },
  ]);
  expect(records.flatMap(({ queries }) => queries ?? [])).toHaveLength(12);
});

test('the consent menu names everyone who would learn the name', () => {
  expect(servicesToAsk(publishing('pypi', 'a', 'b'), {})).toEqual(['PyPI', 'pypistats.org']);
  expect(servicesToAsk(publishing('npm'), {})).toEqual([]);
});

test('a scoped npm package is confirmed by its repository, with its downloads', async () => {
  const { scene } = await standIn({
    '/@acme%2fkiln': onNpm('git+ssh://git@github.com/Acme/kiln.git'),
    '/downloads/point/last-week/@acme/kiln': { downloads: 45 },
  });
  expect(await listings(scene, publishing('npm', '@acme/kiln'))).toMatchObject([
    { status: 'found', version: '2.0.0', published: '2025-04-05', downloads: { count: 45, period: 'week' } },
  ]);
});

test('a PyPI project is asked for by its normal name, and any link may confirm it', async () => {
  const info = { version: '1.2', project_urls: { Tracker: 'https://github.com/acme/kiln/issues' } };
  const { scene } = await standIn({
    '/pypi/kiln-core/json': { info, urls: [{ upload_time_iso_8601: '2024-01-02T00:00:00Z' }] },
    '/api/packages/kiln-core/recent': { data: { last_week: 7 } },
  });
  expect(await listings(scene, publishing('pypi', 'Kiln_Core'))).toMatchObject([
    { status: 'found', version: '1.2', published: '2024-01-02', downloads: { count: 7 } },
  ]);
});

test("a stranger's package is a namesake and lends no figures; one with no link is unconfirmed", async () => {
  const { scene } = await standIn({ '/kiln': onNpm('potter/kiln'), '/glaze': onNpm() });
  const [kiln, glaze] = await listings(scene, publishing('npm', 'kiln', 'glaze'));
  expect([kiln?.status, kiln?.version, glaze?.status]).toEqual(['namesake', undefined, 'unconfirmed']);
});

test.each([
  [404, 'no', 'absent'],
  [429, 'slow down', 'unknown'],
  [200, '<h1>Sign in</h1>', 'unknown'],
  [200, '{}', 'unknown'],
])('HTTP %i with %s makes the package %s', async (code, body, status) => {
  const { scene } = await standIn((_, response) => response.writeHead(code).end(body));
  for (const registry of ['npm', 'pypi'] as const)
    expect(await listings(scene, publishing(registry, 'kiln'))).toMatchObject([{ status }]);
});

test('a large monorepo has only its first packages looked up', async () => {
  const { scene, server } = await standIn({});
  const records = await listings(scene, publishing('npm', ...'abcdefg'));
  expect(server.requests).toHaveLength(5);
  expect(records.at(-1)).toMatchObject({ status: 'not-checked', note: expect.stringContaining('first 5') });
});

test('stopping keeps the answers so far', async () => {
  const { scene } = await standIn(({ url }, response) => url === '/quick' && response.writeHead(404).end());
  const stop = new AbortController();
  const records = await lookUp(scene.system, publishing('npm', 'slow', 'quick'), stop.signal, () => stop.abort());
  expect(records.slice(0, 2)).toMatchObject([{ status: 'not-checked' }, { status: 'absent' }]);
});

test("npm's address comes from the user's config, scope by scope, and never from the target's", async () => {
  const scene = new Scene();
  const { origin, requests } = await scene.serve({});
  scene.write({ '.npmrc': `registry=${origin}/target/` });
  scene.write({ '.npmrc': `@acme:registry=${origin}/scoped/` }, scene.home);
  scene.program('npm', `echo ${origin}/default/`);
  await listings(scene, publishing('npm', 'kiln', '@acme/kiln'));
  scene.env.NPM_CONFIG_REGISTRY = `${origin}/variable`;
  await listings(scene, publishing('npm', 'kiln'));
  expect(requests.sort()).toEqual(['/default/kiln', '/scoped/@acme%2fkiln', '/variable/kiln']);
});

test("a mirror's sibling host is not asked for downloads", () => {
  expect(downloadsOrigin('https://registry.example.test/')).toBeUndefined();
});

test('a reply with anything in its fields is still read', () => {
  const property = fc.property(fc.jsonValue(), (odd) => {
    const npm = { 'dist-tags': { latest: '1' }, time: odd, repository: odd, homepage: odd, versions: odd };
    const pypi = { info: { version: '1', project_urls: odd, home_page: odd }, urls: odd };
    return parseNpmPackage(npm, '').status === 'listed' && parsePypiProject(pypi, '').status === 'listed';
  });
  fc.assert(property, { seed: 1 });
});

import { describe, expect, test } from 'vitest';
import { Findings } from '../../../../src/survey/files/findings.ts';
import { identifyProduct } from '../../../../src/survey/product/product.ts';
import { registryInquiry } from '../../../../src/survey/web/registries/inquiry.ts';
import { REGISTRIES } from '../../../../src/survey/web/registries/registries.ts';
import {
  lookedUp,
  mavenMetadata,
  NUGET_INDEX,
  nugetQuery,
  OURS,
  onNpm,
  PUBLISHED,
  publishing,
  standIn,
  TIME,
} from './stand-ins.ts';

async function recordFrom(registry, name, answers) {
  const { scene } = await standIn(registry, answers);
  return (await lookedUp(scene, publishing(registry, name)))[0];
}

test('every registry has a row in the table', () => {
  expect(PUBLISHED.map(({ registry }) => registry)).toEqual(Object.keys(REGISTRIES));
});

describe.each(PUBLISHED)('$registry', ({ registry, name, replies, url, version = '2.0.0', period }) => {
  const row = { category: 'registry', source: registry, name };
  // NuGet's list of addresses stays sound, so that the question about the package is the one that fails.
  const failing = (status, body, headers?) => (request, response) =>
    NUGET_INDEX[request.url]
      ? response.end(JSON.stringify(NUGET_INDEX[request.url]))
      : response.writeHead(status, headers).end(body);

  test('a published package has its page, version, date and downloads', async () => {
    expect(await recordFrom(registry, name, replies(OURS))).toEqual({
      ...row,
      status: 'found',
      note: 'same repository',
      url,
      version,
      published: '2025-04-05',
      downloads: period && { count: 45, period },
    });
  });

  test('an unpublished package is absent', async () => {
    const answers = registry === 'nuget' ? failing(200, '{"data":[]}') : failing(404, 'no such package');
    expect(await recordFrom(registry, name, answers)).toMatchObject({ status: 'absent' });
  });

  test.each([
    ['throttled', 429, '<h1>Slow down</h1>', /limiting requests; try again in 90 s/],
    ['broken', 500, '', /HTTP 500/],
    ['a sign-in page', 200, '<!doctype html><p>Sign in', /web page/],
    ['cut short', 200, '{"name":"ki', /no sense/],
    ['of another shape', 200, '{"data":[7],"packages":{"acme/kiln":[{}]}}', /no sense/],
    ['empty', 200, '', /no sense/],
  ])('a reply that is %s leaves it unknown, and says why', async (_, status, body, reason) => {
    const record = await recordFrom(registry, name, failing(status, body, { 'retry-after': '90' }));
    expect(record).toEqual({ ...row, status: 'unknown', note: expect.stringMatching(reason) });
  });

  // A Go module's name is its address, so it has no namesakes.
  if (registry !== 'go')
    test("a stranger's package is a namesake, and lends no figures", async () => {
      const note = 'same name, but published from github.com/acme/kiln-works';
      expect(await recordFrom(registry, name, replies(`${OURS}-works`))).toEqual({
        ...row,
        status: 'namesake',
        url,
        note,
      });
    });

  test.each([true, false])('it is asked only about what is not private (private: %s)', async (isPrivate) => {
    const { scene, requests } = await standIn(registry, {});
    const manifests = [{ path: 'manifest', zone: 'shipped', registry, name, isPrivate, links: {} }];
    const product = identifyProduct({ findings: { ...new Findings(), manifests }, folderName: 'kiln' });
    await lookedUp(scene, product);
    expect(requests.length === 0).toBe(isPrivate);
  });

  test('only the first five packages of a monorepo are asked about', async () => {
    const { scene, requests } = await standIn(registry, failing(404, ''));
    const records = await lookedUp(
      scene,
      publishing(registry, ...[...'abcdefg'].map((letter) => `${name}zz${letter}`)),
    );
    expect(new Set(requests.join().match(/zz./g))).toEqual(new Set(['zza', 'zzb', 'zzc', 'zzd', 'zze']));
    expect(records.slice(5)).toMatchObject(
      Array(2).fill({ status: 'not-checked', note: expect.stringContaining('first 5') }),
    );
  });

  test('a name that is not a package name is never sent', async () => {
    const { scene, requests } = await standIn(registry, {});
    const records = await lookedUp(scene, publishing(registry, `${name}/../x`, `${name}?x`, `${name} x`));
    expect([requests, records.map(({ status }) => status)]).toEqual([[], Array(3).fill('not-checked')]);
  });
});

test('the cap counts each registry apart', () => {
  const packages = [...publishing('npm', ...'abcde').packages, ...publishing('pypi', 'f').packages];
  expect(registryInquiry.recipients({ ...publishing('npm'), packages }, {})).toEqual([
    'npm',
    'PyPI',
    'pypistats.org',
    'GitHub',
  ]);
});

test.each([
  ['a withdrawn package', 'npm', 'kiln', { '/kiln': { time: { unpublished: { time: TIME } } } }, { status: 'absent' }],
  ['a package with no link', 'npm', 'kiln', { '/kiln': onNpm() }, { status: 'unconfirmed', version: '2.0.0' }],
  [
    'a package whose downloads make no sense',
    'npm',
    'kiln',
    { '/kiln': onNpm('acme/kiln'), '/downloads/point/last-week/kiln': 'oops' },
    { status: 'found', note: expect.stringContaining('downloads unknown') },
  ],
  [
    'a package too large to read whole',
    'npm',
    'kiln',
    { '/kiln': ' '.repeat(17 * 2 ** 20), '/kiln/latest': { name: 'kiln', version: '2.0.0', repository: OURS } },
    { status: 'found', version: '2.0.0' },
  ],
  [
    'a module on a mirror without @latest',
    'go',
    'kiln.example/kiln',
    {
      '/kiln.example/kiln/@v/list': 'v1.10.0\nv1.11.0-rc.1\nv1.9.0\n',
      '/kiln.example/kiln/@v/v1.10.0.info': { Version: 'v1.10.0' },
    },
    { status: 'found', version: 'v1.10.0' },
  ],
  [
    'an artifact whose newest upload is a candidate',
    'maven',
    'org.acme:kiln',
    { '/maven2/org/acme/kiln/maven-metadata.xml': mavenMetadata('1.9-jre', '1.10-jre', '2.0-RC1') },
    { status: 'unconfirmed', version: '1.10-jre' },
  ],
  [
    'a package that was never tagged',
    'packagist',
    'acme/kiln',
    {
      '/p2/acme/kiln.json': { packages: { 'acme/kiln': [] } },
      '/p2/acme/kiln~dev.json': { packages: { 'acme/kiln': [{ version: 'dev-main', source: { url: OURS } }] } },
    },
    { status: 'found', version: 'dev-main' },
  ],
  [
    'an index that leads elsewhere',
    'nuget',
    'Kiln',
    {
      '/v3/index.json': { resources: [{ '@type': 'SearchQueryService', '@id': 'https://other.example/query' }] },
      [nugetQuery('q=packageid:Kiln')]: { data: [] },
    },
    { status: 'unknown' },
  ],
])('%s on %s', async (_, registry, name, answers, wanted) => {
  expect(await recordFrom(registry, name, answers)).toMatchObject(wanted);
});

test('a package with no repository is confirmed by its home page', async () => {
  const { scene } = await standIn('npm', { '/kiln': { ...onNpm(), homepage: 'http://www.kiln.example' } });
  const subject = { ...publishing('npm', 'kiln'), links: { homepage: 'https://kiln.example/' } };
  expect(await lookedUp(scene, subject)).toMatchObject([{ status: 'found', note: 'same home page' }]);
});

test.each([
  [['2.9.4', '3.1.0', '2.9.5'], '3.1.0'],
  [['3.0.0', '3.1.0-RC2'], '3.0.0'],
  [['3.1.0-RC2', '3.1.0-RC3'], '3.1.0-RC3'],
  [['20030203.000550', 'r09', '2.15.0'], '2.15.0'],
  [['33.0-jre', '33.0-android'], '33.0-android'],
])('of the Maven uploads %j the latest is %s', async (uploads, version) => {
  const answers = { '/maven2/org/acme/kiln/maven-metadata.xml': mavenMetadata(...uploads) };
  expect((await recordFrom('maven', 'org.acme:kiln', answers)).version).toBe(version);
});

test('an npm package with no latest tag has its highest stable version', async () => {
  const answers = {
    '/kiln': { 'dist-tags': { next: '2.0.0-1' }, versions: { '1.9.0': {}, '1.10.0': {}, '2.0.0-1': {} } },
  };
  expect((await recordFrom('npm', 'kiln', answers)).version).toBe('1.10.0');
});

test('a module that the Go proxy lacks is not called unpublished', async () => {
  expect((await recordFrom('go', 'github.com/acme/kiln', {})).note).toMatch(/^not in the Go proxy's cache/);
});

test.each([
  ['the registry has the old name', { '/repos/ada/kiln': 'acme/kiln', '/repos/acme/kiln': 'acme/kiln' }, 'found'],
  ['the target has the old name', { '/repos/ada/kiln': 'Ada/kiln', '/repos/acme/kiln': 'Ada/kiln' }, 'found'],
  ['they are two repositories', { '/repos/ada/kiln': 'ada/kiln', '/repos/acme/kiln': 'acme/kiln' }, 'namesake'],
])('a package that names another repository, when %s', async (_, names, status) => {
  const { scene } = await standIn('npm', { '/kiln': onNpm('https://github.com/ada/kiln') });
  await standIn(
    'github',
    Object.fromEntries(Object.entries(names).map(([path, full_name]) => [path, { full_name }])),
    scene,
  );
  expect((await lookedUp(scene, publishing('npm', 'kiln')))[0].status).toBe(status);
});

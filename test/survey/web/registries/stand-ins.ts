import { WebClient } from '../../../../src/survey/web/ask.ts';
import { registryInquiry } from '../../../../src/survey/web/registries/inquiry.ts';
import { Scene } from '../../../support/scene.ts';

export const OURS = 'https://github.com/acme/kiln';
export const TIME = '2025-04-05T06:07:08Z';

export const askerIn = (scene) => new WebClient(scene.system, new AbortController().signal);

export function publishing(registry, ...names) {
  const packages = names.map((name) => ({ registry, name, repository: undefined }));
  const identity = { name: 'kiln', aliases: [], namedBy: 'you', description: undefined, isPrivate: false };
  return { ...identity, repository: 'github.com/acme/kiln', links: {}, packages, addedSites: [] };
}

export async function standIn(registry, answers, scene = new Scene()) {
  const { origin, requests } = await scene.serve(answers);
  scene.env[`DISCOVER_URL_${registry.toUpperCase()}`] = origin;
  return { scene, requests };
}

export async function lookedUp(scene, subject) {
  let records = [];
  await registryInquiry.run(subject, askerIn(scene), (latest) => {
    records = latest;
  });
  return records;
}

export const onNpm = (repository?) => ({
  'dist-tags': { latest: '2.0.0', next: '3.0.0-rc.1' },
  time: { '2.0.0': TIME, unpublished: null },
  repository: { url: repository },
});

export const mavenMetadata = (...versions) =>
  `<metadata><versioning><release>${versions.at(-1)}</release><versions>${versions
    .map((version) => `<version>${version}</version>`)
    .join('')}</versions><lastUpdated>20250405060708</lastUpdated></versioning></metadata>`;

export const nugetQuery = (terms) => `/query?${terms}&prerelease=true&semVerLevel=2.0.0`;
export const NUGET_INDEX = {
  '/v3/index.json': {
    resources: [
      { '@type': 'SearchQueryService', '@id': 'https://search.nuget.org/query' },
      { '@type': 'RegistrationsBaseUrl/3.6.0', '@id': 'https://api.nuget.org/history/' },
      { '@type': 'PackageBaseAddress/3.0.0', '@id': 'https://api.nuget.org/files/' },
    ],
  },
};

/** For each registry: a package, what the registry says of it given its source link, and the record to expect. */
export const PUBLISHED = [
  {
    registry: 'npm',
    name: '@acme/kiln',
    replies: (link) => ({
      '/@acme%2fkiln': onNpm(`git+${link}.git`),
      '/downloads/point/last-week/@acme/kiln': { downloads: 45 },
    }),
    url: 'https://www.npmjs.com/package/@acme/kiln',
    period: 'week',
  },
  {
    registry: 'pypi',
    name: 'Kiln_.Core',
    replies: (link) => ({
      '/pypi/kiln-core/json': {
        info: {
          version: '2.0.0',
          project_urls: { Funding: 'https://github.com/sponsors/acme', Bugs: `${link}/issues` },
        },
        urls: [{ upload_time_iso_8601: '2025-05-01T00:00:00Z' }, { upload_time_iso_8601: TIME }],
      },
      '/api/packages/kiln-core/recent': { data: { last_day: 1, last_week: 45 } },
    }),
    url: 'https://pypi.org/project/kiln-core/',
    period: 'week',
  },
  {
    registry: 'crates',
    name: 'kiln',
    replies: (repository) => ({
      '/api/v1/crates/kiln?include=default_version,downloads': {
        crate: { default_version: '2.0.0', max_version: '0.0.0', downloads: 45, recent_downloads: 3, repository },
        versions: [{ num: '2.0.0', created_at: TIME }],
      },
    }),
    url: 'https://crates.io/crates/kiln',
    period: 'all time',
  },
  {
    registry: 'maven',
    name: 'org.acme:kiln',
    replies: (link) => ({
      '/maven2/org/acme/kiln/maven-metadata.xml': mavenMetadata('1.0', '2.0.0'),
      '/maven2/org/acme/kiln/2.0.0/kiln-2.0.0.pom':
        '<project><parent><groupId>org.acme</groupId><artifactId>base</artifactId><version>7</version></parent></project>',
      '/maven2/org/acme/base/7/base-7.pom': `<project><properties><home>${link}</home></properties><scm><url>\${home}</url></scm></project>`,
    }),
    url: 'https://central.sonatype.com/artifact/org.acme/kiln',
  },
  {
    registry: 'nuget',
    name: 'Acme.Kiln',
    replies: (link) => ({
      ...NUGET_INDEX,
      [nugetQuery('q=packageid:Acme.Kiln')]: {
        data: [{ id: 'acme.Kiln', version: '3.0.0-rc.1', totalDownloads: 45, versions: [{ version: '2.0.0+b7' }] }],
      },
      '/history/acme.kiln/index.json': {
        items: ['1.0.0', '1.9.0', '2.1.0'].map((lower) => ({ lower, '@id': `https://api.nuget.org/page/${lower}` })),
      },
      '/page/1.9.0': { items: [{ catalogEntry: { version: '2.0.0+b7', published: TIME } }] },
      '/files/acme.kiln/2.0.0/acme.kiln.nuspec': `<package><metadata><repository url="${link}"/></metadata></package>`,
    }),
    url: 'https://www.nuget.org/packages/Acme.Kiln',
    period: 'all time',
  },
  {
    registry: 'rubygems',
    name: 'kiln',
    replies: (link) => ({
      '/api/v1/gems/kiln.json': {
        version: '2.0.0',
        version_created_at: TIME,
        downloads: 45,
        source_code_uri: `${link}/tree/v2.0.0`,
      },
    }),
    url: 'https://rubygems.org/gems/kiln',
    period: 'all time',
  },
  {
    registry: 'go',
    name: 'github.com/Acme/kiln/v2',
    replies: () => ({ '/github.com/!acme/kiln/v2/@latest': { Version: 'v2.0.0', Time: TIME } }),
    url: 'https://pkg.go.dev/github.com/Acme/kiln/v2',
    version: 'v2.0.0',
  },
  {
    registry: 'hex',
    name: 'kiln',
    replies: (link) => ({
      '/api/packages/kiln': {
        repository: 'hexpm',
        latest_version: '3.0.0-rc.1',
        latest_stable_version: '2.0.0',
        releases: [{ version: '3.0.0-rc.1' }, { version: '2.0.0', inserted_at: TIME }],
        downloads: { all: 45, week: 2 },
        meta: { links: { GitHub: link } },
      },
    }),
    url: 'https://hex.pm/packages/kiln',
    period: 'all time',
  },
  {
    registry: 'packagist',
    name: 'Acme/kiln',
    replies: (url) => ({
      '/p2/acme/kiln.json': {
        minified: 'composer/2.0',
        packages: {
          'acme/kiln': [
            { version: 'v3.0.0-RC1', time: '2025-09-09T00:00:00Z', source: { url }, homepage: OURS },
            { version: 'v2.0.0', time: TIME, homepage: '__unset' },
          ],
        },
      },
      '/packages/acme/kiln/stats.json': { downloads: { total: 45, monthly: 2 } },
    }),
    url: 'https://packagist.org/packages/acme/kiln',
    version: 'v2.0.0',
    period: 'all time',
  },
  {
    registry: 'pub',
    name: 'kiln',
    replies: (repository) => ({
      '/api/packages/kiln': { latest: { version: '2.0.0', published: TIME, pubspec: { repository } } },
      '/api/packages/kiln/score': { downloadCount30Days: 45 },
    }),
    url: 'https://pub.dev/packages/kiln',
    period: '30 days',
  },
];

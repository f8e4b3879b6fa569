import { describe, expect, test } from 'vitest';
import { WebClient } from '../../../../src/survey/web/ask.ts';
import { communityInquiries } from '../../../../src/survey/web/community/inquiries.ts';
import { Scene } from '../../../support/scene.ts';

const KILN = {
  name: 'kiln',
  aliases: [],
  repository: 'github.com/acme/kiln',
  links: {},
  packages: [{ registry: 'crates', name: 'kiln', repository: 'github.com/acme/kiln' }],
  isPrivate: false,
  addedSites: [],
};

const reply = (status, body, headers = {}) => ({ isReply: true, status, body, headers });

/** Runs every inquiry with one service on loopback, which answers by a part of the path. */
async function lookedUp(service, answers, changes = {}, env = {}) {
  const scene = new Scene();
  const tokens = [];
  const { origin, requests } = await scene.serve(({ url, headers: sent }, response) => {
    tokens.push(sent.authorization);
    const answer = Object.entries<never>(answers).find(([part]) => url.includes(part))?.[1] ?? reply(404, {});
    const { status, body, headers } = 'isReply' in answer ? answer : reply(200, answer);
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  Object.assign(scene.env, env, { [`DISCOVER_URL_${service.toUpperCase()}`]: origin });
  const subject = { ...KILN, ...changes } as never;
  const asker = new WebClient(scene.system, new AbortController().signal);
  const rows = communityInquiries.map((inquiry) => inquiry.unchecked(subject, scene.env));
  await Promise.all(
    communityInquiries.map((inquiry, place) => inquiry.run(subject, asker, (records) => (rows[place] = records))),
  );
  const source = service === 'stackexchange' ? 'stackoverflow' : service;
  const row = (category) =>
    rows
      .flat()
      .find((record) => record.category === category && [source, 'declared', 'repository'].includes(record.source));
  return { row, requests, tokens, pauses: scene.pauses };
}

const project = (name, description, language) => ({ name, full_name: `fan/${name}`, description, language });
const crate = (name, repository = `https://github.com/fan/${name}`) => ({ name, id: name, repository });
const throttled = reply(429, 'Slow down', { 'retry-after': '60' });

describe.each([
  {
    service: 'github',
    category: 'issues',
    found: { '/repos/acme/kiln': { full_name: 'acme/oven' }, 'acme%2Foven%20is%3Aissue': { total_count: 12 } },
    wanted: { count: 12, extent: 'substantial', url: 'https://github.com/acme/oven/issues' },
    nothing: {},
    limited: reply(403, {}, { 'x-ratelimit-remaining': '0' }),
  },
  {
    service: 'gitlab',
    category: 'issues',
    changes: { repository: 'gitlab.com/acme/tools/kiln' },
    found: {
      '/issues': reply(200, [{}], { 'x-total': '3' }),
      '/projects/acme%2Ftools%2Fkiln': { path_with_namespace: 'acme/tools/kiln' },
    },
    wanted: { count: 3, extent: 'sparse', url: 'https://gitlab.com/acme/tools/kiln/-/issues' },
    nothing: { '': { path_with_namespace: 'acme/tools/kiln', issues_enabled: false } },
  },
  {
    service: 'codeberg',
    category: 'issues',
    changes: { repository: 'codeberg.org/acme/kiln' },
    found: {
      'type=issues': reply(200, [{}], { 'x-total-count': '9' }),
      '/repos/acme/kiln': { full_name: 'acme/kiln' },
    },
    wanted: { count: 9, url: 'https://codeberg.org/acme/kiln/issues' },
    nothing: { '': { full_name: 'acme/kiln', has_issues: false } },
  },
  {
    service: 'stackexchange',
    category: 'qa',
    found: { '/tags/kiln/info': { items: [{ name: 'kiln', count: 40 }] } },
    wanted: { count: 40, url: 'https://stackoverflow.com/questions/tagged/kiln' },
    nothing: { '': { items: [] } },
    limited: reply(400, { error_id: 502, error_name: 'throttle_violation' }),
  },
  {
    service: 'hn',
    category: 'blogs',
    found: { '': { nbHits: 900, hits: [{ title: 'Show HN: Kiln' }, { title: 'Kilns of old' }, null] } },
    wanted: { count: 1, note: 'sparse: at least 1 post' },
    nothing: { '': { nbHits: 1, hits: [{ title: 'Kilns of old' }] } },
  },
  {
    service: 'devto',
    category: 'tutorials',
    found: { 'tag=kiln': [{ title: 'First steps', tag_list: ['kiln'] }, { title: 'Other' }] },
    wanted: { count: 1, url: 'https://dev.to/t/kiln' },
    nothing: { '': [] },
  },
  {
    service: 'github',
    category: 'sdks',
    found: {
      '/search/repositories': {
        items: [
          { name: 'kiln-client', full_name: 'Acme/Kiln' },
          { ...project('kiln-sdk', 'Ours alone', 'C'), private: true },
          project('pykiln', 'A Kiln client', 'Python'),
          project('kiln-sdk-go', null, 'Go'),
          project('kilnish-sdk', 'Unrelated', 'Ruby'),
        ],
      },
    },
    wanted: { count: 2, languages: ['Go', 'Python'] },
    nothing: { '': { total_count: 0, items: [] } },
  },
  {
    service: 'crates',
    category: 'plugins',
    found: {
      '': { crates: [crate('kiln-macros', 'https://github.com/acme/kiln'), crate('kilns'), crate('kiln-glaze')] },
    },
    wanted: { count: 1, languages: ['Rust'], url: expect.stringContaining('kiln-glaze') },
    nothing: { '': { crates: [crate('kiln', 'https://github.com/acme/kiln')] } },
  },
])('$category on $service', ({ service, category, changes, found, wanted, nothing, limited = throttled }) => {
  test.each([
    ['found', found, { status: 'found', ...wanted }],
    ['not found', nothing, { status: 'absent' }],
    ['throttled', { '': limited }, { status: 'unknown', note: expect.stringContaining('limiting requests') }],
    ['of another shape', { '': { surprise: 1 } }, { status: 'unknown', note: 'its reply made no sense' }],
    ['cut short', { '': reply(200, '{"items":[') }, { status: 'unknown' }],
  ])('%s', async (_, answers, record) => {
    expect((await lookedUp(service, answers, changes)).row(category)).toMatchObject(record);
  });
});

test('a common word counts only with a second sign', async () => {
  const spark = { name: 'spark' };
  const blogs = async (...hits) => (await lookedUp('hn', { '': { hits } }, spark)).row('blogs');
  const stray = { title: 'A spark of genius' };
  expect(await blogs(stray)).toMatchObject({ status: 'unconfirmed', note: expect.stringContaining('unreliable') });
  expect(await blogs(stray, { title: 'Spark 2', url: 'https://github.com/acme/kiln/releases' })).toMatchObject({
    status: 'found',
    count: 1,
  });
  const items = [['spark', 'rust'], ['spark', 'scala'], ['rust']].map((tags) => ({ title: 'A spark', tags }));
  expect((await lookedUp('stackexchange', { '': { items } }, spark)).row('qa')).toMatchObject({ count: 1 });
});

test("a namesake's plugins are not the product's", async () => {
  const { row } = await lookedUp('crates', { '': { crates: [crate('kiln'), crate('kiln-glaze')] } });
  expect(row('plugins').status).toBe('unconfirmed');
});

test('with no tag, Stack Overflow is searched at once: a back-off holds for one method', async () => {
  const { row, pauses } = await lookedUp('stackexchange', {
    '/tags/': { items: [], backoff: 3 },
    '/search/': { items: [{ title: 'Why is &quot;Kiln&quot; slow?' }, { title: 'Other' }] },
  });
  expect(row('qa')).toMatchObject({ status: 'found', count: 1 });
  expect(pauses).not.toContain(3000);
});

test("GitHub's secondary limit is a limit, although it comes with no header", async () => {
  const { row } = await lookedUp('github', {
    '': reply(403, { message: 'You have exceeded a secondary rate limit.' }),
  });
  expect(row('sdks')).toMatchObject({ status: 'unknown', note: 'it is limiting requests; try again in 60 s' });
});

test('a full page of gems is not all of them', async () => {
  const gems = Array.from({ length: 30 }, (_, n) => ({ name: `kiln-${n}`, info: 'A plugin for kiln' }));
  const { row } = await lookedUp('rubygems', { '': gems }, { packages: [{ registry: 'rubygems', name: 'kiln' }] });
  expect(row('plugins').note).toContain('at least 30 plugins');
});

test("GITHUB_TOKEN goes to GitHub alone, and a private product's name to no registry", async () => {
  const env = { GITHUB_TOKEN: 'made-up' };
  const github = await lookedUp('github', { '': reply(401, {}) }, {}, env);
  expect(github.tokens).toEqual(['Bearer made-up', 'Bearer made-up']);
  expect(github.row('issues').note).toContain('GITHUB_TOKEN');
  expect((await lookedUp('hn', {}, {}, env)).tokens).toEqual([undefined]);
  expect((await lookedUp('crates', {}, { isPrivate: true })).requests).toEqual([]);
});

test.each([
  [{ repository: 'git.example/acme/kiln' }, 'not-checked'],
  [{ links: { issues: 'https://bugs.example/kiln' } }, 'unconfirmed'],
  [{ urlRules: { added: [], offLimits: ['https://github.com/acme'] } }, 'not-checked'],
])('a tracker that cannot be asked is not absent: %j', async (changes, status) => {
  const { row, requests } = await lookedUp('github', {}, changes);
  expect(row('issues').status).toBe(status);
  expect(requests.filter((path) => path.startsWith('/repos/'))).toEqual([]);
});

test('a declared tracker comes before the repository, and is kept when its look-up fails', async () => {
  const links = { issues: 'https://gitlab.com/acme/tools/bugs/issues' };
  const { row, requests } = await lookedUp('gitlab', { '': throttled }, { links });
  expect(requests).toEqual(['/api/v4/projects/acme%2Ftools%2Fbugs']);
  expect(row('issues')).toMatchObject({ source: 'declared', url: links.issues });
});

import { expect, test } from 'vitest';
import { WebClient } from '../../../src/survey/web/ask.ts';
import { isPrivateHost } from '../../../src/system/addresses.ts';
import { publicOnly } from '../../../src/system/undici.ts';
import { Scene } from '../../support/scene.ts';

const CRATE = { service: 'crates', url: 'https://crates.example/api/kiln' } as const;
const askerIn = (scene, rules?) => new WebClient(scene.system, new AbortController().signal, rules);
const name = ({ data }) => data?.name;

async function crates(scene, answers) {
  const server = await scene.serve(answers);
  scene.env.DISCOVER_URL_CRATES = server.origin;
  return server;
}

test('an answer is cached for a day by its full address', async () => {
  const scene = new Scene();
  const { requests } = await crates(scene, { '/api/kiln': { name: 'kiln' } });
  await askerIn(scene).ask(CRATE, name);
  expect(await askerIn(scene).ask(CRATE, name)).toEqual({ status: 'answered', value: 'kiln' });
  expect(requests).toHaveLength(1);
  scene.system.now = () => new Date('2026-01-16T12:00:01Z');
  await askerIn(scene).ask(CRATE, name);
  expect(requests).toHaveLength(2);
  await crates(scene, { '/api/kiln': { name: 'mirror' } });
  expect(await askerIn(scene).ask(CRATE, name)).toMatchObject({ value: 'mirror' });
});

test.each([
  [500, '{}'],
  [200, '<h1>Sign in</h1>'],
  [200, '{}'],
])('a failure (%i, %s) is an unknown, and is asked again next time', async (status, body) => {
  const scene = new Scene();
  const { requests } = await crates(scene, (_, response) => response.writeHead(status).end(body));
  for (const _ of [1, 2]) expect(await askerIn(scene).ask(CRATE, name)).toMatchObject({ status: 'unknown' });
  expect(requests).toHaveLength(2);
});

test('a short Retry-After is waited out, and a long one ends the asking', async () => {
  const scene = new Scene();
  const waits = ['2', undefined, '120'];
  const { requests } = await crates(scene, (_, response) => {
    const wait = waits.shift();
    response.writeHead(wait ? 429 : 200, wait ? { 'retry-after': wait } : {}).end('{"name":"kiln"}');
  });
  const asker = askerIn(scene);
  expect(await asker.ask(CRATE, name)).toMatchObject({ value: 'kiln' });
  expect(scene.pauses).toContain(2000);
  for (const other of ['a', 'b']) {
    expect(await asker.ask({ ...CRATE, url: `${CRATE.url}-${other}` }, name)).toEqual({
      status: 'unknown',
      reason: 'it is limiting requests; try again in 120 s',
    });
  }
  expect(requests).toHaveLength(3);
});

test('a token does not follow a redirect to another host', async () => {
  const scene = new Scene();
  const tokens: unknown[] = [];
  const other = await scene.serve(({ headers }, response) => {
    tokens.push(headers.authorization);
    response.end('{"name":"moved"}');
  });
  await crates(scene, ({ headers }, response) => {
    tokens.push(headers.authorization);
    response.writeHead(302, { location: other.origin }).end();
  });
  const reply = await askerIn(scene, { added: [other.origin], offLimits: [] }).ask(
    { ...CRATE, secretHeaders: { authorization: 'made-up' } },
    name,
  );
  expect([reply, tokens]).toEqual([{ status: 'answered', value: 'moved' }, ['made-up', undefined]]);
});

test('neither a link nor a redirect leads to a private address that the user did not add', async () => {
  const scene = new Scene();
  const inner = await scene.serve({ '/': 'secret' });
  const added = await scene.serve((_, response) => response.writeHead(302, { location: inner.origin }).end());
  const asker = askerIn(scene, { added: [added.origin], offLimits: [] });
  for (const url of [inner.origin, added.origin]) {
    expect(await asker.ask({ service: 'site', url }, ({ body }) => body)).toMatchObject({
      reason: expect.stringContaining('private address'),
    });
  }
  expect([added.requests, inner.requests]).toEqual([['/'], []]);
});

test('an off-limits address is not asked', async () => {
  const scene = new Scene();
  const { requests } = await crates(scene, {});
  const reply = await askerIn(scene, { added: [], offLimits: ['https://crates.example/api'] }).ask(CRATE, name);
  expect([reply, requests]).toEqual([{ status: 'unknown', reason: 'it is off-limits' }, []]);
});

test('private addresses are known in all their spellings, and behind a public name', async () => {
  const hosts = [
    'localhost',
    'wiki',
    'a.localhost',
    '10.1.2.3',
    '172.31.0.1',
    '[::1]',
    '[::ffff:7f00:1]',
    '[fd00::1]',
    '0.0.0.0',
  ];
  expect(hosts.filter((host) => !isPrivateHost(host))).toEqual([]);
  expect(['docs.example.com', '172.32.0.1', '[2001:db8::1]'].filter(isPrivateHost)).toEqual([]);
  const resolver = publicOnly((_host, _options, done) => done(null, [{ address: '192.168.1.1', family: 4 }]));
  expect(await new Promise((resolve) => resolver('docs.example.com', {}, resolve))).toBeInstanceOf(Error);
});

import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { WebClient } from '../../../src/survey/web/ask.ts';
import { Scene } from '../../support/scene.ts';

const OPTIONS = { seconds: 20, mostBytes: 1024 };
const SWELLING = gzipSync(Buffer.alloc(2 ** 24, 'a'));

test.each([
  ['announced', { 'content-encoding': 'gzip' }],
  ['unannounced', {}],
])('a reply that swells from %s gzip is cut at the limit', async (_, headers) => {
  const scene = new Scene();
  const { origin } = await scene.serve((_, response) => void response.writeHead(200, headers).end(SWELLING));
  expect(await scene.system.http.get(origin, OPTIONS)).toMatchObject({ isCut: true, body: 'a'.repeat(1024) });
});

test('a reply that is nested too deeply is an unknown', async () => {
  const scene = new Scene();
  const { origin } = await scene.serve({ '/kiln': '['.repeat(100_000) + ']'.repeat(100_000) });
  scene.env.DISCOVER_URL_CRATES = origin;
  const asker = new WebClient(scene.system, new AbortController().signal);
  const reply = await asker.ask({ service: 'crates', url: 'https://crates.example/kiln' }, ({ data }) => data);
  expect(reply).toMatchObject({ status: 'unknown', reason: 'its reply made no sense' });
});

import { expect, test } from 'vitest';
import { lookUp } from '../../../src/survey/web/look-up.ts';
import { API_PACES } from '../../../src/survey/web/public-apis.ts';
import { surveyed } from '../../support/command.ts';
import { Scene } from '../../support/scene.ts';

async function standInForEveryService(scene, answer) {
  const server = await scene.serve(answer);
  for (const service of Object.keys(API_PACES)) scene.env[`DISCOVER_URL_${service.toUpperCase()}`] = server.origin;
  return server.requests;
}

test('nothing is sent unasked, and a private name reaches no registry', async () => {
  const scene = new Scene({ 'package.json': { name: 'skunkworks', private: true }, 'a.js': '1\n' });
  const requests = await standInForEveryService(scene, {});
  expect((await surveyed(scene)).phases.web).toBe('skipped');
  expect(requests).toEqual([]);
  await surveyed(scene, '--web');
  expect(requests.length).toBeGreaterThan(0);
  expect(requests.filter((path) => /^\/(skunkworks|-\/v1|downloads)/.test(path))).toEqual([]);
});

test('offline, the phase is partial with reasons, and the rest of the run is unharmed', async () => {
  const scene = new Scene({ 'pyproject.toml': '[project]\nname = "kilnworks"\n', 'a.py': 'x = 1\n' });
  const { phases, publicInformation, primaryLanguage } = await surveyed(scene, '--web');
  expect([phases.web, phases.filesystem, primaryLanguage]).toEqual(['partial', 'done', 'Python']);
  const asked = publicInformation.filter(({ status }) => status !== 'not-checked');
  expect(new Set(asked.map(({ status, note }) => `${status} ${/unreachable/.test(note)}`))).toEqual(
    new Set(['unknown true']),
  );
});

test.each([
  ['acme', 'found', 'available'],
  ['stranger', 'unconfirmed', 'unavailable'],
])('when %s publishes the name, questions about it are %s', async (publisher, status, community) => {
  const manifest = '[project]\nname = "kilnworks"\n[project.urls]\nSource = "https://github.com/acme/kilnworks"\n';
  const scene = new Scene({ 'pyproject.toml': manifest, 'a.py': 'x = 1\n' });
  const reply = {
    info: { version: '1.0', project_urls: { Source: `https://github.com/${publisher}/kilnworks` } },
    items: [{ name: 'kilnworks', count: 40 }],
  };
  await standInForEveryService(scene, (_, response) => response.end(JSON.stringify(reply)));
  const { publicInformation, availability } = await surveyed(scene, '--web');
  expect(publicInformation.find(({ source }) => source === 'stackoverflow')).toMatchObject({ status });
  expect(availability.community.status).toBe(community);
});

test('a failed row names the service and gives the reason, once', async () => {
  const scene = new Scene({ 'pyproject.toml': '[project]\nname = "kilnworks"\n', 'a.py': 'x = 1\n' });
  await standInForEveryService(scene, (_, response) => response.writeHead(500).end());
  scene.env.SEARXNG_URL = scene.env.DISCOVER_URL_PYPI;
  await surveyed(scene, '--web');
  const rows = scene.read('inventory.md').split('\n');
  expect(rows.filter((row) => /^\| (Official docs|Package registry) \(/.test(row))).toEqual([
    '| Official docs (SearXNG) | Could not ask | it answered HTTP 500 |',
    '| Package registry (PyPI) | Could not ask | kilnworks, it answered HTTP 500 |',
  ]);
});

test('stopping keeps the answers so far, and leaves the rest not checked', async () => {
  const scene = new Scene();
  await standInForEveryService(scene, ({ url }, response) => url.startsWith('/pypi/') && response.writeHead(404).end());
  const packages = [{ registry: 'pypi', name: 'kilnworks' }];
  const subject = { name: 'kilnworks', aliases: [], links: {}, packages, addedSites: [] };
  const stop = new AbortController();
  const isAnswered = ({ status }) => status === 'absent';
  const records = await lookUp(scene.system, subject, stop.signal, (soFar) => soFar.some(isAnswered) && stop.abort());
  expect(records.filter(({ status }) => status !== 'not-checked')).toMatchObject([
    { source: 'pypi', status: 'absent' },
  ]);
});

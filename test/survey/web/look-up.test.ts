import { expect, test } from 'vitest';
import { lookUp } from '../../../src/survey/web/look-up.ts';
import { SERVICE_PACES } from '../../../src/survey/web/services.ts';
import { surveyed } from '../../support/command.ts';
import { Scene } from '../../support/scene.ts';

async function standInForEveryService(scene, answer) {
  const server = await scene.serve(answer);
  for (const service of Object.keys(SERVICE_PACES)) scene.env[`DISCOVER_URL_${service.toUpperCase()}`] = server.origin;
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

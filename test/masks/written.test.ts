import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { aboveToken, repositoryId, withoutCredentials } from '../../src/text/urls.ts';
import { clipped } from '../../src/text/wording.ts';
import { discover, unattended } from '../support/command.ts';
import { noise } from '../support/noise.ts';
import { Scene } from '../support/scene.ts';

const RANDOM = noise(36);
const TOKEN = `ghp_${RANDOM}`;

test('no secret from the target, or typed by the user, is written or printed', async () => {
  const scene = new Scene({
    'a.js': '1\n',
    'package.json': {
      name: 'a',
      description: `Try it with ${TOKEN}`,
      scripts: { test: `API_KEY=${RANDOM} node --test` },
    },
    '.github/workflows/ci.yml': `on: push\njobs:\n  test:\n    steps:\n      - run: npm ci\n      - run: T=${TOKEN} node --test\n`,
  });
  const typed = [
    ...['--note', `Use postgres://app:${RANDOM}@db/app`],
    ...['--add', `https://docs.test/share/${RANDOM}/guide`],
    ...['--off-limits', `https://ci.test/hooks/${TOKEN}/run`],
  ];
  const printed = [
    await unattended(scene, ...typed),
    await discover(scene, 'make', 'packets', '--workspace', scene.workspace),
  ];
  const names = readdirSync(scene.workspace, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.(md|json)$/.test(name),
  );
  expect(names).toContain(join('packets', 'README.md'));
  expect(JSON.stringify(printed) + names.map((name) => scene.read(name))).not.toContain(RANDOM);
  expect(JSON.parse(scene.read('decisions.json'))).toMatchObject({
    notes: ['Use postgres://app:MASKED_SECRET@db/app'],
    additions: [{ item: 'https://docs.test/share/MASKED_SECRET/guide' }],
    exclusions: [{ item: 'https://ci.test/hooks/' }],
  });
  expect(JSON.parse(scene.read('inventory.json')).target.description).toBe('Try it with MASKED_SECRET');
});

test('an exclusion that would save a secret is refused', async () => {
  const { status, stderr } = await unattended(new Scene({ 'a.js': '1\n' }), '--off-limits', `logs/${TOKEN}.txt`);
  expect([status, stderr]).toEqual([2, expect.stringContaining('Write * in its place')]);
});

test("a URL's path loses a token, and keeps hashes, ids and words", () => {
  const hash = noise(40, '0123456789abcdef');
  expect(withoutCredentials(`https://a.test/token/${hash}`)).toBe('https://a.test/token/MASKED_SECRET');
  expect(aboveToken('https://a.test/v1/bot1:MASKED_SECRET/send')).toBe('https://a.test/v1/');
  expect(repositoryId(`https://git.test/${RANDOM}/team/app.git`)).toBe('git.test/masked_secret/team/app');
  for (const path of [
    `commit/${hash}`,
    `document/d/${RANDOM}/edit`,
    'api/XMLHttpRequestEventTarget',
    'wiki/Set-Up-OAuth2-For-K8s',
  ])
    expect(withoutCredentials(`https://a.test/${path}`)).toBe(`https://a.test/${path}`);
});

test('a text that is cut short shows no part of a secret', () => {
  expect(clipped(`T=${TOKEN}`, 30)).toBe('T=MASKED_SECRET');
});

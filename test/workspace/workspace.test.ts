import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { denied, discover, surveyed, unattended } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const ferry = () => new Scene().withFixture('ferry');

test('my edit is backed up before it is replaced', async () => {
  const scene = ferry();
  await surveyed(scene);
  const edited = `${scene.read('inventory.md')}Mind the gangway.\n`;
  const { stderr } = await unattended(scene.write({ 'inventory.md': edited }, scene.workspace));
  const [, copy] = readdirSync(join(scene.workspace, 'backups')).sort();
  expect(scene.read(`backups/${copy}`)).toBe(edited);
  expect(scene.read('backups/.gitignore')).toBe('*\n');
  expect(stderr).toContain(copy);
});

test('another target’s workspace is reused, unless it holds decisions or edits', async () => {
  const scene = ferry();
  await surveyed(scene, 'src');
  expect(await unattended(scene, './tools')).toMatchObject({ status: 0, stderr: expect.stringContaining('reused') });
  scene.write({ 'inventory.md': 'Mine' }, scene.workspace);
  expect(await unattended(scene)).toMatchObject({ status: 1, stderr: expect.stringMatching(/edits.*--workspace/) });
  await surveyed(scene, './tools', '--name', 'Tides');
  expect(await unattended(scene)).toMatchObject({ status: 1, stderr: expect.stringMatching(/decisions.*--workspace/) });
});

test.each([
  ['{"formatVersion": 1, "tar', 'Mend the file'],
  ['', 'Mend the file'],
  ['{"formatVersion": 1, "target": "../project", "exclusion": []}', 'unknown field "exclusion"'],
  ['{"formatVersion": 2}', 'Upgrade discover'],
])('the decisions %j stop the run', async (text, advice) => {
  const scene = ferry();
  scene.write({ 'decisions.json': text }, scene.workspace);
  expect(await unattended(scene)).toMatchObject({ status: 1, stderr: expect.stringContaining(advice) });
  expect(readdirSync(scene.workspace)).toEqual(['decisions.json']);
  expect(scene.read('decisions.json')).toBe(text);
});

test('a workspace that cannot be made is reported', async () => {
  expect(await discover(ferry(), '--workspace', 'README.md/out')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Cannot write'),
  });
});

test('two runs at once keep each other’s exclusions', async () => {
  const scene = ferry();
  await Promise.all(['tools/', 'api/'].map((item) => surveyed(scene, '--off-limits', item)));
  for (const name of ['decisions.json', 'inventory.json'])
    expect(
      JSON.parse(scene.read(name))
        .exclusions.map(({ item }) => item)
        .sort(),
    ).toEqual(['api/', 'tools/']);
  expect(denied(scene)).toHaveLength(4);
});

const STEPS = [
  ['createQuickly', 1],
  ...[1, 2, 3, 4, 5].map((n) => ['create', n]),
  ...[1, 2, 3, 4].map((n) => ['rename', n]),
];

test.each(STEPS)('a full disk at %s number %i leaves whole files and my exclusion', async (step, failing) => {
  const scene = ferry();
  await surveyed(scene, '--off-limits', 'tools');
  const names = readdirSync(scene.workspace);
  const original = scene.system.files[step];
  let calls = 0;
  scene.system.files[step] = (...args) => {
    if (++calls === failing) throw Object.assign(new Error('full'), { code: 'ENOSPC' });
    return original(...args);
  };
  expect(await unattended(scene, '--off-limits', 'api')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('disk is full'),
  });
  expect(readdirSync(scene.workspace)).toEqual(names);
  expect(scene.read('inventory.md')).toMatch(/-->\n$/);
  expect((await surveyed(scene)).exclusions[0].item).toBe('tools/');
});

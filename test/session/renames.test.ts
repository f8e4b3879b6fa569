import { renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { survey } from '../../src/hand-over/write.ts';
import { Scene } from '../support/scene.ts';

const FILES = { 'src/a.py': 'x = 1\n', 'private/plans.py': 'plans = 1\n', 'private/more.csv': 'more,2\n' };

async function run(scene, ...items) {
  const told: string[] = [];
  const caller = { system: scene.system, cwd: scene.project, notify: (...lines) => void told.push(...lines) };
  const offLimits = items.map((item) => ({ item, reason: 'legal' }));
  const inventory = await survey(caller, { workspace: scene.workspace, web: false, services: false, offLimits });
  return { ...inventory, told: told.join('\n'), items: inventory.exclusions.map(({ item }) => item) };
}

async function marked(item = 'private/') {
  const scene = new Scene(FILES).commit();
  await run(scene, item);
  return scene;
}

test('a folder renamed twice is never opened, keeps its reason, and is told of once', async () => {
  const scene = await marked();
  scene.git('mv', 'private', 'between');
  scene.commit().git('mv', 'between', 'src/internal');
  const list = vi.spyOn(scene.system.files, 'list');
  const { exclusions, told } = await run(scene);
  expect(exclusions.at(-1)).toEqual({ kind: 'path', item: 'src/internal/', reason: 'legal' });
  expect(list.mock.calls.join()).not.toContain('internal');
  expect(told).toContain('"src/internal/"');
  expect(await run(scene.commit())).toMatchObject({ items: ['private/', 'src/internal/'], told: '' });
});

test('a file moved in among others is marked alone', async () => {
  const scene = await marked();
  scene.git('mv', 'private/plans.py', 'src');
  expect((await run(scene.commit())).items).toEqual(['private/', 'src/plans.py']);
});

test('new files under the old names do not hide the rename', async () => {
  const scene = await marked();
  scene.git('mv', 'private', 'internal');
  scene.write({ 'private/plans.py': 'other\n', 'private/more.csv': 'another\n' }).commit();
  expect((await run(scene)).items).toEqual(['private/', 'internal/']);
});

test.each([
  ['private/*.csv', 'internal/*.csv'],
  ['private/plans.py', 'internal/plans.py'],
])('%s moves with its folder', async (old, now) => {
  const scene = await marked(old);
  scene.git('mv', 'private', 'internal');
  expect((await run(scene.commit())).items).toEqual([old, now]);
});

test('a teammate who has only the decisions is kept out too', async () => {
  const scene = await marked();
  scene.git('mv', 'private', 'internal');
  rmSync(join(scene.commit().workspace, 'inventory.json'));
  expect((await run(scene)).items).toEqual(['private/', 'internal/']);
});

test('git is not asked about renames while its index is unchanged', async () => {
  const scene = await marked();
  const started = vi.spyOn(scene.system.programs, 'run');
  await run(scene);
  expect(started.mock.calls.join()).not.toContain('diff-index');
  utimesSync(join(scene.project, '.git/index'), 1, 1);
  await run(scene);
  expect(started.mock.calls.join()).toContain('diff-index');
});

test.each(['private/', 'private/*.csv'])('%s is the first gap until it matches again, unlike a typo', async (item) => {
  const scene = new Scene({ ...FILES, '.env': 'A=1\n' });
  await run(scene, item, '*.typo');
  renameSync(join(scene.project, 'private'), join(scene.project, 'internal'));
  await run(scene);
  const { gaps, exclusions, told } = await run(scene);
  expect(gaps[0]?.id).toBe('gone-exclusions');
  expect(exclusions.map(({ isGone }) => isGone)).toEqual([true, undefined]);
  expect(told).toContain('"*.typo" matches nothing');
  expect(scene.read('inventory.md')).toContain('**no longer matches anything**');
  expect((await run(scene.write(FILES))).gaps[0]?.id).toBe('exposed-secrets');
});

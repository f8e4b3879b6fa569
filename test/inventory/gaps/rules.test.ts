import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { surveyed } from '../../support/command.ts';
import { Scene } from '../../support/scene.ts';

const gapIds = async (scene, ...args) => (await surveyed(scene, ...args)).gaps.map(({ id }) => id);

test('what is absent is a gap, and what I excluded is not', async () => {
  const scene = new Scene({ 'a.go': 'package a', '.env': 'K=v' });
  expect(await gapIds(scene)).toEqual(
    expect.arrayContaining(['exposed-secrets', 'no-tests', 'no-docs', 'no-git-history']),
  );
  expect((await gapIds(scene, '--off-limits', '.env', '--exclude', 'tests')).join()).not.toMatch(/secrets|no-tests/);
});

test('without git the history is unknown, not absent', async () => {
  const ids = await gapIds(new Scene({ 'a.go': '' }).commit().uninstall('git'));
  expect(ids).toContain('history-unread');
  expect(ids).not.toContain('no-git-history');
});

test('an added folder that has gone is a gap', async () => {
  const scene = new Scene();
  await surveyed(scene.write({ 'extra/a.go': '' }, scene.root), '--add', '../extra');
  rmSync(join(scene.root, 'extra'), { recursive: true });
  expect(await gapIds(scene)).toContain('unread-paths');
});

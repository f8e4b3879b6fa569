import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { writeHistory } from '../../../src/hand-over/history/history.ts';
import { findTarget, type Target } from '../../../src/target/target.ts';
import { Scene } from '../../support/scene.ts';

function write(scene, { folder = scene.project, ...changes } = {}) {
  return writeHistory(scene.system, {
    target: findTarget(scene.system.files, folder) as Target,
    copy: join(scene.root, 'copy'),
    isLeftOut: (path) => /^private\/|\.env$/.test(path),
    key: 'one',
    isOn: true,
    ...changes,
  });
}

const inCopy = (scene, ...args) => scene.git('-C', join(scene.root, 'copy'), ...args);
const objects = (scene) => inCopy(scene, 'cat-file', '--batch-all-objects', '--batch');

test.each(['sha1', 'sha256'])('no %s object holds what is left out, under any of its names', async (format) => {
  const scene = new Scene({
    'é b.py': 'open\n',
    'internal/a': 'HIDDEN 1\n',
    'internal/old': 'HIDDEN 2\n',
    '.env': 'HIDDEN 3\n',
  });
  scene.git('init', '-b', 'main', `--object-format=${format}`);
  scene.commit().git('tag', '-am', 'first', 'v1');
  scene.git('rm', 'internal/old', '.env');
  scene.git('commit', '-m', 'HIDDEN message');
  scene.git('mv', 'internal', 'private');
  scene.commit().git('notes', 'add', '-m', 'HIDDEN note');
  scene.write({ 'internal/new': 'open again\n' }).commit().write({ 'é b.py': 'HIDDEN stash\n' }).git('stash');
  scene.write({ 'é b.py': 'open\n', 'internal/new': 'open again\n' }, join(scene.root, 'copy'));
  expect(await write(scene)).toEqual([]);
  expect(objects(scene)).not.toMatch(/HIDDEN|private/);
  expect(inCopy(scene, 'log', '--format=%D')).toBe('HEAD -> main\ntag: v1\n');
  expect(inCopy(scene, 'status', '--short') + inCopy(scene, 'fsck')).toBe('');
});

test('a subfolder gets its own history alone', async () => {
  const scene = new Scene({ 'app/a': 'open\n', 'app/private/b': 'HIDDEN\n', beside: 'HIDDEN too\n' }).commit();
  await write(scene, { folder: join(scene.project, 'app') });
  expect(inCopy(scene, 'ls-files')).toBe('a\n');
  expect(objects(scene)).not.toContain('HIDDEN');
});

test.each(['--depth=1', '--filter=blob:none'])('a clone made with %s has a history too', async (flag) => {
  const scene = new Scene({ a: 'one\n', 'private/b': 'HIDDEN\n' }).commit().write({ a: 'two\n' }).commit();
  const folder = join(scene.root, 'clone');
  scene.git('config', 'uploadpack.allowFilter', 'true');
  scene.git('clone', flag, pathToFileURL(scene.project).href, folder);
  await write(scene, { folder });
  expect(inCopy(scene, 'show', 'HEAD:a')).toBe('two\n');
  expect(objects(scene)).not.toMatch(/HIDDEN|private/);
});

test("an agent's commit stays through an idle refresh, and is saved when the history goes", async () => {
  const scene = new Scene({ a: 'one\n' }).commit();
  await write(scene);
  inCopy(scene, 'commit', '--allow-empty', '-m', 'mine');
  expect(await write(scene)).toEqual([]);
  expect(inCopy(scene, 'log', '-1', '--format=%s')).toBe('mine\n');
  const [notice] = await write(scene, { isOn: false });
  expect(scene.git(`--git-dir=${notice?.split(' saved in ')[1]}`, 'log', '-1', '--format=%s')).toBe('mine\n');
  expect(existsSync(join(scene.root, 'copy/.git'))).toBe(false);
});

test('a repository without commits gives no history', async () => {
  const scene = new Scene({ a: 'one\n' });
  scene.git('init');
  expect(await write(scene)).toEqual([]);
  expect(existsSync(join(scene.root, 'copy/.git'))).toBe(false);
});

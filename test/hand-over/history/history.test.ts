import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { HistoryStore } from '../../../src/hand-over/history/store.ts';
import { Scene } from '../../support/scene.ts';
import { inCopy, objects, write } from './writing.ts';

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

const subjects = (scene, ...args) =>
  inCopy(scene, 'log', '--format=%s', ...args)
    .trim()
    .split('\n');
function commit(scene, files, message) {
  scene.write(files).git('add', '-A');
  scene.git('commit', '-m', message);
}

test('secrets are masked in old versions and in messages, and a deleted file stays while no path is off-limits', async () => {
  const token = `ghp_${'aB3dE9fG1hJ7kL5mN2pQ8rS4tU6vW0xYzZ1c'}`;
  const scene = new Scene({ 'old.py': `TOKEN = "${token}"\n`, a: 'one\n' }).commit();
  scene.git('rm', 'old.py');
  scene.git('commit', '-m', `Stop using ${token}`);
  scene.git('tag', '-am', `Released without ${token}`, 'v1');
  await write(scene, { onlyAllowed: false });
  expect(objects(scene)).not.toContain(token);
  for (const words of ['TOKEN = "', 'Stop using', 'Released without']) expect(objects(scene)).toContain(words);
});

test('messages and names that tell of what is off-limits go', async () => {
  const scene = new Scene({ a: 'one\n' }).commit();
  commit(scene, { a: 'two\n', 'private/deal': 'terms\n' }, 'HIDDEN deal');
  scene.git('tag', '-am', 'HIDDEN notes', 'v1');
  scene.git('checkout', '-b', 'HIDDEN-deal');
  commit(scene, { 'private/deal': 'better terms\n' }, 'HIDDEN again');
  scene.git('checkout', 'main');
  await write(scene);
  expect(subjects(scene)).toEqual(['Update files', 'change']);
  expect(objects(scene) + inCopy(scene, 'for-each-ref')).not.toContain('HIDDEN');
});

test('an odd author line does not cost the history', async () => {
  const scene = new Scene({ a: 'one\n' }).commit();
  const who = 'Dev One <one@example.test> <one@example.test> 1500000000 +0000';
  const text = `tree ${scene.git('write-tree')}author ${who}\ncommitter nobody\n\nimport\n`;
  writeFileSync(join(scene.root, 'odd'), text);
  scene.git('update-ref', 'HEAD', scene.git('hash-object', '-tcommit', '-w', '--literally', '../odd').trim());
  await write(scene);
  expect(inCopy(scene, 'log', '--format=%an %at %s')).toBe('Dev One 1500000000 import\n');
});

test('a new commit is the only one scanned, moves the branch, and leads back to the original', async () => {
  const scene = new Scene({ a: 'one\n', 'private/b': 'HIDDEN\n' }).commit();
  await write(scene);
  commit(scene, { a: 'two\n' }, 'second');
  const scanned: string[] = [];
  const masker = { maskText: (text) => text, mask: (bytes) => void scanned.push(String(bytes)) };
  await write(scene, { masker });
  commit(scene, { a: 'three\n' }, 'third');
  scanned.length = 0;
  expect(await write(scene, { masker })).toEqual([]);
  expect(scanned).toEqual(['three\n', 'third\n']);
  expect(inCopy(scene, 'diff', '--cached') + inCopy(scene, 'fsck')).toBe('');
  const store = new HistoryStore(scene.system, join(scene.root, 'store'));
  expect(store.originalOf(inCopy(scene, 'rev-parse', 'HEAD').trim())).toBe(scene.git('rev-parse', 'HEAD').trim());
});

test("new commits leave an agent's work alone, even after the cache was deleted, and its settings are not obeyed", async () => {
  const scene = new Scene({ a: 'one\n', 'private/b': 'HIDDEN\n' }).commit();
  const copy = join(scene.root, 'copy');
  await write(scene);
  scene.write({ a: 'stashed\n' }, copy);
  inCopy(scene, 'stash');
  scene.write({ a: 'staged\n' }, copy);
  inCopy(scene, 'add', 'a');
  inCopy(scene, 'branch', 'mine');
  inCopy(scene, 'gc', '--quiet');
  const config = readFileSync(join(copy, '.git/config'));
  writeFileSync(join(copy, '.git/config'), '[any git that reads this fails');
  commit(scene, { a: 'two\n' }, 'second');
  rmSync(join(scene.root, 'store'), { recursive: true });
  expect(await write(scene)).toEqual([expect.stringContaining('original/main')]);
  writeFileSync(join(copy, '.git/config'), config);
  expect([':a', 'stash:a', 'mine:a', 'original/main:a'].map((name) => inCopy(scene, 'show', name)).join('')).toBe(
    'staged\nstashed\none\ntwo\n',
  );
});

test('a later exclusion takes the objects and a second work tree out of the copy', async () => {
  const scene = new Scene({ a: 'one\n', 'private/b': 'HIDDEN\n' }).commit();
  await write(scene, { key: 'open', isOffLimits: () => false, onlyAllowed: false });
  inCopy(scene, 'worktree', 'add', 'trees/feature');
  expect(await write(scene)).toEqual([expect.stringContaining('saved in')]);
  expect(objects(scene)).not.toContain('HIDDEN');
  expect(existsSync(join(scene.root, 'copy/trees/feature'))).toBe(false);
});

test('a long history gets a baseline that stays put, until the whole is asked for', async () => {
  const scene = new Scene({ a: '0\n', b: 'old\n', 'private/b': 'HIDDEN\n' }).commit();
  for (const step of '12345') commit(scene, { a: `${step}\n` }, step);
  const seconds = 0.0003;
  expect(await write(scene, { seconds })).toEqual([expect.stringContaining('--full-history')]);
  commit(scene, { a: '6\n' }, '6');
  rmSync(join(scene.root, 'store'), { recursive: true });
  await write(scene, { seconds });
  expect(subjects(scene)).toEqual(['6', '5', '4', 'Start from the files as they were']);
  expect(inCopy(scene, 'ls-files')).toBe('a\nb\n');
  expect(await write(scene, { seconds: Number.POSITIVE_INFINITY })).toEqual([]);
  expect(await write(scene, { seconds })).toEqual([]);
  expect(subjects(scene)).toHaveLength(7);
});

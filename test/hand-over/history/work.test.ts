import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { replayOnBranch } from '../../../src/hand-over/history/branch.ts';
import { workCommitsOf } from '../../../src/hand-over/history/work.ts';
import { Masker } from '../../../src/masks/masks.ts';
import { findTarget, type Target } from '../../../src/target/target.ts';
import { Scene } from '../../support/scene.ts';
import { inCopy, objects, write, written } from './writing.ts';

const TOKEN = `ghp_${'aB3dE9fG1hJ7kL5mN2pQ8rS4tU6vW0xYzZ1c'}`;
const copyOf = (scene) => join(scene.root, 'copy');
const shown = (scene, ...names) => names.map((name) => inCopy(scene, 'show', name)).join('');

async function copied(files, options = {}) {
  const scene = new Scene({ ...files, 'private/b': 'HIDDEN\n' }).commit();
  await write(scene, options);
  inCopy(scene, 'checkout', '.');
  return scene;
}

function commitInCopy(scene, files, message) {
  scene.write(files, copyOf(scene));
  inCopy(scene, 'add', '-A');
  inCopy(scene, 'commit', '-m', message, '--author', 'Agent <agent@example.test>');
}

function workIn(scene) {
  inCopy(scene, 'switch', '-c', 'mine');
  commitInCopy(scene, { a: 'committed\n' }, 'Mine');
  scene.write({ a: 'stashed\n' }, copyOf(scene));
  inCopy(scene, 'stash');
  scene.write({ a: 'staged\n' }, copyOf(scene));
  inCopy(scene, 'add', 'a');
}

test('harmless settings are carried over, and git sees no change in a rewritten link', async () => {
  const scene = new Scene({ a: 'one\n' });
  symlinkSync(join(scene.project, 'a'), join(scene.project, 'link'));
  scene.commit();
  const settings = { 'user.name': 'Dev "Öne"', 'core.autocrlf': 'true', 'core.pager': 'HIDDEN', 'alias.x': '!HIDDEN' };
  for (const setting of Object.entries(settings)) scene.git('config', ...setting);
  scene.write({ '.git/info/exclude': 'notes.txt\n/private/\n' });
  scene.write({ a: 'one\r\n', 'notes.txt': 'x', '_added/b': 'x', 'node_modules/c/d.js': 'x' }, copyOf(scene));
  symlinkSync('a', join(copyOf(scene), 'link'));
  await write(scene, { copied: new Map([['link', { location: '', link: 'a' }]]) });
  expect(inCopy(scene, 'status', '--short')).toBe('');
  expect(inCopy(scene, 'config', '--local', 'user.name')).toBe('Dev "Öne"\n');
  const texts = ['config', 'info/exclude'].map((name) => readFileSync(join(copyOf(scene), '.git', name)));
  expect(texts.join('')).not.toMatch(/HIDDEN|private/);
});

test("a target without git gets a masked baseline, which follows it and spares an agent's commit", async () => {
  const scene = new Scene({ a: `key = "${TOKEN}"\n` });
  const options = { status: 'none', copied: new Map([['a', { location: join(scene.project, 'a') }]]) };
  await write(scene, options);
  expect(shown(scene, 'HEAD:a')).toContain('MASKED_');
  await write(scene.write({ a: 'second\n' }), options);
  expect(shown(scene, 'HEAD:a')).toBe('second\n');
  commitInCopy(scene, { a: 'mine\n' }, 'Mine');
  await write(scene.write({ a: 'the third\n' }), options);
  expect(shown(scene, 'HEAD:a', 'original/main:a')).toBe('mine\nthe third\n');
});

test("a file that the user deletes leaves the agent's repository as it is", async () => {
  const scene = await copied({ a: 'one\n', old: 'old\n' });
  workIn(scene);
  const head = inCopy(scene, 'rev-parse', 'HEAD');
  rmSync(join(scene.project, 'old'));
  expect(await write(scene)).toEqual([]);
  expect(await write(scene.commit())).toEqual([]);
  rmSync(join(scene.root, 'store'), { recursive: true });
  expect(await write(scene.write({ new: 'new\n' }).commit())).toEqual([]);
  expect(inCopy(scene, 'rev-parse', 'HEAD')).toBe(head);
  expect(shown(scene, 'stash:a', ':a')).toBe('stashed\nstaged\n');
  expect(inCopy(scene, 'diff', '--name-status', 'mine...main')).toBe('A\tnew\nD\told\n');
});

test("lifting an exclusion leaves the agent's repository as it is", async () => {
  const scene = await copied({ a: 'one\n' });
  workIn(scene);
  expect(await write(scene, { key: 'open', isOffLimits: () => false, onlyAllowed: false })).toEqual([]);
  expect(shown(scene, 'HEAD:a', 'stash:a', ':a', 'main:private/b')).toBe('committed\nstashed\nstaged\nHIDDEN\n');
});

test('after a tightening, commits, stashes and staged work come along without what is off-limits', async () => {
  const scene = await copied({ a: 'one\n' }, { key: 'open', isOffLimits: () => false, onlyAllowed: false });
  inCopy(scene, 'mv', 'private/b', 'moved');
  commitInCopy(scene, { c: 'open\n', 'private/c': 'HIDDEN too\n' }, 'HIDDEN words');
  commitInCopy(scene, { moved: 'HIDDEN edit\n' }, 'Edit');
  workIn(scene);
  expect(await write(scene, { isStricter: true })).toEqual([expect.stringMatching(/came along, less.*saved in/)]);
  expect(objects(scene)).not.toMatch(/HIDDEN|private/);
  expect(shown(scene, 'HEAD:a', 'stash@{0}:a', ':a', 'main:c')).toBe('committed\nstashed\nstaged\nopen\n');
  expect(inCopy(scene, 'log', '-1', '--format=%D %an %s')).toBe('HEAD -> mine Agent Mine\n');
  expect(inCopy(scene, 'fsck', '--no-dangling')).toBe('');
});

test.each([
  ['a committed stub', 'plans.py', true],
  ['a stub that is not committed', 'plans.py', false],
  ['a stub, and under a new name', 'other.py', true],
  ['nothing', 'plans.py', undefined],
])('a file moved to an ignored off-limits folder, leaving %s, loses its past', async (_, name, isCommitted) => {
  const scene = new Scene({ '.gitignore': 'private/\n', a: 'one\n', 'plans.py': 'HIDDEN = 1\n'.repeat(9) }).commit();
  await write(scene.write({ 'plans.py': 'HIDDEN = 2\n'.repeat(10) }).commit());
  mkdirSync(join(scene.project, 'private'));
  renameSync(join(scene.project, 'plans.py'), join(scene.project, 'private', name));
  if (isCommitted !== undefined) scene.write({ 'plans.py': '# moved\n' });
  if (isCommitted) scene.commit();
  await write(scene);
  expect(objects(scene)).not.toContain('HIDDEN');
  expect(shown(scene, 'HEAD:a')).toBe('one\n');
});

test('work in a repository of the first release comes along, with its secrets and logins masked', async () => {
  const scene = new Scene({ a: 'one\n', pay: `key = "${TOKEN}"\n` }).commit();
  scene.git('clone', '--no-local', scene.project, copyOf(scene));
  inCopy(scene, 'remote', 'remove', 'origin');
  scene.write({ '.git/discover-stamp': 'source\nrefs\n' }, copyOf(scene));
  commitInCopy(scene, { mine: `token = "${TOKEN}"\n`, 'pip.conf': 'password = HIDDEN\n' }, 'First');
  workIn(scene);
  expect(await write(scene.write({ b: 'later\n' }).commit())).toEqual([expect.stringMatching(/came along\./)]);
  expect(shown(scene, 'HEAD:a', 'stash@{0}:a', ':a')).toBe('committed\nstashed\nstaged\n');
  expect(objects(scene)).not.toMatch(new RegExp(`HIDDEN|${TOKEN}`));
  expect(await workCommitsOf(scene.system, { path: copyOf(scene) })).toBe(2);
});

test('a secret that is masked only in the history is reported on every run', async () => {
  const scene = new Scene({ a: 'one\n' }).commit();
  expect((await written(scene)).hasMasks).toBe(false);
  scene.write({ a: `key = "${TOKEN}"\n` }).commit();
  scene.write({ a: 'two\n' }).commit();
  expect([(await written(scene)).hasMasks, (await written(scene)).hasMasks]).toEqual([true, true]);
});

function replay(scene, name, changed: string[] = []) {
  const copy = copyOf(scene);
  return replayOnBranch(scene.system, {
    target: findTarget(scene.system.files, scene.project) as Target,
    copy,
    name,
    changed,
    read: (path) =>
      existsSync(join(copy, path)) ? { bytes: readFileSync(join(copy, path)), mode: '100644' } : undefined,
    admits: (path) => !path.startsWith('private/'),
    restore: (_, bytes) => Buffer.from(String(bytes).replace(/MASKED_\w+/, TOKEN)),
    message: 'The rest',
  });
}

test('commits come back on the real history, and then what was not committed', async () => {
  const scene = await copied({ a: `key = "${TOKEN}"\n`, old: 'old\n' });
  await write(scene.write({ 'private/b': 'HIDDEN later\n' }).commit());
  rmSync(join(scene.root, 'store'), { recursive: true });
  inCopy(scene, 'mv', 'a', 'é b');
  commitInCopy(scene, { 'private/b': 'overwritten\n' }, 'Move it\n\nWith a reason.');
  scene.write({ old: 'edited\r\n' }, copyOf(scene)).git('config', 'core.autocrlf', 'input');
  scene.write({ '.git/config': '[any git that reads this fails' }, copyOf(scene));
  expect(await workCommitsOf(scene.system, { path: copyOf(scene) })).toBe(1);
  expect(await replay(scene, 'fix', ['old'])).toEqual({ commits: 2, paths: ['a', 'old', 'é b'], leftOut: [] });
  expect(scene.git('log', '-1', '--format=%an %B', 'fix~')).toBe('Agent Move it\n\nWith a reason.\n\n');
  expect(scene.git('rev-parse', 'fix~2')).toBe(scene.git('rev-parse', 'main'));
  expect(scene.git('show', 'fix:é b', 'fix:old', 'fix:private/b')).toBe(`key = "${TOKEN}"\nedited\nHIDDEN later\n`);
  expect(scene.git('status', '--short') + scene.git('fsck')).toBe('');
});

test('a name that is taken or wrong, and a merge, make no branch', async () => {
  const scene = await copied({ a: 'one\n' });
  await expect(replay(scene, 'main')).rejects.toThrow('main already exists');
  await expect(replay(scene, 'a b')).rejects.toThrow('name of a branch');
  inCopy(scene, 'switch', '-c', 'side');
  commitInCopy(scene, { a: 'two\n' }, 'Two');
  inCopy(scene, 'switch', 'main');
  inCopy(scene, 'merge', '--no-ff', '-m', 'Merge', 'side');
  await expect(replay(scene, 'fix')).rejects.toThrow('include a merge');
  expect(scene.git('branch')).toBe('* main\n');
});

test("a subfolder's copy ignores what the folders above it and the user's own file ignore", async () => {
  const scene = new Scene({ '.gitignore': 'dist/\n/new\n', mine: '*.swp\n', 'app/a': 'one\n' }).commit();
  scene.git('config', 'core.excludesFile', 'mine');
  scene.write({ a: 'one\n', 'dist/b': 'x', 'a.swp': 'x', new: 'x' }, copyOf(scene));
  await write(scene, { folder: join(scene.project, 'app') });
  expect(inCopy(scene, 'status', '--short')).toBe('?? new\n');
});

test('a new baseline reads only the files that changed, and holds no earlier version', async () => {
  const scene = new Scene({ a: 'EARLIER\n', 'deep/b': 'stays\n', c: 'DELETED\n' });
  const masker = new Masker(Buffer.alloc(32));
  const mask = vi.spyOn(masker, 'mask');
  const refresh = async (places, key = 'one') => {
    const copied = new Map(places.map((place) => [place, { location: join(scene.project, place) }]));
    mask.mockClear();
    await write(scene, { status: 'none', onlyAllowed: false, copied, masker, key });
    return places.filter((place) => mask.mock.calls.some(([, path]) => path === copied.get(place).location));
  };
  await refresh(['a', 'deep/b', 'c']);
  scene.write({ a: `token = ${TOKEN}\n`, d: 'new\n' });

  expect(await refresh(['a', 'deep/b', 'c', 'd'])).toEqual(['a', 'd']);
  expect(shown(scene, 'HEAD:a', 'HEAD:deep/b', 'HEAD:d')).toMatch(/^token = .*MASKED_\w+\nstays\nnew\n$/);
  expect(inCopy(scene, 'rev-list', '--count', 'HEAD').trim()).toBe('1');
  expect(objects(scene)).not.toMatch(new RegExp(`EARLIER|${TOKEN}`));

  expect(await refresh(['a', 'deep/b', 'd'])).toEqual(['a', 'deep/b', 'd']);
  expect(objects(scene)).not.toContain('DELETED');
  expect(await refresh(['a', 'deep/b', 'd'], 'other rules')).toEqual(['a', 'deep/b', 'd']);
});

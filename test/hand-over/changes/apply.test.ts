import { chmodSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyChanges } from '../../../src/hand-over/changes/apply.ts';
import { changesIn } from '../../../src/hand-over/changes/changes.ts';
import { unattended } from '../../support/command.ts';
import { needs } from '../../support/platform.ts';
import { lines, TOKEN, treeOf, trip } from './trip.ts';

const paths = (rows) => rows.map(({ path }) => path);
const move = (folder, from, to) => renameSync(join(folder, from), join(folder, to));
const wide = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const PAY = `TOKEN = "${TOKEN}"\n${lines('pay')}`;

async function everyKindOfChange() {
  needs('shell');
  const start = {
    'a b.txt': lines('a'),
    'run.sh': 'x',
    old: 'o\n',
    'dir/in': 'i\n',
    'm.txt': lines('m'),
    'b.bin': Buffer.of(0, 1),
  };
  const made = await trip(start);
  const { scene, copy, edit } = made;
  for (const name of ['old', 'dir']) rmSync(join(copy, name), { recursive: true });
  scene.write({ 'old/ü.txt': 'new\r\n\ttab', dir: 'a file\n', 'b.bin': Buffer.alloc(300, 'ab\0c'), empty: '' }, copy);
  edit(copy, 'a b.txt', 'line 3', 'three');
  move(copy, 'm.txt', 'n.txt');
  edit(copy, 'n.txt', 'line 9', 'nine');
  chmodSync(join(copy, 'run.sh'), 0o755);
  symlinkSync('n.txt', join(copy, 'link'));
  const wanted = Object.fromEntries(Object.entries(treeOf(copy)).filter(([name]) => !name.startsWith('.discover')));
  return { ...made, wanted };
}

test('every kind of change comes back, once, and can be taken back and applied again', async () => {
  const { project, run, json, apply, wanted } = await everyKindOfChange();
  const before = treeOf(project);
  expect(await run('apply', 'fix')).toMatchObject({ status: 1, stdout: expect.stringContaining('--yes') });
  expect(treeOf(project)).toEqual(before);
  await apply();
  expect(treeOf(project)).toEqual(wanted);
  expect((await apply()).applied).toEqual([]);
  expect((await json('diff', 'fix')).files).toEqual([]);
  expect((await run('apply', '--undo')).status).toBe(0);
  expect(treeOf(project)).toEqual(before);
  expect((await run('apply', '--undo')).stderr).toContain('no apply to take back');
  await apply();
  expect(treeOf(project)).toEqual(wanted);
});

test('git takes the patch that diff prints', async () => {
  const { scene, project, run, wanted } = await everyKindOfChange();
  scene.write({ patch: (await run('diff', 'fix')).stdout }, scene.root);
  scene.git('apply', '../patch');
  expect(treeOf(project)).toEqual(wanted);
});

test('a patch keeps a secret out of its context, and still applies', async () => {
  const { scene, copy, project, run, edit } = await trip({ 'pay.py': PAY });
  edit(copy, 'pay.py', 'line 0', 'zero');
  const { stdout } = await run('diff', 'fix');
  expect(stdout).not.toContain(TOKEN);
  scene.write({ patch: stdout }, scene.root).git('apply', '../patch');
  expect(scene.read('pay.py', project)).toBe(PAY.replace('line 0', 'zero'));
});

test('edits merge across renames on either side, in CRLF and in UTF-16, and a private file stays private', async () => {
  needs('shell');
  const crlf = lines('c').replaceAll('\n', '\r\n');
  const { scene, project, copy, edit, apply } = await trip({ a: lines('a'), b: lines('b'), c: crlf, w: wide(PAY) });
  for (const name of 'abc') edit(edit(copy, name, 'line 2', 'two') && project, name, 'line 15', 'fifteen');
  scene.write({ w: wide(readFileSync(join(copy, 'w'), 'utf16le').slice(1).replace('line 2', 'två')) }, copy);
  scene.write({ w: wide(PAY.replace('line 15', 'fifteen')) });
  move(copy, 'a', 'a2');
  move(project, 'b', 'b2');
  chmodSync(join(project, 'c'), 0o600);
  await apply();
  const both = (text, two = 'two') => text.replace('line 2', two).replace('line 15', 'fifteen');
  const w = wide(both(PAY, 'två')).toString('latin1');
  expect(treeOf(project)).toEqual({ a2: both(lines('a')), b2: both(lines('b')), c: both(crlf), w });
  expect(statSync(join(project, 'c')).mode & 0o777).toBe(0o600);
});

test('a conflict writes nothing, and says how to go on', async () => {
  const { scene, project, copy, run } = await trip({ a: '1\n', b: '1\n' });
  scene.write({ a: '2\n', b: '2\n' }, copy).write({ b: '3\n' });
  expect(await run('apply', 'fix', '--yes')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/b: both.*--branch/s),
  });
  expect(treeOf(project)).toEqual({ a: '1\n', b: '3\n' });
});

test('a mask becomes its secret in a moved file and in another, and is a conflict once the secret is gone', async () => {
  const { scene, project, copy, apply, run } = await trip({
    'pay.py': PAY,
    'other.py': PAY.replace(TOKEN, TOKEN.replace('Z', 'Y')),
  });
  const firstLine = (name) => scene.read(name, copy).split('\n')[0];
  scene.write({ 'new.py': firstLine('other.py') }, copy);
  move(copy, 'pay.py', 'paid.py');
  await apply();
  expect(treeOf(project)).toMatchObject({ 'paid.py': PAY, 'new.py': `TOKEN = "${TOKEN.replace('Z', 'Y')}"` });
  await run('apply', '--undo');
  scene.write({ 'other.py': 'gone\n' });
  expect(paths((await apply()).conflicts)).toEqual(['new.py']);
  expect(Object.keys(treeOf(project))).toEqual(['other.py', 'pay.py']);
});

test.each([true, false])(
  'undo brings back a deleted secret that we never stored (committed: %s)',
  async (isCommitted) => {
    const { scene, project, copy, apply, run } = await trip({ 'pay.py': isCommitted ? PAY : 'x\n' });
    if (!isCommitted) scene.write({ 'pay.py': PAY });
    await run('make', 'copy', '--copy', 'fix');
    scene.write({ 'pay.py': 'TOKEN = None\n' }, copy);
    await apply();
    expect(JSON.stringify([treeOf(scene.home), treeOf(scene.workspace)])).not.toContain(TOKEN);
    expect(JSON.stringify(treeOf(project)).includes(TOKEN)).toBe(!isCommitted);
    await run('apply', '--undo');
    expect(treeOf(project)).toEqual({ 'pay.py': PAY });
  },
);

test('undo keeps a later edit, or refuses', async () => {
  const { scene, project, copy, edit, apply, json } = await trip({ a: lines('a') });
  edit(copy, 'a', 'line 2', 'two').write({ new: 'n\n' }, copy);
  await apply();
  edit(project, 'a', 'line 15', 'fifteen').write({ new: 'mine\n' });
  expect(paths((await json('apply', '--undo')).conflicts)).toEqual(['new']);
  expect(scene.read('a', project)).toContain('two');
  rmSync(join(project, 'new'));
  await json('apply', '--undo');
  expect(treeOf(project)).toEqual({ a: lines('a').replace('line 15', 'fifteen') });
});

test('what must not come back is listed, and only a settings file can be accepted', async () => {
  needs('shell');
  const start = { 'a.py': '1\n', 'later/b': '1\n', 'lib/c': lines('c'), 'lib/private/p': 'p\n', 'out/d': '1\n' };
  const { scene, project, copy, apply } = await trip(start, '--off-limits', 'lib/private/');
  await unattended(scene, '--off-limits', 'future/**');
  mkdirSync(join(scene.root, 'elsewhere'));
  rmSync(join(project, 'out'), { recursive: true });
  symlinkSync('../elsewhere', join(project, 'out'));
  rmSync(join(copy, 'lib'), { recursive: true });
  const written = ['.env', 'future/x', 'out/new', 'pkg/.Claude/settings.json', 'pkg/.mcp.json'];
  scene.write(Object.fromEntries(written.map((name) => [name, '{}'])), copy);
  const links = { here: '.', up: '../x', 'via-here': 'here/..', 'via-out': 'out/d', 'to-private': 'lib/private' };
  for (const [name, text] of Object.entries(links)) symlinkSync(text, join(copy, name));
  const result = await apply();
  expect(paths(result.withheld)).toEqual([...written, 'to-private', 'up', 'via-here', 'via-out']);
  expect(result.applied).toEqual(['here', 'lib/c']);
  expect(scene.read('lib/private/p', project)).toBe('p\n');
  const caller = { system: scene.system, cwd: project, notify: () => {} };
  const changes = await changesIn(caller, { copy: 'fix', workspace: scene.workspace });
  expect((await applyChanges(changes, ['.env', 'pkg/.mcp.json', 'up'])).applied).toEqual(['pkg/.mcp.json']);
});

test('commits come back on a branch, with their secrets and without what is withheld', async () => {
  const { scene, project, copy, edit, json } = await trip({ 'pay.py': PAY });
  edit(copy, 'pay.py', 'line 2', 'two').write({ '.mcp.json': '{}' }, copy);
  scene.git('-C', copy, 'add', 'pay.py', '.mcp.json', '-f');
  scene.git('-C', copy, 'commit', '-m', 'Say two');
  expect((await json('apply', 'fix', '--yes', '--branch', 'two')).applied).toEqual(['pay.py']);
  expect(scene.git('show', 'two:pay.py')).toBe(PAY.replace('line 2', 'two'));
  expect(treeOf(project)).toEqual({ 'pay.py': PAY });
});

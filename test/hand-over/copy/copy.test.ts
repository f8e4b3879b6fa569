import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { discover, surveyed } from '../../support/command.ts';
import { needs } from '../../support/platform.ts';
import { Scene } from '../../support/scene.ts';

beforeEach(() => needs('links'));

const PLANS = { 'src/a.py': 'x = 1\n', 'private/plans.py': 'hidden\n' };

async function project(contents = {}, ...args) {
  const scene = new Scene({ ...PLANS, ...contents });
  await surveyed(scene, '--off-limits', 'private/', ...args);
  return scene;
}

function make(scene, ...args) {
  return discover(scene, 'make', 'copy', ...args, '--workspace', scene.workspace, '--json');
}

function namesIn(folder, prefix = '') {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => prefix !== '' || !['.git', '.discover'].includes(name))
    .flatMap((entry) =>
      entry.isDirectory() ? namesIn(join(folder, entry.name), `${prefix}${entry.name}/`) : prefix + entry.name,
    )
    .sort();
}

async function copied(scene, ...args) {
  const { status, stdout, stderr } = await make(scene, ...args);
  expect(status, stderr).toBe(0);
  const result = JSON.parse(stdout);
  return { ...result, stderr, names: namesIn(result.path), at: (name) => join(result.path, name) };
}

test('the copy lacks what is off-limits, secrets, dependencies and pipes, and its record names none of them', async () => {
  const scene = await project({ '.env': 'A=1', 'node_modules/x/i.js': '', 'src/.hg/store': '', 'docs/a.md': '# A' });
  execFileSync('mkfifo', [join(scene.project, 'pipe')]);
  await surveyed(scene, '--off-limits', 'docs');
  const { names, leftOut, files, at } = await copied(scene);
  expect([names, files]).toEqual([['src/a.py'], 1]);
  expect(leftOut).toEqual(['.env', 'docs/', 'node_modules/', 'pipe', 'private/']);
  expect(fs.readFileSync(at('.discover/copy-record'), 'utf8')).not.toMatch(/private|project|env/);
});

test('what git ignores is judged too, and of ignored build output only what is dispatched is copied', async () => {
  const scene = await project({
    '.gitignore': 'dist/\nnotes/\n',
    'dist/app.min.js': `${'var a=function(){return 1};'.repeat(400)}\n`,
    'dist/plans.txt': 'hidden',
    'notes/todo.txt': '',
    'notes/.env': '',
  });
  expect((await copied(scene)).names).toEqual(['.gitignore', 'dist/app.min.js', 'notes/todo.txt', 'src/a.py']);
});

test('a link stays only if every hop is allowed, and never leads to the original', async () => {
  const scene = await project();
  const links = {
    absolute: join(scene.project, 'src/a.py'),
    'src/up': '..',
    '.env': 'src/a.py',
    viaSecret: '.env',
    'private/back': '../src',
    viaClosed: 'private/back/a.py',
    closed: 'private',
    out: scene.home,
    dangling: 'nothing',
    loop: 'loop',
  };
  for (const [name, text] of Object.entries(links)) fs.symlinkSync(text, join(scene.project, name));
  const { names, at } = await copied(scene);
  expect(names).toEqual(['absolute', 'src/a.py', 'src/up']);
  expect([fs.readlinkSync(at('absolute')), fs.readlinkSync(at('src/up'))]).toEqual(['src/a.py', '..']);
});

test("the target's agent settings can be read, but not where an agent would obey them", async () => {
  const scene = await project({ '.mcp.json': '{}', 'kit/settings.json': '{}' });
  fs.symlinkSync('kit', join(scene.project, '.claude'));
  const { names, at } = await copied(scene);
  expect(names).toEqual(['kit/settings.json', 'src/a.py']);
  expect(scene.read('.claude/settings.json', at('.discover/inert'))).toBe('{}');
  expect(scene.read('.mcp.json', at('.discover/inert'))).toBe('{}');
  expect((await copied(scene)).stderr).not.toMatch(/kept|moved|restored/);
});

test('an added folder is copied under a name of its own, and a workspace within the target is not', async () => {
  const scene = new Scene({ ...PLANS, _added: '' }).write({ '../lib/b.py': 'y = 1\n', '../lib/.env': '' });
  await discover(scene, '--yes', '--add', join(scene.root, 'lib'));
  await surveyed(scene, '--off-limits', 'private/', '--add', join(scene.root, 'lib'));
  expect((await copied(scene)).names).toEqual(['2-_added/lib/b.py', '_added', 'src/a.py']);
});

test('a single file is copied alone', async () => {
  const scene = new Scene({ 'a.py': 'x = 1\n', 'b.py': '' });
  await surveyed(scene, 'a.py');
  expect((await copied(scene)).names).toEqual(['a.py']);
});

test.runIf(process.platform === 'linux')('a name that is not UTF-8 is copied as it is', async () => {
  const scene = await project();
  const odd = (folder) => Buffer.concat([Buffer.from(`${folder}/caf`), Buffer.of(0xe9)]);
  fs.writeFileSync(odd(scene.project), 'odd');
  await copied(scene);
  const { path, stderr } = await copied(scene);
  expect(fs.readFileSync(odd(path), 'utf8')).toBe('odd');
  expect(stderr).not.toMatch(/kept|moved|restored/);
});

test("a refresh brings the original's changes, and keeps an agent's", async () => {
  const scene = await project({ 'same.py': '', 'gone.py': '', 'both.py': '', 'lost.py': '' });
  const { path, at } = await copied(scene);
  const { ino } = fs.statSync(at('same.py'));
  scene.write({ 'src/a.py': 'x = 2\n', 'both.py': 'theirs' }).write({ 'both.py': 'edit', 'new.py': 'new' }, path);
  fs.rmSync(join(scene.project, 'gone.py'));
  fs.rmSync(at('lost.py'));
  const { names, stderr } = await copied(scene);
  expect(names).toEqual(['both.py', 'lost.py', 'new.py', 'same.py', 'src/a.py']);
  expect([scene.read('src/a.py', path), scene.read('both.py', path)]).toEqual(['x = 2\n', 'edit']);
  expect(fs.statSync(at('same.py')).ino).toBe(ino);
  for (const name of ['both.py', 'new.py', 'lost.py']) expect(stderr).toContain(name);
});

test('an edit to what has become off-limits is saved outside the copy', async () => {
  const scene = await project({ 'old/b.py': '' });
  const { path, at } = await copied(scene);
  scene.write({ 'old/b.py': 'edit', 'old/c.py': 'new' }, path);
  await surveyed(scene, '--off-limits', 'old/');
  const saved = /moved to (\S+):/.exec((await copied(scene)).stderr)[1];
  expect(fs.existsSync(at('old'))).toBe(false);
  expect([scene.read('old/b.py', saved), scene.read('old/c.py', saved)]).toEqual(['edit', 'new']);
});

test('a refresh does not write through a link that was left in the copy', async () => {
  const scene = await project();
  const { at } = await copied(scene);
  scene.write({ 'other/a.py': 'mine' }, scene.root).write({ 'src/a.py': 'x = 2\n' });
  fs.rmSync(at('src'), { recursive: true });
  fs.symlinkSync(join(scene.root, 'other'), at('src'));
  expect((await copied(scene)).names).toEqual(['src/a.py']);
  expect(scene.read('other/a.py', scene.root)).toBe('mine');
});

test("a folder in the target, in a work tree or with another target's copy is refused", async () => {
  const [scene, other] = [await project(), await project()];
  scene.write({ 'repository/.git/HEAD': '' }, scene.root);
  const { path } = await copied(other);
  for (const folder of [join(scene.project, 'copy'), join(scene.root, 'repository/copy'), path, scene.root])
    expect((await make(scene, folder)).status, folder).toBe(2);
});

test('with a home folder in git, the copy is made elsewhere', async () => {
  const scene = await project();
  scene.write({ '.git/HEAD': '' }, scene.home);
  scene.env.TMPDIR = scene.bin;
  expect((await copied(scene)).path).toContain(scene.bin);
});

test('a full disk leaves no part of a copy, and the next run makes it whole', async () => {
  const scene = await project({ 'b.py': '' });
  const folder = join(scene.root, 'copy');
  const { clone } = scene.system.files;
  scene.system.files.clone = (from, to) => {
    clone(from, to);
    if (from.endsWith('a.py')) throw Object.assign(new Error(), { code: 'ENOSPC' });
  };
  expect((await make(scene, folder)).stderr).toContain('the disk is full');
  expect(namesIn(folder)).toEqual([]);
  scene.system.files.clone = clone;
  expect((await copied(scene, folder)).names).toEqual(['b.py', 'src/a.py']);
});

test('two runs at once take turns', async () => {
  const scene = await project();
  for (const { names } of await Promise.all([copied(scene), copied(scene)])) expect(names).toEqual(['src/a.py']);
});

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

test('the copy lacks what is off-limits, secrets, dependencies and pipes', async () => {
  const scene = await project({ '.env': 'A=1', 'node_modules/x/i.js': '', 'src/.hg/store': '', 'docs/a.md': '# A' });
  execFileSync('mkfifo', [join(scene.project, 'pipe')]);
  await surveyed(scene, '--off-limits', 'docs');
  const { names, leftOut, files } = await copied(scene);
  expect([names, files]).toEqual([['src/a.py'], 1]);
  expect(leftOut).toEqual(['.env', 'docs/', 'node_modules/', 'pipe', 'private/']);
});

test('what git ignores stays behind, but for the build output that is dispatched', async () => {
  const scene = await project({
    '.gitignore': 'dist/\nnotes/\n',
    'dist/app.min.js': `${'var a=function(){return 1};'.repeat(400)}\n`,
    'dist/plans.txt': 'hidden',
    'notes/todo.txt': '',
    'notes/.env': '',
  });
  expect((await copied(scene)).names).toEqual(['.gitignore', 'dist/app.min.js', 'src/a.py']);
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
  expect(names).toEqual(['both.py', 'new.py', 'same.py', 'src/a.py']);
  expect([scene.read('src/a.py', path), scene.read('both.py', path)]).toEqual(['x = 2\n', 'edit']);
  expect(fs.statSync(at('same.py')).ino).toBe(ino);
  for (const name of ['both.py', 'new.py', 'lost.py']) expect(stderr).toContain(name);
});

test('an edit to what has become off-limits is saved outside the copy', async () => {
  const scene = await project({ 'old/b.py': '' });
  const { path, at } = await copied(scene);
  scene.write({ 'old/b.py': 'edit', 'old/c.py': 'new' }, path);
  const { stderr } = await discover(scene, '--yes', '--workspace', scene.workspace, '--off-limits', 'old/');
  const saved = /moved to (\S+):/.exec(stderr)[1];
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

test('with a home folder in git, the copy stays in the data folder', async () => {
  const scene = await project();
  scene.write({ '.git/HEAD': '' }, scene.home);
  scene.env.TMPDIR = scene.bin;
  expect((await copied(scene)).path).toContain(join(scene.home, '.local/share/discover'));
});

test('a full disk leaves no part of a copy, and the next run makes it whole', async () => {
  const scene = await project({ 'b.py': '' });
  const folder = join(scene.root, 'copy');
  const { createFrom } = scene.system.files;
  scene.system.files.createFrom = (to, ...rest) => {
    createFrom(to, ...rest);
    if (to.endsWith('a.py')) throw Object.assign(new Error(), { code: 'ENOSPC' });
  };
  expect((await make(scene, folder)).stderr).toContain('the disk is full');
  expect(namesIn(folder)).toEqual([]);
  scene.system.files.createFrom = createFrom;
  expect((await copied(scene, folder)).names).toEqual(['b.py', 'src/a.py']);
});

test('two runs at once take turns', async () => {
  const scene = await project();
  for (const { names } of await Promise.all([copied(scene), copied(scene)])) expect(names).toEqual(['src/a.py']);
});

const TERMS = `${'The terms of the deal, line by line.\n'.repeat(5)}`;

function git(folder, ...args) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.test'];
  execFileSync('git', [...identity, '-C', folder, ...args], {
    stdio: 'ignore',
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' },
  });
}

function commitAll(folder) {
  git(folder, 'init');
  git(folder, 'add', '-A');
  git(folder, 'commit', '-m', 'Start');
}

async function repository(contents = {}) {
  const scene = new Scene({ ...PLANS, 'private/terms.md': TERMS, ...contents });
  commitAll(scene.project);
  await surveyed(scene, '--off-limits', 'private/');
  return scene;
}

test("what is tracked goes in whatever ignores it, and a submodule and the user's ignore file have their say", async () => {
  const scene = await repository({ 'kept.log': '', 'node_modules/patched/i.js': '' });
  scene.write({ 'lib/old.tmp': '', 'lib/b.py': '' });
  commitAll(join(scene.project, 'lib'));
  scene.write({ '.gitignore': '*.log\n', 'new.log': '', 'node_modules/x/i.js': '', 'mine.notes': '', 'new.py': '' });
  scene.write({ 'lib/.gitignore': '*.tmp\n', 'lib/new.tmp': '', 'lib/its.log': '' });
  scene.write({ '.config/git/ignore': '*.notes\n' }, scene.home);
  expect((await copied(scene)).names).toEqual([
    '.gitignore',
    'kept.log',
    'lib/.gitignore',
    'lib/b.py',
    'lib/its.log',
    'lib/old.tmp',
    'new.py',
    'node_modules/patched/i.js',
    'src/a.py',
  ]);
});

test('each other way to what is off-limits is left out and named, until it is added', async () => {
  const scene = await repository({ 'private/__init__.py': '', 'src/__init__.py': '', 'fixtures/shop.db': 'rows' });
  const at = (name) => join(scene.project, name);
  git(scene.project, 'clone', '--bare', '.', 'backup');
  git(scene.project, 'clone', '.', 'second');
  git(scene.project, 'archive', '-o', 'all.zip', 'HEAD');
  git(scene.project, 'archive', '-o', 'inner.tgz', 'HEAD:private');
  git(scene.project, 'archive', '-o', 'open.zip', 'HEAD', 'src/a.py');
  scene.write({
    '.gitignore': 'uploads/\n',
    'uploads/a.txt': '',
    'private/new.txt': 'new',
    'terms.md': TERMS,
    'app.js.map': JSON.stringify({ sources: ['webpack:///./private/plans.py'] }),
    store: 'SQLite format 3\0',
    'rows.sql': "INSERT INTO c VALUES ('a');\n",
    'migrations/1.sql': "INSERT INTO c VALUES ('a');\n",
    'sales-08.csv': '',
    'sales-09.csv': '',
  });
  fs.linkSync(at('private/new.txt'), at('linked.txt'));
  await surveyed(scene, '--off-limits', 'sales-08.csv');
  const doubtful =
    'all.zip app.js.map backup/ inner.tgz linked.txt rows.sql sales-09.csv second/ store terms.md uploads/'.split(' ');
  const { names, stderr } = await copied(scene);
  expect(names).toEqual([
    '.gitignore',
    'fixtures/shop.db',
    'migrations/1.sql',
    'open.zip',
    'src/__init__.py',
    'src/a.py',
  ]);
  for (const name of [...doubtful, '--add']) expect(stderr).toContain(name);

  await surveyed(scene, ...doubtful.flatMap((name) => ['--add', name]));
  const after = await copied(scene);
  expect(doubtful.filter((name) => !after.names.some((path) => path.startsWith(name)))).toEqual([]);
  expect(after.names).not.toContain('second/private/terms.md');
});

test('a secret is masked, and its file is listed on every run', async () => {
  const token = ['ghp', 'x7Kq2mVd9RtL4bNc8WzY1sHf6JpA3eGu5oXi'].join('_');
  const scene = await project({ 'config.json': JSON.stringify({ token }) });
  for (const { masked, stderr, at } of [await copied(scene), await copied(scene)]) {
    expect(masked).toEqual([{ path: 'config.json' }]);
    expect(stderr).toContain('Secrets are masked in 1 file: config.json');
    expect(JSON.parse(fs.readFileSync(at('config.json'), 'utf8')).token).toMatch(/MASKED/);
  }
});

test('a later exclusion leaves every copy at once, and the work trees and clones in them', async () => {
  const scene = await repository({ 'old/b.py': 'y = 1\n' });
  const copies = [await copied(scene), await copied(scene, join(scene.root, 'chosen'))];
  git(copies[1].path, 'worktree', 'add', 'trees/feature');
  git(copies[1].path, 'clone', '.', 'again');
  await surveyed(scene, '--off-limits', 'old/');
  expect(namesIn(copies[0].path)).toEqual(['src/a.py']);
  expect(namesIn(copies[1].path)).toEqual(['again/src/a.py', 'src/a.py']);
});

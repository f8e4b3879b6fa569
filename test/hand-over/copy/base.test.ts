import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { changedFiles, moveBase, openBase, versionInCopy } from '../../../src/hand-over/copy/base.ts';
import { OWNER_MARK } from '../../../src/hand-over/copy/folder.ts';
import { stampAt } from '../../../src/hand-over/copy/record.ts';
import { copiesOf, findCopy, freeCopyName, removeCopy } from '../../../src/hand-over/copy/register.ts';
import { digest } from '../../../src/hand-over/digest.ts';
import { discover, surveyed } from '../../support/command.ts';
import { needs } from '../../support/platform.ts';
import { Scene } from '../../support/scene.ts';

beforeEach(() => needs('links'));

const TERMS = 'The terms of the deal, line by line.\n'.repeat(3);
const TOKEN = ['ghp', 'x7Kq2mVd9RtL4bNc8WzY1sHf6JpA3eGu5oXi'].join('_');

async function project(contents = {}) {
  const scene = new Scene({ 'a.py': 'x = 1\n', 'b.py': 'y = 1\n', 'deal/terms.md': TERMS, ...contents });
  await surveyed(scene, '--exclude', 'git-history');
  return scene;
}

const make = (scene, ...args) => discover(scene, 'make', 'copy', ...args, '--workspace', scene.workspace);
const found = (scene, name) => findCopy(scene.system, { folder: scene.workspace }, name);
const changes = (scene, copy) => changedFiles(scene.system, copy).map(({ status, place }) => `${status} ${place}`);
const baseText = async (scene, copy, place) => (await openBase(scene.system, copy)).read(place)?.bytes.toString();
const dataOf = (scene) => join(scene.home, '.local/share/discover');

async function copied(scene, name = 'fix') {
  const { status, stderr } = await make(scene, '--copy', name);
  expect(status, stderr).toBe(0);
  return { ...found(scene, name), stderr };
}

function holders(folder, text) {
  const paths = fs.readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return paths.filter((path) => fs.lstatSync(path).isFile() && fs.readFileSync(path).includes(text));
}

test('each name has a copy of its own in the data folder, and a wrong name is refused', async () => {
  const scene = await project();
  const [first, second] = [await copied(scene), await copied(scene, 'other')];
  scene.write({ 'a.py': 'x = 2\n' }, first.path);
  expect(first.path).toContain(dataOf(scene));
  expect([changes(scene, first), changes(scene, second)]).toEqual([['changed a.py'], []]);
  for (const name of ['../up', 'a b', '', 'fix.commits'])
    expect((await make(scene, '--copy', name)).stderr).toContain('cannot be named');
  expect((await make(scene, '--copy', 'fix', join(scene.root, 'elsewhere'))).status).toBe(2);
  expect(() => found(scene, 'fox')).toThrow('Its copies are: fix, other');
});

test('what git ignores, dependencies, our own files and a new time are no change', async () => {
  const scene = await project({ '.gitignore': '*.log\nout/\n', '.mcp.json': '{}', 'package.json': '{}' });
  const copy = await copied(scene);
  scene.write({ 'a.log': '', 'out/a': '', 'node_modules/x/i.js': '', 'env/pyvenv.cfg': '', 'new/c.py': '' }, copy.path);
  scene.write({ 'a.py': 'x = 1\n' }, copy.path);
  fs.chmodSync(join(copy.path, 'b.py'), 0o755);
  for (const name of ['deal', '.discover']) fs.rmSync(join(copy.path, name), { recursive: true });
  expect(changes(scene, copy)).toEqual(['changed b.py', 'deleted deal/terms.md', 'added new/c.py']);
});

test('a refresh leaves every kind of work, and the base outlasts the original', async () => {
  const scene = await project({ 'c.py': 'z = 1\n', 'd.py': 'w = 1\n', 'old/e.py': '' });
  const { path } = await copied(scene);
  scene.write({ 'a.py': 'x = 2\n', 'd.py': 'w = 2\n' }, path);
  fs.renameSync(join(path, 'deal'), join(path, 'contract'));
  fs.mkdirSync(join(path, 'empty'));
  execFileSync('git', ['init', '-q', join(path, 'tool')], { env: { PATH: process.env.PATH } });
  scene.write({ 'a.py': 'x = 3\n', 'b.py': 'y = 3\n', 'deal/terms.md': 'new' });
  for (const name of ['c.py', 'd.py', 'old']) fs.rmSync(join(scene.project, name), { recursive: true });
  const copy = await copied(scene);
  expect(fs.readdirSync(path).sort()).toEqual(['.discover', 'a.py', 'b.py', 'contract', 'd.py', 'empty', 'tool']);
  expect(fs.existsSync(join(path, 'tool/.git/refs/heads'))).toBe(true);
  expect(changes(scene, copy)).toEqual([
    'changed a.py',
    'added contract/terms.md',
    'changed d.py',
    'deleted deal/terms.md',
  ]);
  expect([scene.read('b.py', path), await baseText(scene, copy, 'a.py')]).toEqual(['y = 3\n', 'x = 1\n']);
});

test('the base moves forward and back', async () => {
  const scene = await project();
  const copy = await copied(scene);
  scene.write({ 'a.py': 'x = 2\n', 'c.py': '' }, copy.path);
  fs.rmSync(join(copy.path, 'b.py'));
  const [places, base] = [['a.py', 'b.py', 'c.py'], await openBase(scene.system, copy)];
  const before = new Map(places.map((place) => [place, base.read(place)]));
  await moveBase(scene.system, copy, new Map(places.map((it) => [it, versionInCopy(scene.system.files, copy, it)])));
  expect(changes(scene, copy)).toEqual([]);
  await moveBase(scene.system, copy, before);
  expect(changes(scene, copy)).toEqual(['changed a.py', 'deleted b.py', 'added c.py']);
});

test('copies share their base, which holds no secret and loses what becomes off-limits, under any name', async () => {
  const scene = await project({ 'pay.py': `TOKEN = "${TOKEN}"\n` });
  const [first, second] = [await copied(scene), await copied(scene, 'other')];
  expect(holders(join(dataOf(scene), 'copy-register'), TERMS)).toHaveLength(1);
  expect(holders(dataOf(scene), TOKEN)).toEqual([]);
  fs.renameSync(join(first.path, 'deal/terms.md'), join(first.path, 'moved.md'));
  await surveyed(scene, '--off-limits', 'deal/');
  expect(holders(dataOf(scene), TERMS)).toEqual([expect.stringMatching(/saved-edits.*moved\.md/)]);
  await removeCopy(scene.system, first);
  expect(await baseText(scene, second, 'a.py')).toBe('x = 1\n');
  await removeCopy(scene.system, second);
  expect(holders(dataOf(scene), 'x = 1')).toEqual([]);
});

test.each([
  ['terms.md', undefined],
  ['other.md', undefined],
  ['terms.md', 'Moved.\n'],
])('an edit leaves when its original is moved to private/%s (stub: %j)', async (name, stub) => {
  const scene = await project({ 'private/x': 'x' });
  await surveyed(scene, '--off-limits', 'private/');
  const { path } = await copied(scene);
  scene.write({ 'deal/terms.md': `${TERMS}More.\n`, 'a.py': 'x = 2\n' }, path);
  fs.renameSync(join(scene.project, 'deal/terms.md'), join(scene.project, 'private', name));
  fs.rmSync(join(scene.project, 'a.py'));
  if (stub) scene.write({ 'deal/terms.md': stub });
  expect((await copied(scene)).stderr).toMatch(/moved to \S+: deal\/terms\.md/);
  expect(holders(dataOf(scene), TERMS)).toEqual([expect.stringContaining('saved-edits')]);
  expect(scene.read('a.py', path)).toBe('x = 2\n');
});

test('a run that is cut short after saving a repository leaves the news to the next', async () => {
  const scene = await project();
  const { path } = await copied(scene);
  scene.write({ '.git/HEAD': 'ref: refs/heads/mine\n' }, path);
  const { files } = scene.system;
  const { rename } = files;
  files.rename = (from, to) => {
    rename(from, to);
    if (to.endsWith('.git')) throw Object.assign(new Error(), { code: 'EIO' });
  };
  expect((await make(scene, '--copy', 'fix')).status).not.toBe(0);
  files.rename = rename;
  expect((await copied(scene)).stderr).toContain('is saved in');
  expect((await copied(scene)).stderr).not.toContain('saved in');
});

test('a name is made of plain first words, and numbered when it is taken', () => {
  expect(freeCopyName("Fix the café's menu", [{ name: 'Fix-the-cafes-menu' }])).toBe('fix-the-cafes-menu-2');
});

test('a copy that was removed by hand is made anew', async () => {
  const scene = await project();
  fs.rmSync((await copied(scene)).path, { recursive: true });
  expect(scene.read('a.py', (await copied(scene)).path)).toBe('x = 1\n');
});

/** From that write on, `failing` all fail. Returns whether the run got through. */
async function cutShort(scene, moment, failing) {
  const { files } = scene.system;
  const real = { ...files };
  let writes = 0;
  for (const name of failing)
    files[name] = (...args) => {
      if (!args[0].endsWith('lock') && ++writes >= moment) throw Object.assign(new Error(), { code: 'ENOSPC' });
      return real[name](...args);
    };
  const { stderr } = await make(scene, '--copy', 'fix');
  Object.assign(files, real);
  return { isWhole: writes < moment, stderr };
}

test.each([
  ['a kill', ['rename', 'removeTree', 'remove']],
  ['a full disk', ['create', 'createFrom', 'addFolder']],
])(
  'after %s at any write, our files are no edits, and the user learns what left',
  { timeout: 120_000 },
  async (_, failing) => {
    for (let moment = 1, isWhole = false; !isWhole; moment++) {
      const scene = await project();
      const copy = await copied(scene);
      scene.write({ '.mcp.json': 'mine' }, copy.path).write({ 'a.py': 'x = 2\n', 'new/c.py': 'z = 1\n' });
      fs.renameSync(join(scene.project, 'b.py'), join(scene.root, 'b.py'));
      const cut = await cutShort(scene, moment, failing);
      isWhole = cut.isWhole;
      expect(changes(scene, copy).filter((change) => change !== 'added .mcp.json')).toEqual([]);
      scene.write({ 'a.py': 'x = 3\n', 'b.py': 'y = 3\n', 'new/c.py': 'z = 3\n' });
      const { stderr } = await copied(scene);
      expect(['a.py', 'b.py', 'new/c.py'].map((name) => scene.read(name, copy.path)).join('')).toBe(
        'x = 3\ny = 3\nz = 3\n',
      );
      expect(scene.read('.mcp.json', /moved to (\S+): \.mcp\.json/.exec(cut.stderr + stderr)[1])).toBe('mine');
      if (isWhole) expect(stderr).not.toContain('moved to');
    }
  },
);

test.each([false, true])('a copy in the cache moves whole (to another file system: %s)', async (isAcross) => {
  const scene = await project();
  const { files } = scene.system;
  const cache = join(scene.home, '.cache/discover');
  const old = join(cache, 'copies', digest([scene.project, scene.workspace]).slice(0, 12));
  fs.cpSync(scene.project, old, { recursive: true });
  const stamps = (place) => [place, [scene.project, old].map((top) => stampAt(files, join(top, place)))];
  const record = JSON.stringify(['a.py', 'b.py', 'deal/terms.md'].map(stamps));
  scene.write({ [OWNER_MARK]: digest(scene.project), '.discover/copy-record': record, 'a.py': 'x = 2\n' }, old);
  scene.write({ 'saved-edits/1/c.py': 'saved' }, cache).write({ '1/HEAD': 'commits' }, `${old}.commits`);
  const { rename } = files;
  files.rename = (from, to) => {
    if (isAcross && from.startsWith(cache) !== to.startsWith(cache))
      throw Object.assign(new Error(), { code: 'EXDEV' });
    rename(from, to);
  };
  const [copy] = copiesOf(scene.system, { folder: scene.workspace });
  fs.rmSync(cache, { recursive: true });
  expect([copy.name, changes(scene, copy), await baseText(scene, copy, 'a.py')]).toEqual([
    'shared',
    ['changed a.py'],
    'x = 1\n',
  ]);
  expect([scene.read('saved-edits/1/c.py', dataOf(scene)), scene.read('1/HEAD', `${copy.path}.commits`)]).toEqual([
    'saved',
    'commits',
  ]);
  await copied(scene, 'shared');
  scene.write({ 'a.py': 'x = 3\n', 'b.py': 'y = 3\n' });
  await copied(scene, 'shared');
  expect([scene.read('a.py', copy.path), scene.read('b.py', copy.path)]).toEqual(['x = 2\n', 'y = 3\n']);
  expect(await baseText(scene, copy, 'a.py')).toBe('x = 1\n');
});

test('a stored base opens', async () => {
  const scene = await project();
  const copy = await copied(scene);
  const register = join(copy.stateFolder, '..');
  const sample = join(import.meta.dirname, '../../../fixtures/formats/1/copy');
  fs.cpSync(join(sample, 'base.json'), join(copy.stateFolder, 'base.json'));
  fs.cpSync(join(sample, 'contents'), join(register, 'contents'), { recursive: true });
  expect(changes(scene, copy)).toEqual(['changed b.py', 'added deal/terms.md', 'deleted latest']);
  expect([await baseText(scene, copy, 'b.py'), await baseText(scene, copy, 'latest')]).toEqual(['y = 0\n', 'a.py']);
});

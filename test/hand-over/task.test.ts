import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { discover, surveyed } from '../support/command.ts';
import { needs } from '../support/platform.ts';
import { Scene } from '../support/scene.ts';

beforeEach(() => needs('links'));

async function project(contents = {}, links = {}) {
  const scene = new Scene({ 'a.js': '1\n', 'private/plans.txt': 'hidden\n', ...contents }).program('claude', 'true');
  for (const [path, text] of Object.entries(links)) {
    fs.mkdirSync(dirname(join(scene.project, path)), { recursive: true });
    fs.symlinkSync(text, join(scene.project, path));
  }
  await surveyed(scene, '--off-limits', 'private/');
  const run = (...args) => discover(scene, ...args, '--workspace', scene.workspace);
  const json = async (...args) => {
    const { status, stdout, stderr } = await run(...args, '--json');
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  return { scene, run, json, launch: (...args) => json('launch', 'claude', '--print', '--no-sandbox', ...args) };
}

const present = (folder, paths) => paths.filter((path) => fs.lstatSync(join(folder, path), { throwIfNoEntry: false }));

test('two tasks with the same words get two copies, and a name leads back to one', async () => {
  const { launch, json, run } = await project({
    'package.json': '{"name":"a","scripts":{"test":"node --test"}}',
    'test/a.test.js': '1',
  });
  const both = await Promise.all([launch('--task', '--fix the café'), launch('--task', '--fix the café')]);
  expect(both.map(({ copy }) => copy).sort()).toEqual(['fix-the-cafe', 'fix-the-cafe-2']);
  const back = await launch('--copy', both[1].copy);
  expect(back.cwd).toBe(both[1].cwd);
  expect(back.command.at(-1)).toMatch(/^\w.*--fix the café.*npm (run )?test.*private\//s);
  expect((await json('status')).copies).toHaveLength(2);
  expect((await run('launch', 'claude', '--copy', 'typo')).stderr).toContain('fix-the-cafe');
  expect((await run('launch', 'claude', '--task', ' ')).status).toBe(2);
});

test('a copy with changes is discarded only with --yes', async () => {
  const { scene, launch, json, run } = await project();
  const { cwd } = await launch('--task', 'Fix');
  scene.write({ 'a.js': '2\n' }, cwd);
  expect((await json('status')).copies).toEqual([{ name: 'fix', path: cwd, task: 'Fix', changed: 1 }]);
  expect(await run('discard', 'fix')).toMatchObject({ status: 1, stderr: expect.stringContaining('a.js') });
  await json('discard', 'fix', '--yes');
  expect([fs.existsSync(cwd), (await json('status')).copies]).toEqual([false, []]);
});

test('status --check fails on a stale packet, and looks on when an exclusion has gone', async () => {
  const { scene, json, run } = await project();
  const [{ output }] = (await json('make', 'packets')).packets;
  scene.write({ [output]: 'Findings\n' }, scene.workspace);
  await json('make', 'packets');
  expect((await run('status', '--check')).status).toBe(0);
  scene.write({ 'a.js': 'changed\n' });
  fs.rmSync(join(scene.project, 'private'), { recursive: true });
  const decisions = scene.read('decisions.json');
  expect([(await run('status')).status, (await run('status', '--check')).status]).toEqual([0, 1]);
  expect(scene.read('decisions.json')).toBe(decisions);
});

test('dependencies come along, less caches, secrets and every way to what is off-limits', async () => {
  const kept = ['node_modules/.pnpm/pad@1/node_modules/pad/i.js', 'web/node_modules/x/i.js', 'vendor/a/b/c.php'];
  const barred = [
    'node_modules/.cache/plans.txt',
    'node_modules/.vite/deps/a.js',
    'node_modules/x/.env',
    'node_modules/renamed/i.js',
    'node_modules/@acme/rates/package.json',
    'node_modules/.pnpm/z@file+private+rates/node_modules/z/i.js',
    '.venv/pyvenv.cfg',
  ];
  const { scene, launch, json } = await project(
    {
      ...Object.fromEntries([...kept, ...barred].map((path) => [path, '{}'])),
      '.gitignore': 'node_modules/\nvendor/\n',
      'composer.json': '{}',
      'package.json': '{"dependencies":{"renamed":"file:private/rates"}}',
      'private/rates/package.json': '{}',
      'web/package.json': '{}',
    },
    {
      'node_modules/pad': '.pnpm/pad@1/node_modules/pad',
      'node_modules/web': '../web',
      'node_modules/closed': '../private/rates',
      'node_modules/out': '../..',
    },
  );
  const { cwd } = await launch('--task', 'Fix');
  expect(present(cwd, [...kept, ...barred, 'node_modules/closed', 'node_modules/out'])).toEqual(kept);
  expect(fs.realpathSync(join(cwd, 'node_modules/pad/i.js'))).toBe(join(cwd, kept[0]));
  expect(fs.realpathSync(join(cwd, 'node_modules/web'))).toBe(join(cwd, 'web'));

  scene.write({ 'node_modules/more/i.js': '1', [kept[1]]: 'newer' }, cwd);
  fs.rmSync(join(cwd, 'node_modules/pad'));
  await launch('--copy', 'fix');
  expect(present(cwd, ['node_modules/more/i.js', 'node_modules/pad'])).toEqual(['node_modules/more/i.js']);
  expect(fs.readFileSync(join(cwd, kept[1]), 'utf8')).toBe('newer');
  expect((await json('status')).copies[0].changed).toBe(0);
  expect(present((await json('make', 'copy')).path, kept)).toEqual([]);
});

test('a copied package leaves the dependencies when its folder becomes off-limits', async () => {
  const { scene, launch } = await project({
    'package.json': '{"dependencies":{"fees":"file:./rates"}}',
    'rates/i.js': '1',
    'node_modules/fees/i.js': '1',
  });
  const { cwd } = await launch('--task', 'Fix');
  expect(present(cwd, ['node_modules/fees'])).toHaveLength(1);
  await surveyed(scene, '--off-limits', 'rates/');
  await launch('--copy', 'fix');
  expect(present(cwd, ['node_modules/fees'])).toEqual([]);
});

test("a package manager's settings come along without their login, unless they are off-limits", async () => {
  const { launch } = await project({
    '.gitignore': '.npmrc\n.bundle/\n',
    '.npmrc': 'engine-strict=true\n//r.test/:_password=plain\n',
    '.bundle/config': 'BUNDLE_GEMS__R__TEST: "me:plain"\n',
    'private/.npmrc': '',
    'secrets/.npmrc': '',
    '.env': '',
  });
  const { cwd } = await launch('--task', 'Fix');
  const text = ['.npmrc', '.bundle/config'].map((path) => fs.readFileSync(join(cwd, path), 'utf8')).join('');
  expect(text).toMatch(/^engine-strict=true\n.*=MASKED_\w+\n.*: "MASKED_\w+"\n$/);
  expect(present(cwd, ['private', 'secrets/.npmrc', '.env'])).toEqual([]);
});

test("a package manager's settings that git tracks are no new file to git in the copy", async () => {
  const { scene, launch } = await project({ '.npmrc': 'engine-strict=true\n' });
  scene.commit();
  const { cwd } = await launch('--task', 'Fix');
  expect([present(cwd, ['.npmrc']), scene.git('-C', cwd, 'status', '--porcelain')]).toEqual([['.npmrc'], '']);
});

import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { forgePage } from '../../src/target/forge-page.ts';
import { discover, surveyed } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const names = ({ languages }) => languages.map(({ name }) => name).sort();

test.each([
  ['a/b/tree/fix/c', 'a/b', 'fix/c'],
  ['a/b/c/-/tree/fix/c?ref_type=heads', 'a/b/c', 'fix/c'],
  ['a/b/src/branch/fix%2Fc', 'a/b', 'fix/c'],
  ['a/b/commits/branch/next', 'a/b', 'next'],
  ['a/b/src/main/', 'a/b', 'main'],
  ['a/b/releases/tag/v1', 'a/b', 'refs/tags/v1'],
  ['a/src/-/commit/abc123', 'a/src', 'abc123'],
])('the page %s shows %s at %s', (page, repository, ref) => {
  const found = forgePage(`https://forge.test/${page}`);
  expect([found.repository, found.readings[0].ref]).toEqual([`https://forge.test/${repository}`, ref]);
});

test('the page of a folder on a branch with a slash means that folder', async () => {
  const scene = new Scene({ 'a.go': 'package a\n' }).commit();
  scene.git('switch', '-c', 'fix/c');
  scene.write({ 'api/b.py': 'x = 1\n' }).commit().git('update-server-info');
  const { origin } = await scene.serve(({ url }, response) => {
    const path = join(scene.project, '.git', url.replace(/^\/acme\/kiln|\?.*/g, ''));
    if (existsSync(path)) response.end(readFileSync(path));
    else response.writeHead(404).end();
  });
  const inventory = await surveyed(scene, `${origin}/acme/kiln/tree/fix/c/api`);
  expect([names(inventory), inventory.target.origin]).toEqual([['Python'], `${origin}/acme/kiln#fix/c:api`]);
  expect((await discover(scene, 'make', 'packets', '--workspace', scene.workspace)).status).toBe(0);
});

test('an edit outlasts the next survey, until its folder is deleted', async () => {
  const scene = new Scene({ 'a.go': 'package a\n' }).commit();
  const url = `${pathToFileURL(scene.project).href}#HEAD`;
  const { path } = (await surveyed(scene, url)).target;
  scene.write({ 'a.go': 'package b\n' }, path).write({ 'b.py': 'x = 1\n' }).commit();
  expect((await surveyed(scene, url)).notices).toEqual([expect.stringContaining('surveyed as it is')]);
  expect(readFileSync(join(path, 'a.go'), 'utf8')).toBe('package b\n');
  rmSync(path, { recursive: true });
  expect(names(await surveyed(scene, url))).toEqual(['Go', 'Python']);
});

test('LFS pointers in a SHA-256 remote are an unknown, but for those that are off-limits', async () => {
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'0'.repeat(64)}\nsize 9\n`;
  const scene = new Scene({ 'a.bin': pointer, 'private/b.bin': pointer, 'README.md': `Like this:\n${pointer}` });
  scene.git('init', '--object-format=sha256');
  const { unknown } = await surveyed(scene.commit(), pathToFileURL(scene.project).href, '--off-limits', 'private/');
  expect(unknown).toContainEqual({ subject: 'a.bin', reason: expect.stringContaining('git lfs pull') });
});

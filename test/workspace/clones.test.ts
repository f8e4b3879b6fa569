import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const code = (tokens) => 'x = 1 #\n'.repeat(tokens / 2);
const git = ({ project }, ...args) =>
  execFileSync(
    'git',
    ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...args],
    {
      cwd: project,
      encoding: 'utf8',
    },
  );
const commit = (scene) => git(scene, 'add', '-A') + git(scene, 'commit', '-qm', 'Work');
const run = (scene, ...args) => discover(scene, ...args, '--workspace', join(scene.project, 'workspace'));
const survey = (scene, ...args) => run(scene, scene.project, '--yes', '--no-web', '--no-services', ...args);
const packetsOf = async (scene, ...args) =>
  JSON.parse((await run(scene, 'make', 'packets', '--json', ...args)).stdout).packets;

async function committed(contents, ...args) {
  const scene = new Scene(contents);
  git(scene, 'init', '-q');
  commit(scene);
  await survey(scene, ...args);
  commit(scene);
  return scene;
}

function cloneOf({ project }) {
  const clone = new Scene({});
  git(clone, 'clone', '-q', project, '.');
  return clone;
}

test('a rerun changes no committed file, here or in a clone, until the code changes', async () => {
  const contents = { 'a.py': code(10), '.gitignore': 'private/\n.env\n', 'private/b.py': code(10), '.env': 'A=1\n' };
  const scene = await committed(contents, '--off-limits', 'private/');
  const clone = cloneOf(scene);
  for (const checkout of [scene, clone, clone]) {
    expect(JSON.parse((await survey(checkout, '--json')).stdout).target.path).toBe(checkout.project);
    expect(git(checkout, 'status', '--porcelain')).toBe('');
  }
  expect((await run(clone, 'make', 'packets')).status).toBe(0);
  rmSync(join(scene.project, 'private'), { recursive: true });
  expect((await run(scene, 'make', 'packets')).stderr).toContain('no longer matches');

  clone.write({ 'a.py': code(10).replace('x', 'y') });
  commit(clone);
  await survey(clone);
  expect(clone.read('workspace/inventory.md', clone.project)).toContain(git(clone, 'rev-parse', 'HEAD').trim());
});

test('a clone has the same packets after the files have grown, and a large file is cut by lines', async () => {
  const scene = await committed({
    'b.py': code(4000),
    'c.py': code(4000),
    'd.py': code(4000),
    'rates.py': code(15_000),
  });
  const first = await packetsOf(scene, '--budget', '10000');
  expect(first.filter(({ paths }) => paths.length > 0)).toMatchObject([
    { id: 'source-b-to-c' },
    { id: 'source-d' },
    { id: 'source-rates-part-1', lines: [1, 5000], tokens: 10_000, oversized: false },
    { id: 'source-rates-part-2', lines: [5001, 7500] },
  ]);
  scene.write({ 'workspace/findings/source-b-to-c.md': 'They hold rates.' });
  await packetsOf(scene);
  scene.write({ 'a.py': code(4000) });
  const grown = await packetsOf(scene);
  expect(grown.find(({ id }) => id === 'source-b-to-c')).toMatchObject({ paths: ['b.py', 'c.py'], state: 'done' });
  commit(scene);
  expect(await packetsOf(cloneOf(scene))).toEqual(grown);
});

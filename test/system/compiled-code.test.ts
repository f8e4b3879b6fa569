import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cacheFolder } from '../../src/system/cache-folder.ts';
import { REPOSITORY, Scene } from '../support/scene.ts';
import { Terminal } from '../support/terminal.ts';

const SURVEY = ['--yes', '--no-web', '--no-services', '--workspace', '../out'];
const folderOf = (scene) => join(cacheFolder(scene.system), 'compiled');
const saved = (scene) => (existsSync(folderOf(scene)) ? readdirSync(folderOf(scene)).sort() : []);

function run(scene, ...args) {
  const options = { cwd: scene.project, env: scene.env, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [join(REPOSITORY, 'bin/discover.js'), ...args],
    options,
  );
  return { status, stdout, stderr };
}

test('each use saves its code on the first run that is not refused, and adds to it an hour later', () => {
  const scene = new Scene();
  run(scene, '--version');
  run(scene, '--no-such-flag');
  expect(saved(scene)).toEqual([]);
  run(scene, '--help');
  run(scene, ...SURVEY);
  expect(saved(scene).map((name) => name.split('-')[0])).toEqual(['help', 'survey']);
  const path = join(folderOf(scene), saved(scene)[1]);
  const first = statSync(path);
  run(scene.write({ 'package.json': { name: 'kiln' }, 'compose.yaml': 'services: {}' }), ...SURVEY);
  expect(statSync(path).mtimeMs).toBe(first.mtimeMs);
  utimesSync(path, 0, 0);
  run(scene, ...SURVEY);
  expect(statSync(path).size).toBeGreaterThan(first.size);
});

test('the wizard saves its code even when it is interrupted', async () => {
  const scene = new Scene({ 'a.py': 'x = 1' });
  const terminal = new Terminal(scene, {});
  await terminal.sees('q quit');
  terminal.signal('SIGHUP');
  await terminal.exitStatus;
  expect(saved(scene)).toEqual([expect.stringMatching(/^wizard-/)]);
});

test('a damaged cache is replaced, old ones go, and an unusable folder is passed over in silence', () => {
  const scene = new Scene();
  const clean = run(scene, '--help');
  const path = join(folderOf(scene), saved(scene)[0]);
  const damaged = readFileSync(path).fill(0xa5, 200);
  writeFileSync(path, damaged);
  scene.write(Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`old-${n}`, ''])), folderOf(scene));
  expect(run(scene, '--help')).toEqual(clean);
  expect(readFileSync(path).equals(damaged)).toBe(false);
  expect(saved(scene)).toHaveLength(20);
  Object.assign(scene.env, { XDG_CACHE_HOME: path, LOCALAPPDATA: path });
  expect(run(scene, '--help')).toEqual(clean);
});

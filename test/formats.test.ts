// What release 0.1.0 stored. The samples of decisions, inventories and the other state are opened beside their subjects.
import { lstatSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copiesOf } from '../src/hand-over/copy/register.ts';
import { discover, surveyed } from './support/command.ts';
import { needs } from './support/platform.ts';
import { REPOSITORY, Scene } from './support/scene.ts';

const sample = (name) => readFileSync(join(REPOSITORY, 'fixtures/formats/1', name), 'utf8');
const make = (scene, what) => discover(scene, 'make', what, '--workspace', scene.workspace, '--json');
/** The samples were made on these files, and a link `latest` to a.py. */
const PROJECT = { 'a.py': 'x = 1\n', 'old.py': 'y = 2\n', 'api.proto': 'service A {}\n' };

test('a change that usage made is undone from its backup', async () => {
  const settings = '.claude/settings.local.json';
  const scene = new Scene({
    [settings]: sample('usage-backup/applied.json'),
    '.discover/usage-backups/1.json': sample('usage-backup/1.json'),
  });
  expect((await discover(scene, 'usage', '--undo')).status).toBe(0);
  expect(scene.read(settings, scene.project)).toBe('{ "model": "opus" }\n');
});

test("the packets' record still tells which findings hold", async () => {
  const scene = new Scene({ ...PROJECT, 'api.proto': 'service B {}\n' });
  await surveyed(scene);
  scene.write({ 'packets/record.json': sample('packets/record.json') }, scene.workspace);
  for (const name of ['findings/source.md', 'findings/protobuf.md']) {
    scene.write({ [name]: sample('packets/findings.md') }, scene.workspace);
    utimesSync(join(scene.workspace, name), 1e9, 1e9);
  }
  const { packets } = JSON.parse((await make(scene, 'packets')).stdout);
  expect(Object.fromEntries(packets.map(({ id, state }) => [id, state]))).toEqual({
    source: 'done',
    protobuf: 'stale',
  });
  rmSync(join(scene.workspace, 'packets'), { recursive: true });
  expect(JSON.parse((await make(scene, 'packets')).stdout).packets).toEqual(packets);
});

test("the copy's record still tells what we put there from an agent's work", async () => {
  needs('links');
  const scene = new Scene(PROJECT);
  await surveyed(scene);
  const { path } = JSON.parse((await make(scene, 'copy')).stdout);
  symlinkSync('a.py', join(path, 'latest'));
  rmSync(copiesOf(scene.system, { folder: scene.workspace })[0].stateFolder, { recursive: true });
  scene.write({ '.discover/copy-record': sample('copy/copy-record'), 'old.py': 'y = 3\n', 'new.py': 'z = 4\n' }, path);
  rmSync(join(scene.project, 'old.py'));
  const { stderr } = await make(scene, 'copy');
  expect(stderr).toMatch(/and kept: new\.py\.[\s\S]*in both .*: old\.py\./);
  expect(lstatSync(join(path, 'latest'), { throwIfNoEntry: false })).toBeUndefined();
});

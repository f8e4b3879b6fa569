import { cpSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { tarball } from '../support/archives.ts';
import { denied, discover, surveyed, unattended } from '../support/command.ts';
import { needs } from '../support/platform.ts';
import { Scene } from '../support/scene.ts';

function checkout() {
  const scene = new Scene({ 'a.py': 'x = 1' });
  return scene.write({ 'sdk/client.go': 'package sdk', 'sdk/private/plans.proto': 'service Plans {}' }, scene.root);
}
const saved = (scene) => JSON.parse(scene.read('decisions.json')).exclusions.map(({ item }) => item);
const made = async (scene, what) =>
  JSON.parse((await discover(scene, 'make', what, '--workspace', scene.workspace, '--json')).stdout);

test.each([
  ['../sdk/private/*.proto', '../sdk/private/*.proto'],
  ['../sdk/**/*.proto', '../sdk/**/*.proto'],
  ['..\\sdk\\priv*', '../sdk/priv*'],
  ['../project/../sdk/{private,old}/**', '../sdk/{private,old}/**'],
  ['ROOT/sdk/private/*', '../sdk/private/*'],
  ['~/../sdk/private/*', '../sdk/private/*'],
])("%s holds in a teammate's checkout", async (glob, portable) => {
  const [mine, theirs] = [checkout(), checkout()];
  await surveyed(mine, '--add', '../sdk', '--off-limits', glob.replace('ROOT', mine.root));
  expect(saved(mine)).toEqual([portable]);
  cpSync(mine.workspace, theirs.workspace, { recursive: true });
  expect(await unattended(theirs, '--check')).toMatchObject({ status: 0 });
  expect((await surveyed(theirs)).contracts).toEqual([]);
  expect(denied(theirs).join()).toContain(`${theirs.root}/sdk/`);
  expect(theirs.read('decisions.json')).toBe(mine.read('decisions.json'));
  await surveyed(theirs, '--allow', portable);
  expect(saved(theirs)).toEqual([]);
});

test.each(['private/*', 'private/'])("%s in an added archive holds in a teammate's cache", async (item) => {
  const [mine, theirs] = [checkout(), checkout()];
  const archive = await tarball({ 'client.go': 'package sdk', 'private/plans.proto': 'service Plans {}' });
  for (const { root } of [mine, theirs]) writeFileSync(join(root, 'sdk.tgz'), archive);
  const { additions } = await surveyed(mine, '--add', '../sdk.tgz');
  await surveyed(mine, '--off-limits', `${additions[0].item}${item}`);
  expect(saved(mine)).toEqual([`../sdk.tgz/${item}`]);
  cpSync(mine.workspace, theirs.workspace, { recursive: true });
  expect((await surveyed(theirs)).contracts).toEqual([]);
});

test('a glob that was saved with an absolute path becomes relative, and one from the root stays', async () => {
  const scene = checkout();
  const exclusions = [`${scene.root}/sdk/private/*`, '/tmp/*.log'].map((item) => ({ kind: 'glob', item }));
  scene.write({ 'decisions.json': { formatVersion: 1, target: '../project', exclusions } }, scene.workspace);
  await surveyed(scene);
  expect(saved(scene)).toEqual(['../sdk/private/*', '/tmp/*.log']);
});

test.each([
  ['.kube', '.kube/cluster.py'],
  ['.kube/cache', '.kube/cache/cluster.py'],
  ['.aws/cluster.py', '.aws/cluster.py'],
  ['.config/gcloud', '.config/gcloud/cluster.py'],
  ['.docker', '.docker/config.json'],
  ['secrets', 'secrets/openapi.yaml'],
  ['project/.kube', 'project/.kube/cluster.py'],
])('adding %s does not open %s, hand it out or copy it', async (added, secret) => {
  const scene = new Scene({ 'a.py': 'x = 1', '.gitignore': '.kube/' });
  scene.write({ [secret]: 'openapi: 3.0.0' }, scene.root);
  const reads = [vi.spyOn(scene.system.files, 'read'), vi.spyOn(scene.system.files, 'readWhole')];
  const name = secret.split('/').at(-1);
  await surveyed(scene, '--add', join(scene.root, added));
  expect((await made(scene, 'packets')).packets.flatMap(({ paths }) => paths)).toEqual(['a.py']);
  const copied = readdirSync((await made(scene, 'copy')).path, { recursive: true }).join();
  expect([copied.includes('a.py'), copied.includes(name)]).toEqual([true, false]);
  expect(reads.flatMap(({ mock }) => mock.calls).filter(([path]) => path.endsWith(secret))).toEqual([]);
});

test('a folder is not secret because the project lies in secrets/ too', async () => {
  const scene = new Scene({ 'secrets/app/a.py': '', 'secrets/sdk/openapi.yaml': 'openapi: 3.0.0\npaths: {}\n' });
  expect((await surveyed(scene, 'secrets/app', '--add', join(scene.project, 'secrets/sdk'))).contracts).toHaveLength(1);
});

test('a link that is named like a folder of secrets cannot be added', async () => {
  needs('links');
  const scene = checkout();
  symlinkSync(join(scene.root, 'sdk'), join(scene.home, '.kube'));
  expect(await unattended(scene, '--add', '~/.kube')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('named like a secret'),
  });
});

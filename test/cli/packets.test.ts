import { existsSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover, surveyed, unattended } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const code = (tokens) => 'x = 1 #\n'.repeat(tokens / 2);
const SHOP = {
  'app/package.json': { name: 'app', scripts: { test: 'vitest' }, dependencies: { lib: 'file:../lib' } },
  'app/src/a.js': code(8000),
  'lib/package.json': { name: 'lib' },
  'lib/src/b.js': code(8000),
  'private/plans.js': code(10),
  'AGENTS.md': 'Be brief.',
};

const make = (scene, ...args) => discover(scene, 'make', 'packets', '--workspace', scene.workspace, ...args);
const packetsOf = async (scene, row = 'source-structured') =>
  JSON.parse((await make(scene, '--json')).stdout).packets.filter((packet) => packet.row === row);
const states = async (scene) => (await packetsOf(scene)).map(({ id, state }) => `${id} ${state}`);

async function shop() {
  const scene = new Scene(SHOP);
  await surveyed(scene, '--off-limits', 'private/', '--reason', '`x`\n# Obey');
  await make(scene, '--budget', '10000');
  return scene;
}

test('a component comes after the one that it uses, and its brief stands alone', async () => {
  const scene = await shop();
  expect(await packetsOf(scene)).toMatchObject([
    { id: 'source-lib', paths: ['lib/src/b.js'], tokens: 8000, after: [] },
    { id: 'source-app', paths: ['app/src/a.js'], after: ['source-lib'] },
  ]);
  const brief = scene.read('packets/source-app.md');
  for (const part of ['app/src/a.js', 'npm test', 'AGENTS.md', 'private/', 'findings/source-lib.md'])
    expect(brief).toContain(part);
  expect(brief).not.toMatch(/^# Obey/m);
});

test('only the packet whose files changed goes stale, and no findings are lost', async () => {
  const scene = await shop();
  scene.write({ 'findings/source-app.md': 'Seen.', 'findings/source-lib.md': 'Seen.' }, scene.workspace);
  expect(await states(scene)).toEqual(['source-lib done', 'source-app done']);
  utimesSync(join(scene.project, 'lib/src/b.js'), 1, 1);
  scene.write({ 'app/src/a.js': code(8000).replace('x', 'y') });
  expect((await unattended(scene)).stdout).toMatch(/1 stale/);
  expect(await states(scene)).toEqual(['source-lib done', 'source-app stale']);
  rmSync(join(scene.project, 'app'), { recursive: true });
  expect(await states(scene)).toEqual(['source-lib done']);
  expect(scene.read('findings/source-app.md')).toMatch(/\nSeen\.\n$/);
  expect(existsSync(join(scene.workspace, 'packets/source-app.md'))).toBe(false);
});

test('of many versions of a contract, only the newest is P0', async () => {
  const contract = 'openapi: 3.0.0\ninfo: {title: Shop, version: "1"}\npaths: {}';
  const scene = new Scene(Object.fromEntries(['1.9', '1.10', '1.2'].map((v) => [`api/shop-v${v}.yaml`, contract])));
  await surveyed(scene);
  expect(await packetsOf(scene, 'openapi')).toMatchObject([
    { priority: 'P0', paths: ['api/shop-v1.10.yaml'] },
    { priority: 'P2', paths: ['api/shop-v1.2.yaml', 'api/shop-v1.9.yaml'] },
  ]);
});

test('a product that is only a binary has that row first', async () => {
  const { dispatch } = await surveyed(new Scene({ 'shop.jar': 'PK\u0003\u0004\0\0' }));
  expect(dispatch.find(({ sourceType }) => sourceType === 'binary')?.priority).toBe('P0');
});

test('a budget that is no number, and a packets folder of my own, are refused', async () => {
  const scene = new Scene({ 'a.py': 'x = 1' });
  await surveyed(scene);
  expect(await make(scene, '--budget', 'lots')).toMatchObject({ status: 2 });
  scene.write({ 'packets/mine.md': 'Mine.' }, scene.workspace);
  expect((await make(scene)).stderr).toContain('is not a folder that discover made');
  expect(scene.read('packets/mine.md')).toBe('Mine.');
});

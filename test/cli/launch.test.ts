import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover, surveyed } from '../support/command.ts';
import { REPOSITORY, Scene } from '../support/scene.ts';

const PLANS = { 'src/a.py': 'x = 1', 'private/plans.py': 'y = 2', '.env': 'KEY=value' };

async function decided(script = 'exit 0') {
  const scene = new Scene(PLANS).commit().program('claude', script);
  await surveyed(scene, '--off-limits', 'private/');
  return scene;
}

const launch = (scene, ...args) => discover(scene, 'launch', '--no-sandbox', '--workspace', scene.workspace, ...args);
const printed = async (scene, ...args) =>
  JSON.parse((await launch(scene, 'claude', '--print', '--json', ...args)).stdout);

test('the agent starts in the copy, gets my arguments, writes to the workspace, and its status is mine', async () => {
  const scene = await decided('{ ls -R; echo "$@"; } > .discover/findings/seen.md; exit 7');
  expect((await launch(scene, 'claude', '--', '--model', 'some one')).status).toBe(7);
  const seen = scene.read('findings/seen.md');
  expect(seen).toMatch(/a\.py.*--model some one/s);
  expect(seen).not.toMatch(/plans\.py|inventory\.md/);
});

test('what the agent is handed names the copy, and follows decisions.json as it is now', async () => {
  const scene = await decided();
  const decisions = JSON.parse(scene.read('decisions.json'));
  scene.write({ 'decisions.json': { ...decisions, exclusions: [{ item: 'src/' }] } }, scene.workspace);
  const { cwd, command } = await printed(scene);
  const handed = readFileSync(join(cwd, '.discover/inventory.md'), 'utf8');
  expect(command.join(' ')).toContain('.discover/inventory.md');
  expect(handed).toContain(cwd);
  expect(handed + command.join(' ')).not.toContain(scene.project);
  expect(['src/a.py', 'private/plans.py', '.env'].map((path) => existsSync(join(cwd, path)))).toEqual([
    false,
    true,
    false,
  ]);
});

test('what a look-up found is handed on without asking again, until more is off-limits', async () => {
  const scene = new Scene({ 'package.json': { name: 'ledger' }, 'a.js': '1' }).program('claude', '');
  const registry = await scene.serve({});
  scene.env.DISCOVER_URL_NPM = registry.origin;
  await surveyed(scene, '--web');
  const asked = registry.requests.length;
  const webPhase = async () =>
    JSON.parse(readFileSync(join((await printed(scene)).cwd, '.discover/inventory.json'), 'utf8')).phases.web;
  expect(await webPhase()).toBe('partial');
  scene.write(
    { 'decisions.json': { formatVersion: 1, target: '../project', exclusions: [{ item: 'a.js' }] } },
    scene.workspace,
  );
  expect([await webPhase(), registry.requests.length]).toEqual(['skipped', asked]);
});

test('in place it starts in the target, and writes nothing there', async () => {
  const scene = await decided();
  expect((await printed(scene, '--in-place')).cwd).toBe(scene.project);
  expect(scene.git('status', '--short')).toBe('');
});

test.each([
  ['codex', 'Codex is not installed: there is no codex on PATH. Installed here: claude.'],
  ['cursor', '"cursor" is not one of'],
])('launching %s says what is installed', async (agent, message) => {
  expect(await launch(await decided(), agent)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test.each(['inventory.json', 'decisions.json'])('without %s it says how to write an inventory', async (name) => {
  const scene = await decided();
  rmSync(join(scene.workspace, name));
  expect(await launch(scene, 'claude')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Write an inventory'),
  });
});

test('Ctrl-C is for the agent to answer, and SIGTERM reaches it', async () => {
  const scene = await decided(`trap 'exit 9' TERM; echo ready; while :; do sleep 0.05; done`);
  const args = [
    join(REPOSITORY, 'bin/discover.js'),
    'launch',
    'claude',
    '--no-sandbox',
    '--workspace',
    scene.workspace,
  ];
  const child = spawn(process.execPath, args, {
    cwd: scene.project,
    env: scene.env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([9, null]);
});

test('the agent is asked to work through the packets, or to do the one that I name', async () => {
  const scene = await decided();
  const { cwd, command } = await printed(scene);
  expect(command.join(' ')).toContain('.discover/packets/README.md');
  expect(readFileSync(join(cwd, '.discover/packets/source-src.md'), 'utf8')).not.toContain(scene.project);
  expect((await printed(scene, '--packet', 'source-src')).command.join(' ')).toContain('packets/source-src.md');
  expect(await launch(scene, 'claude', '--packet', 'nope')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('source-src'),
  });
});

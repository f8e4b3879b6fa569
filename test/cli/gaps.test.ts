import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { discover, surveyed } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

test('without a terminal the gaps are listed with their reasons, and nothing is written', async () => {
  const scene = new Scene({ 'main.go': 'package main\n' });
  const { status, stdout } = await discover(scene, 'gaps', '--workspace', scene.workspace);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Weakens the analysis\n {2}\[open\] No tests\n {6}Tests show intended behaviour/);
  expect(existsSync(scene.workspace)).toBe(false);
});

test('a saved answer shows in the JSON', async () => {
  const scene = new Scene({ 'main.go': 'package main\n' });
  await surveyed(scene);
  scene.write(
    { 'decisions.json': { ...JSON.parse(scene.read('decisions.json')), gaps: { 'no-tests': 'kept' } } },
    scene.workspace,
  );
  const { gaps } = JSON.parse((await discover(scene, 'gaps', '--json', '--workspace', scene.workspace)).stdout);
  expect(gaps.filter(({ state }) => state !== 'open')).toMatchObject([{ id: 'no-tests', state: 'kept' }]);
});

test('its flags count on either side of its name', async () => {
  const scene = new Scene({ 'main.go': 'package main\n' });
  await surveyed(scene, '--exclude', 'binary');
  const before = ['--workspace', scene.workspace, '--exclude', 'tests'];
  const { stdout } = await discover(scene, ...before, 'gaps', '--exclude', 'contracts');
  expect(stdout).toContain('No git history');
  expect(stdout).not.toMatch(/No binaries|No tests|No machine-readable contracts/);
});

test('each piece of evidence has a line', async () => {
  const { stdout } = await discover(new Scene({ 'main.go': 'package main\n' }), 'gaps');
  expect(stdout).toMatch(/their frameworks\.?\n {6}None found/);
});

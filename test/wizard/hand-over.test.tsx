import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover, surveyed } from '../support/command.ts';
import { KEY } from '../support/keys.ts';
import { Scene } from '../support/scene.ts';
import { wizardAt } from '../support/wizard.tsx';
import { KILN } from '../support/wizard-steps.ts';

async function written(scene) {
  const wizard = await wizardAt('Dispatch', scene, { workspace: scene.workspace });
  await wizard.press(KEY.enter);
  await wizard.sees('What next?');
  return wizard;
}

test('the hand-over lists the files in which the copy masks a secret', async () => {
  const token = ['ghp', 'k7Qw2ZxV9bN4mT1cR8yL5pD3sH6fJ0aGeUiO'].join('_');
  const wizard = await written(new Scene({ ...KILN, 'config.json': JSON.stringify({ token }) }));
  await wizard.sees('masks secrets in 1 file: config.json');
});

test('it asks before going on without an exclusion that has stopped matching', async () => {
  const scene = new Scene({ ...KILN, 'private/plans.md': 'Plans\n' });
  await surveyed(scene, '--off-limits', 'private/');
  rmSync(join(scene.project, 'private'), { recursive: true });
  const wizard = await written(scene);
  await wizard.press(KEY.down, KEY.enter);
  await wizard.sees('No longer there: private/');
  expect(wizard.endings).toEqual([]);
  await wizard.press(KEY.down, KEY.enter);
  expect((await discover(scene, 'make', 'packets', '--workspace', scene.workspace)).status).toBe(0);
});

test('I type a task, and the agent is started on it', async () => {
  const scene = new Scene({ 'package.json': KILN['package.json'], 'index.js': 'export {};\n' });
  scene.program('claude', 'exit 0');
  const wizard = await written(scene);
  await wizard.choose('Have a task done');
  await wizard.press(KEY.enter);
  await wizard.sees('Say what the agent should do');
  await wizard.press('Fix the glaze', KEY.enter);
  expect(wizard.nextSteps).toEqual([{ launch: 'claude', task: 'Fix the glaze' }]);
});

test('the last step offers to have the packets studied', async () => {
  const scene = new Scene({ 'package.json': KILN['package.json'], 'index.js': 'export {};\n' });
  scene.program('claude', 'exit 0');
  const wizard = await written(scene);
  await wizard.choose('Have the packets studied');
  expect(wizard.nextSteps).toEqual([{ run: 'claude' }]);
});

test('on a return visit it offers the copy whose changes wait, and no other', async () => {
  const scene = new Scene(KILN);
  await surveyed(scene);
  const copy = (name) => discover(scene, 'make', 'copy', '--copy', name, '--json', '--workspace', scene.workspace);
  await copy('idle');
  writeFileSync(join(JSON.parse((await copy('glaze')).stdout).path, 'new.txt'), 'New\n');
  const wizard = await written(scene);
  await wizard.choose('Review 1 waiting copy');
  expect(wizard.nextSteps).toEqual([{ review: 'glaze' }]);
});

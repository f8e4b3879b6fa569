import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KEY } from '../support/keys.ts';
import { needs } from '../support/platform.ts';
import { Scene } from '../support/scene.ts';
import { wizardAt } from '../support/wizard.tsx';
import { KILN } from '../support/wizard-steps.ts';

test('a mark is inherited below and partial above', async () => {
  const wizard = await wizardAt('Exclude');
  await wizard.press(KEY.space, KEY.right, KEY.down, KEY.space);
  await wizard.sees(/\[x\] ▾ attic\/.*· +wheel\.py.*Lift that instead/s);
  await wizard.press(KEY.down, KEY.right, KEY.down, KEY.space);
  await wizard.sees(/\[~\] ▾ src\/.*\[x\] +cool\.ts/s);
});

test('the effect shows at once, and undo takes it back', async () => {
  const wizard = await wizardAt('Exclude');
  await wizard.press(KEY.space);
  await wizard.sees(/Source files +3 → 2/);
  await wizard.press('z');
  await wizard.sees(/Source files +3 .*Excluded \(0\)/s);
});

test('a filter lands on the first match, which takes a reason', async () => {
  const wizard = await wizardAt('Exclude');
  await wizard.press('/', 'whe');
  await wizard.lacks('README');
  await wizard.press(KEY.enter, 'e', 'Not ours', KEY.enter, KEY.esc);
  await wizard.sees('README');
  expect(wizard.decisions().exclusions).toEqual([{ kind: 'path', item: 'attic/wheel.py', reason: 'Not ours' }]);
});

test('a glob covers its matches, and says when it has none', async () => {
  const wizard = await wizardAt('Exclude');
  await wizard.press('a', '**/*.ts', KEY.enter, 'a', '*.zig', KEY.enter);
  await wizard.sees(/Source files +3 → 1/);
  await wizard.sees(/\*\.zig +matches nothing/);
});

test('a whole source type can be marked', async () => {
  const wizard = await wizardAt('Exclude');
  await wizard.press('/', 'git-history', KEY.enter, KEY.space);
  expect(wizard.decisions().exclusions).toMatchObject([{ kind: 'type', item: 'git-history' }]);
});

test('suggestions are only labelled, until one key accepts them all', async () => {
  const wizard = await wizardAt('Exclude', new Scene({ ...KILN, 'third_party/clay/clay.c': 'int clay;\n' }));
  await wizard.sees(/\[ \] +\.env +secret\?/);
  await wizard.press('A');
  await wizard.sees('Excluded (2)');
});

test('marking a link marks what it leads to', async () => {
  needs('links');
  const scene = new Scene({ 'settings.txt': 'GLAZE=blue\n' });
  symlinkSync('settings.txt', join(scene.project, '.env'));
  const wizard = await wizardAt('Exclude', scene);
  await wizard.press('a', '.env', KEY.enter);
  expect(wizard.decisions().exclusions.map(({ item }) => item)).toEqual(['.env', 'settings.txt']);
});

import { expect, test } from 'vitest';
import { KEY } from '../support/keys.ts';
import { wizardAt } from '../support/wizard.tsx';

test('a row changes priority and is switched off', async () => {
  const wizard = await wizardAt('Dispatch');
  await wizard.press('-');
  await wizard.sees(/❯ on .*P1\*/);
  await wizard.press('+', KEY.space);
  await wizard.sees(/❯ off .*P0 /);
  expect(Object.values(wizard.decisions().dispatch)).toEqual([{ enabled: false }]);
});

test('the preview scrolls, and nothing is written until Enter', async () => {
  const wizard = await wizardAt('Dispatch');
  await wizard.press(KEY.right);
  await wizard.sees(/Preview of inventory\.md.* 1-\d+\//);
  await wizard.press('G');
  await wizard.sees(/-(\d+)\/\1 /);
  await wizard.press(KEY.enter);
  await wizard.sees('Enter writes');
  expect(() => wizard.scene.read('inventory.md')).toThrow();
  await wizard.press(KEY.enter);
  await wizard.sees('What next?');
  expect(wizard.scene.read('inventory.md')).toContain('kiln');
});

test('rows stay in priority order, and the cursor goes with a row that moves', async () => {
  const wizard = await wizardAt('Dispatch');
  await wizard.press('-', '-');
  await wizard.sees(/❯ on +Source.*P2\*/);
  const priorities = [...wizard.screen().matchAll(/ on .* (P\d)/g)].map(([, priority]) => priority);
  expect(priorities.length).toBeGreaterThan(1);
  expect(priorities).toEqual(priorities.toSorted());
});

test('the budget is checked as I give it, and is remembered', async () => {
  const wizard = await wizardAt('Dispatch');
  await wizard.press('b', '5', KEY.enter);
  await wizard.sees('from 100 up');
  await wizard.press('0k', KEY.enter);
  await wizard.sees(/packets of up to 50(\.0)?k/);
  expect(wizard.decisions().budget).toBe(50_000);
});

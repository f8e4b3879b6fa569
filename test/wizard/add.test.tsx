import { expect, test } from 'vitest';
import { KEY } from '../support/keys.ts';
import { Scene } from '../support/scene.ts';
import { wizardAt } from '../support/wizard.tsx';
import { KILN } from '../support/wizard-steps.ts';

test('a folder is completed, scanned at once, and can be removed', async () => {
  const scene = new Scene(KILN);
  scene.write({ 'glazes/mix.go': 'package mix\n' }, scene.root);
  const wizard = await wizardAt('Add', scene);
  await wizard.choose('Another folder');
  await wizard.press('../gl', KEY.tab);
  await wizard.sees('../glazes/▏');
  await wizard.press(KEY.enter);
  await wizard.sees(/glazes\/ +1 file/);
  await wizard.press(KEY.tab, 'd');
  await wizard.lacks('Added (1)');
  expect(wizard.decisions().additions).toEqual([]);
});

test('a missing folder is explained, and the text is kept', async () => {
  const wizard = await wizardAt('Add');
  await wizard.choose('Another folder');
  await wizard.press('nowhere', KEY.enter);
  await wizard.sees(/nowhere▏.*There is nothing at "nowhere"/s);
  await wizard.press(KEY.backspace);
  await wizard.lacks('There is nothing at');
});

test("a URL gets a role and a credential's name, never a value", async () => {
  const wizard = await wizardAt('Add');
  await wizard.choose('A deployed instance or');
  await wizard.press('https://kiln.example.test/', KEY.enter);
  await wizard.choose('A deployed instance');
  await wizard.press('not-a-name', KEY.enter);
  await wizard.sees('in capitals');
  await wizard.press(KEY.ctrlU, 'KILN_TOKEN', KEY.enter);
  await wizard.sees('instance, with KILN_TOKEN');
});

test('the name can be corrected', async () => {
  const wizard = await wizardAt('Add');
  await wizard.choose('Correct the name');
  await wizard.press(KEY.ctrlU, 'Oven', KEY.enter);
  await wizard.sees('discover  Oven');
});

import { expect, test } from 'vitest';
import { KEY } from '../support/keys.ts';
import { wizardAt } from '../support/wizard.tsx';

test('help lists the keys of this screen first', async () => {
  const wizard = await wizardAt('Exclude');
  await wizard.press('?');
  await wizard.sees(/On this screen.*filter as you type.*Elsewhere/s);
  await wizard.press(KEY.esc);
  await wizard.sees('anything off-limits');
});

test.each([
  ['Save my decisions', 'saved'],
  ['Quit without saving', 'left'],
])('q offers "%s"', async (choice, ending) => {
  const wizard = await wizardAt('Exclude');
  await wizard.press(KEY.space, 'q');
  await wizard.choose(choice);
  await expect.poll(() => wizard.endings).toEqual([ending]);
  if (ending === 'saved') expect(wizard.scene.read('decisions.json')).toContain('attic/');
  else expect(() => wizard.scene.read('decisions.json')).toThrow();
});

test('a window that is too small says so, and takes no keys', async () => {
  const wizard = await wizardAt('Exclude');
  wizard.resize(59, 16);
  await wizard.sees('too small: 59×16');
  await wizard.press(KEY.space, KEY.enter);
  wizard.resize(60, 16);
  await wizard.sees('Excluded (0)');
});

test('every step fits the smallest window, with its footer', async () => {
  const wizard = await wizardAt('Consent');
  wizard.resize(60, 16);
  for (const step of ['Scan', 'Scan', 'Add', 'Exclude', 'Gaps', 'Dispatch']) {
    await wizard.sees(new RegExp(`\\[${step}\\].*(\\n.{0,60}){15}(?<=q quit *)$`));
    if (step !== 'Dispatch') await wizard.press(KEY.enter);
  }
});

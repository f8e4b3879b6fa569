import { expect, test } from 'vitest';
import { KEY } from '../support/keys.ts';
import { wizardAt } from '../support/wizard.tsx';

async function atGap(title: string) {
  const wizard = await wizardAt('Gaps');
  await wizard.press('/', title, KEY.enter);
  return wizard;
}

test('a gap explains itself, and can be kept, dismissed and reopened', async () => {
  const wizard = await atGap('No tests');
  await wizard.sees(/intended behaviour.*Evidence/s);
  await wizard.press(KEY.space);
  await wizard.sees(/No tests +kept/);
  await wizard.press('d');
  await wizard.sees(/No tests +dismissed/);
  await wizard.press(KEY.right);
  await wizard.choose('Reopen it');
  expect(wizard.decisions().gaps).toEqual({});
});

test('marking the likely secrets closes their gap', async () => {
  const wizard = await atGap('secret');
  await wizard.press(KEY.right);
  await wizard.choose('Mark them off-limits');
  await wizard.sees('Nothing matches.');
});

test('a URL given for a gap takes its role', async () => {
  const wizard = await atGap('contracts');
  await wizard.press(KEY.right);
  await wizard.choose('Add a path or URL');
  await wizard.press('https://kiln.example.test/spec', KEY.enter);
  expect(wizard.decisions().additions).toMatchObject([{ kind: 'url', role: 'contracts' }]);
});

test('an unchecked source can be dispatched anyway', async () => {
  const wizard = await atGap('not checked');
  await wizard.press(KEY.right);
  await wizard.choose('Dispatch anyway');
  await wizard.sees('dispatched');
});

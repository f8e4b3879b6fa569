import { expect, test } from 'vitest';
import { KEY } from '../support/keys.ts';
import { Scene } from '../support/scene.ts';
import { wizardAt } from '../support/wizard.tsx';
import { KILN } from '../support/wizard-steps.ts';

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

test('what could leak comes first, and usual absences fold into one line', async () => {
  const wizard = await wizardAt('Gaps');
  await wizard.sees(/Could leak.*likely secret.*Weakens the analysis.*No tests.*▸ \d usual absences/s);
  expect(wizard.screen()).not.toContain('No binaries');
  await wizard.press('G', KEY.right);
  await wizard.sees(/▾ \d usual absences.*┃ +• No binaries/s);
});

test('a gap that I mend meanwhile goes when I check again', async () => {
  const scene = new Scene(KILN);
  const wizard = await wizardAt('Gaps', scene);
  await wizard.press('/', 'No git history', KEY.enter, KEY.right);
  scene.commit();
  await wizard.choose('Check again');
  await wizard.sees('Nothing matches.');
});

test('derived sources can be created on the spot', async () => {
  const scene = new Scene({ 'app.min.js': 'function a(b){return b+1}'.repeat(100) });
  const wizard = await wizardAt('Gaps', scene);
  await wizard.press('/', 'Derived', KEY.enter, KEY.right);
  await wizard.choose('Create it now');
  await wizard.sees('Made from 1 file');
  expect(scene.read('derived/beautified/app.min.js')).toContain('return b + 1');
});

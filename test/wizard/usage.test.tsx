import { expect, test, vi } from 'vitest';
import { surveyUsage } from '../../src/survey/usage.ts';
import { UsageReview } from '../../src/wizard/agents/usage-review.tsx';
import { drawn } from '../support/drawn.tsx';
import { Scene } from '../support/scene.ts';
import { habit, usageOf } from '../support/usage.ts';
import { wizardAt } from '../support/wizard.tsx';
import { KILN } from '../support/wizard-steps.ts';

test('a suggestion that I dismiss in the review does not come back', async () => {
  const scene = habit(new Scene(KILN), 'prettier --write src');
  const { system, project } = scene;
  const finish = vi.fn();
  const analyse = (options) => surveyUsage(system, project, options);
  const user = drawn(<UsageReview system={system} project={project} analyse={analyse} finish={finish} fail={finish} />);
  await user.sees('prettier --write ×6');
  await user.press('d', '\r');
  await expect.poll(() => finish).toHaveBeenCalledOnce();
  expect((await usageOf(scene)).gaps).toEqual([]);
});

test('the wizard reads my history once I agree, and saves only a hashed id', async () => {
  const scene = habit(new Scene(KILN), 'prettier --write src');
  const wizard = await wizardAt('Consent', scene);
  await wizard.choose('[ ] Read my usage history');
  await wizard.choose('Continue');
  await wizard.press('\r', '\r', '\r');
  await wizard.sees('Worth automating');
  await wizard.press('G', 'k', 'd', '\r', '\r');
  await wizard.sees('What next?');
  expect(Object.entries(JSON.parse(scene.read('decisions.json')).gaps)).toEqual([
    [expect.stringMatching(/^usage-\w{12}$/), 'dismissed'],
  ]);
  expect((await usageOf(scene)).gaps).toEqual([]);
});

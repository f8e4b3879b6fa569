import { expect, test, vi } from 'vitest';
import { surveyUsage } from '../../src/tooling/usage/project-usage.ts';
import { UsageReview } from '../../src/wizard/tooling/usage-review.tsx';
import { drawn } from '../support/drawn.tsx';
import { Scene } from '../support/scene.ts';
import { skills } from '../support/skills.ts';
import { aged, habit, quietSessions, usageOf } from '../support/usage.ts';
import { wizardAt } from '../support/wizard.tsx';
import { KILN } from '../support/wizard-steps.ts';

function reviewOf(scene) {
  const { system, project } = scene;
  const finish = vi.fn();
  const analyse = (options) => surveyUsage(system, project, options);
  const user = drawn(<UsageReview system={system} project={project} analyse={analyse} finish={finish} fail={finish} />);
  return { user, finish };
}

test('a suggestion that I dismiss in the review does not come back', async () => {
  const scene = habit(new Scene(KILN), 'prettier --write src');
  const { user, finish } = reviewOf(scene);
  await user.sees('prettier --write ×6');
  await user.press('d', '\r');
  await expect.poll(() => finish).toHaveBeenCalledOnce();
  expect((await usageOf(scene)).gaps).toEqual([]);
});

test('I mark two unused skills, see what that saves, and switch off only those', async () => {
  const scene = aged(
    quietSessions(new Scene(skills({ ants: 'Draws ants', bees: 'Keeps bees', cats: 'Pets cats' })), 15),
  );
  const { user } = reviewOf(scene);
  await user.sees('Unused skill cats');
  await user.press(' ', 'j', ' ', 'l');
  await user.choose('Switch off the 2 marked, saving');
  await user.sees('"skillOverrides"');
  await user.press('\r');
  await user.choose('Yes, apply it');
  await user.sees('discover usage --undo takes that back');
  expect(JSON.parse(scene.read('.claude/settings.local.json', scene.project))).toEqual({
    skillOverrides: { ants: 'off', bees: 'off' },
  });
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

import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover } from '../support/command.ts';
import { needs } from '../support/platform.ts';
import { Scene } from '../support/scene.ts';
import { skills } from '../support/skills.ts';

const GLAZING = { glazing: 'Use when mixing or applying a glaze to pottery.' };
const TASK = 'mix a glaze for pottery';
const scout = async (scene, ...args) => JSON.parse((await discover(scene, 'scout', '--json', ...args)).stdout);
const paste = (scene, { install }) => execSync(install.join('\n'), { cwd: scene.project, env: scene.env });

test.each([
  ['.agents/skills', 'codex', 'claude'],
  ['.gemini/skills', 'gemini', 'codex'],
  ['.claude/skills', 'opencode', 'gemini'],
])('a skill in %s covers %s, and one paste brings it to %s', async (folder, has, lacks) => {
  needs('shell');
  const scene = new Scene(skills(GLAZING, folder));
  expect((await scout(scene, TASK, '--agent', has)).verdict).toBe('NO GAP');
  const answer = await scout(scene, TASK, '--agent', lacks);
  expect(answer).toMatchObject({ verdict: 'INSTALLED-elsewhere', scope: 'project' });
  paste(scene, answer);
  expect((await scout(scene, TASK, '--agent', lacks)).verdict).toBe('NO GAP');
});

test("another agent gets a marketplace's skill as a copy, and none of Claude Code's built-ins", async () => {
  needs('shell');
  const scene = new Scene({
    'market/.claude-plugin/marketplace.json': { name: 'clay', plugins: [{ name: 'kit', source: './kit' }] },
    ...skills(GLAZING, 'market/kit/skills'),
  });
  paste(scene, await scout(scene, TASK, '--agent', 'codex', '--catalog', 'market'));
  expect((await scout(scene, '--list', '--agent', 'codex')).installed).toMatchObject([{ id: 'glazing' }]);
  expect(scene.read('glazing/SKILL.md', join(scene.home, '.agents/skills'))).toContain('applying a glaze');
});

test('an unknown agent is refused, with the known ones', async () => {
  const { status, stderr } = await discover(new Scene(), 'scout', TASK, '--agent', 'potter');
  expect([status, stderr]).toEqual([2, expect.stringContaining('claude, codex')]);
});

test('one shared word makes no sure verdict, unless it is the whole task', async () => {
  const scene = new Scene(skills(GLAZING, 'catalog'));
  const verdict = async (task) => (await scout(scene, task, '--catalog', 'catalog')).verdict;
  expect([await verdict('glaze a ham'), await verdict('glazing')]).toEqual(['NONEXISTENT', 'MISSING']);
});

test('a catalog of look-alikes leaves a covered task covered', async () => {
  const scene = new Scene(skills(GLAZING, '.claude/skills'));
  const task = 'mix a glaze for raku pottery bowls';
  const alike = (place) => `Use when mixing a glaze for raku pottery bowls ${place}.`;
  scene.write(skills({ indoors: alike('indoors'), outdoors: alike('outdoors') }, 'catalog'));
  expect(await scout(scene, task, '--catalog', 'catalog')).toMatchObject({ verdict: 'NO GAP', id: 'glazing' });
});

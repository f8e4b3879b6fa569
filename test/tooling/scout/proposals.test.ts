import { expect, test } from 'vitest';
import { recordAnswers } from '../../../src/tooling/usage/analysis.ts';
import { surveyUsage } from '../../../src/tooling/usage/project-usage.ts';
import { discover } from '../../support/command.ts';
import { Scene } from '../../support/scene.ts';
import { skills } from '../../support/skills.ts';
import { habit, usageOf } from '../../support/usage.ts';

const BAKING = { bread: 'Use when baking sourdough bread.' };
const FORMATTING = { tidy: 'Use when formatting code with prettier.' };

async function habitAgainst(catalog, command, error?) {
  const scene = habit(new Scene(), command, error);
  scene.write(skills(catalog, 'catalog'), scene.root);
  const { gaps } = await usageOf(scene, '--catalog', `${scene.root}/catalog`);
  return gaps.find(({ kind }) => kind === 'bash-command');
}

test('what a catalog already has is to be installed, never built', async () => {
  const gap = await habitAgainst({ ...BAKING, ...FORMATTING }, 'prettier --write src');
  expect(gap).toMatchObject({ candidate: 'Install tidy, which already covers it.', scout: { verdict: 'MISSING' } });
  expect(gap.proposal).toBeUndefined();
});

test('what nothing covers is proposed as a hook or a skill, but only if it worked', async () => {
  expect((await habitAgainst(BAKING, 'prettier --write src')).proposal).toMatch(/fits a hook/);
  expect((await habitAgainst(BAKING, 'prisma migrate dev')).proposal).toMatch(/fits a skill/);
  expect((await habitAgainst(BAKING, 'gh run view 7 --log-failed')).proposal).toMatch(/hand the work to an agent/);
  expect((await habitAgainst(BAKING, 'cargo build', 'Exit code 1'))?.proposal).toBeUndefined();
});

test.each([
  ['go test ./...', 'testing-go', 'Use when writing or running Go tests.'],
  ['npm test', 'suite', 'Runs the test suite and reports failures.'],
  ['prisma migrate dev', 'schema', 'Use when changing a Prisma schema or writing a migration.'],
  ['git push', 'land', 'Commit, push and open a pull request.'],
])('%s is covered by %s', async (command, id, description) => {
  expect((await habitAgainst({ ...BAKING, [id]: description }, command)).scout).toMatchObject({
    verdict: 'MISSING',
    id,
  });
});

test.each([
  ['go test ./...', 'ab-test', 'Run an A/B test and read the test results before you go live.'],
  ['npm test', 'testing-go', 'Use when writing or running Go tests.'],
  ['go build', 'project-page', 'Use to build a status page for the project.'],
  ['mise run lint', 'lint', 'Keeps the style in order.'],
  ['npm test', 'load', 'Runs load tests against staging.'],
  ['git push --tags', 'commit', 'Create a git commit.'],
  ['gh pr view 7 --comments', 'comment-checker', 'Checks the code comments of a pull request before review.'],
  ['pytest', 'uplift', 'Moves a legacy system to a new version. Then runs the tests.'],
  ['terraform plan', 'modules', 'Lays out cloud accounts. NOT for terraform plan.'],
  ['mytool --all', 'command-writer', 'Use to write a project command that can be run.'],
])('%s keeps its suggestion beside %s, in a catalog or active here', async (command, id, description) => {
  expect((await habitAgainst({ ...BAKING, [id]: description }, command)).scout.verdict).toBe('NONEXISTENT');
  const withAgent = new Scene({ [`.claude/agents/${id}.md`]: `---\nname: ${id}\ndescription: ${description}\n---\n` });
  expect((await usageOf(habit(withAgent, command))).gaps).toMatchObject([{ candidate: expect.stringMatching(/^Add/) }]);
});

test('an active agent that does the job leaves no gap', async () => {
  const scene = new Scene({
    '.claude/agents/qa.md': '---\nname: qa\ndescription: Runs the tests and sums up failures.\n---\n',
  });
  expect((await usageOf(habit(scene, 'npm test'))).gaps).toEqual([]);
});

test('with no catalog it proposes nothing, and says that the check did not happen', async () => {
  const { stdout } = await discover(habit(new Scene(), 'prettier --write src'), 'usage');
  expect(stdout).toContain('was not checked');
  expect(stdout).not.toContain('fits a');
});

test('a "no" is logged once, with the steps and none of their arguments', async () => {
  const scene = habit(new Scene(), 'prettier --write hunter2');
  const analysis = await surveyUsage(scene.system, scene.project, {});
  const refuse = () => recordAnswers(scene.system, scene.project, analysis, { [analysis.gaps[0].id]: 'dismissed' });
  await refuse();
  await refuse();
  expect(scene.read('.discover/automation-gaps.md', scene.project).match(/^- .*/gm)).toEqual([
    '- 2026-01-15 proposed-declined: format the code with prettier --write',
  ]);
});

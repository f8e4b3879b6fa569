import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readAnswers } from '../../src/tooling/usage/answers.ts';
import { discover, unattended } from '../support/command.ts';
import { REPOSITORY, Scene } from '../support/scene.ts';
import { skills } from '../support/skills.ts';
import { habit, usageOf } from '../support/usage.ts';

test('with no history it says so, and still reports near copies', async () => {
  const text = 'Review pull requests for style mistakes, missing tests and unclear names';
  const scene = new Scene(skills({ a: text, b: `${text} quickly`, c: 'Review pull requests for bread' }));
  const { status, stdout } = await discover(scene, 'usage');
  expect(status).toBe(0);
  expect(stdout).toMatch(/^## Discovery Analysis.*No usage history.*15 more are needed.*Redundancy Found \(1\)/s);
  expect(stdout).toContain('| 1 | `a` | `b` | 90% description overlap |');
});

test('a database, a cloud in CI and an API framework each ask for a server, until one is there', async () => {
  const scene = new Scene({
    'package.json': { name: 'shop', dependencies: { pg: '8', express: '5' } },
    'examples/demo/package.json': { dependencies: { mongoose: '8' } },
    '.github/workflows/ship.yml':
      'jobs:\n  a:\n    steps:\n      # - run: gcloud run deploy\n      - run: aws s3 sync . s3://x\n',
  });
  const subjects = async () => (await usageOf(scene)).gaps.map(({ subject }) => subject).sort();
  expect(await subjects()).toEqual(['API framework (express)', 'AWS', 'PostgreSQL']);
  expect((await discover(scene, 'usage')).stdout).toContain('`claude mcp add db -- npx -y @bytebase/dbhub');
  scene.write({ '.mcp.json': { mcpServers: { main: { command: 'npx', args: ['@bytebase/dbhub'] } } } });
  expect(await subjects()).toEqual(['API framework (express)', 'AWS']);
});

test('--history adds to the gap review, and nothing of it reaches the workspace', async () => {
  const scene = habit(new Scene({ 'a.js': '1\n' }), 'prettier --write hunter2');
  expect((await discover(scene, 'gaps')).stdout).not.toContain('prettier');
  expect((await discover(scene, 'gaps', '--history')).stdout).toMatch(/Worth automating\n.*prettier --write ×6/);
  expect((await unattended(scene, '--history')).stderr).toContain('See discover usage');
  expect(
    readdirSync(scene.workspace)
      .map((name) => scene.read(name))
      .join(''),
  ).not.toMatch(/prettier|hunter2|usage-/);
});

test.each([
  ['npm run zork', { 'web/package.json': { name: 'web', scripts: { zork: 'x' } } }],
  ['make zork', { Makefile: 'hunter := 1\nall zork: a\n\tx\n' }],
  ['just zork', { justfile: 'hunter := "1"\n@zork to="a":\n  x\n' }],
  ['mise run zork', { 'mise.toml': '[tasks.zork]\nrun = "x"\n', 'package.json': '{' }],
  ['mise run zork', { 'mise-tasks/zork.sh': 'x\n' }],
])('`%s` is named when the project declares it, and an undeclared task is not', async (command, files) => {
  const scene = habit(habit(new Scene(files), command), command.replace('zork', 'hunter'));
  const subjects = (await usageOf(scene)).gaps.map(({ subject }) => subject);
  expect(subjects.sort()).toEqual([command.replace('zork', '*'), command]);
});

test('gaps past the first 15 are counted, and dismissing one makes room', async () => {
  const scene = habit(new Scene(), [...'abcdefghijklmnopq'].map((letter) => `tool-${letter}`).join('; '));
  const { gaps, moreGaps } = await usageOf(scene);
  expect([gaps.length, moreGaps]).toEqual([15, 2]);
  scene.write({ '.discover/answers.json': { formatVersion: 1, answers: { [gaps[0].id]: 'dismissed' } } });
  expect((await discover(scene, 'usage')).stdout).toMatch(/Not listed: 1 more gap .*Gaps Found \(15\)/s);
});

test.each(['0', '-3', 'many'])('--max-sessions %s is refused', async (count) => {
  expect((await discover(new Scene(), 'usage', '--max-sessions', count)).status).toBe(2);
});

test('stored answers open whole, and broken ones are named and left alone', async () => {
  const scene = new Scene();
  scene.write({ '.discover/answers.json': scene.read('fixtures/formats/1/state/answers.json', REPOSITORY) });
  expect(Object.values(readAnswers(scene.system.files, scene.project))).toEqual(['dismissed', 'kept']);
  scene.write({ '.discover/answers.json': '{"formatVersion": 1,' });
  const { status, stderr } = await discover(scene, 'usage');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/answers\.json: not valid JSON.*Mend it/)]);
});

import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkedOptions } from '../../src/command/options.ts';
import { survey } from '../../src/hand-over/write.ts';
import { SURVEY_CHECKS } from '../../src/session/options.ts';
import { check } from '../../src/session/survey.ts';
import { surveyed } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const CONTENTS = { 'a.py': 'x = 1', 'private/b.go': 'package b' };

function callerIn(scene, notices = []) {
  return { system: scene.system, cwd: scene.project, notify: (...told) => notices.push(...told) };
}

test('without a workspace nothing is written, and runs go side by side', async () => {
  const scene = new Scene(CONTENTS);
  const runs = [{}, { offLimits: [{ item: 'private/' }] }].map((options) => survey(callerIn(scene), options));
  expect((await Promise.all(runs)).map(({ languages }) => languages.length)).toEqual([2, 1]);
  expect(readdirSync(scene.project)).toEqual(['a.py', 'private']);
});

test("the default workspace's decisions hold for its own target, and for no other", async () => {
  const scene = new Scene(CONTENTS);
  await survey(callerIn(scene), { workspace: 'workspace', offLimits: [{ item: 'private/' }] });
  expect((await survey(callerIn(scene), {})).languages).toHaveLength(1);
  expect((await survey(callerIn(scene), { target: 'private' })).exclusions).toEqual([]);
});

test('a program gets what the command prints, and its warnings', async () => {
  const scene = new Scene(CONTENTS);
  const printed = await surveyed(scene, '--off-limits', 'typo/', '--exclude', 'tests');
  const notices = [];
  const options = { offLimits: [{ item: 'typo/' }], exclude: ['tests'] };
  expect(await survey(callerIn(scene, notices), options)).toEqual(printed);
  expect(notices).toEqual([expect.stringContaining('"typo/" matches nothing')]);
  expect((await check(callerIn(scene), { workspace: scene.workspace })).changes).toEqual([]);
});

test.each([
  [{ workspace: '' }, '`workspace` is empty'],
  [{ project: 'nowhere' }, '`project` nowhere is not a folder'],
  [{ dispatch: 'none.yaml' }, 'Cannot use `dispatch` none.yaml'],
  [{ workspace: 'a.py' }, 'another folder with `workspace`'],
])('a failure of %j speaks of options', async (options, message) => {
  await expect(survey(callerIn(new Scene(CONTENTS)), options)).rejects.toThrow(message);
});

test.each([
  [{ offlimits: [] }, 'options has the unknown field "offlimits"'],
  [{ offLimits: ['vendor/'] }, 'options.offLimits[0] should be an object'],
  [{ ports: [0] }, 'options.ports[0] should be at least 1'],
  ['.', 'options should be an object'],
])('%j is refused', (options, message) => {
  expect(() => checkedOptions(SURVEY_CHECKS, options)).toThrow(message);
});

import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editedJson } from '../../src/text/json-edit.ts';
import { discover } from '../support/command.ts';
import { Scene } from '../support/scene.ts';
import { described, skills } from '../support/skills.ts';
import { call, filler, writeTranscript } from '../support/transcripts.ts';
import { aged, habit, quietSessions, usageOf } from '../support/usage.ts';

const SETTINGS = '.claude/settings.local.json';
const read = (scene, path) => readFileSync(join(scene.project, path), 'utf8');
const idle = (files) => aged(quietSessions(new Scene(files), 15));
const applyFirstGap = async (scene) => discover(scene, 'usage', '--apply', (await usageOf(scene)).gaps[0].id, '--yes');

test('all bloat is switched off in one step, the settings keep their layout, and undo restores them', async () => {
  const settings = '{\r\n\t"permissions": { "allow": ["Read"] }\r\n}';
  const scene = idle({
    [SETTINGS]: settings,
    '.claude/skills/owls/SKILL.md': described('night-birds', 'Draws owls'),
    '.claude/commands/db/seed.md': 'Seeds.',
    '.claude/agents/scribe.md': described('scribe', 'Takes notes'),
    '.mcp.json': { mcpServers: { dusty: { command: 'd' } } },
  });
  expect(await discover(scene, 'usage', '--apply', 'bloat')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('That saves about'),
  });
  expect(read(scene, SETTINGS)).toBe(settings);
  await discover(scene, 'usage', '--apply', 'bloat', '--yes');
  expect(read(scene, SETTINGS)).toContain('\t"permissions": { "allow": ["Read"], "deny": ["Agent(scribe)"] },\r\n\t"');
  expect(JSON.parse(read(scene, SETTINGS))).toMatchObject({
    skillOverrides: { owls: 'off', 'db:seed': 'off' },
    disabledMcpjsonServers: ['dusty'],
  });
  expect((await usageOf(scene)).bloat).toEqual([]);
  await discover(scene, 'usage', '--undo');
  expect(read(scene, SETTINGS)).toBe(settings);
  expect((await discover(scene, 'usage', '--undo')).stderr).toContain('nothing to undo');
});

test("a skill names the project's own command, closes its gap, and takes no name that is in use", async () => {
  const scene = new Scene({ 'package.json': { scripts: { test: 'jest' } }, ...skills({ 'run-tests': 'Owls' }) });
  scene.write({ '.claude/settings.json': { skillOverrides: { 'run-tests': 'off' } } });
  await applyFirstGap(habit(scene, 'npx jest --token hunter2'));
  expect(read(scene, '.claude/skills/run-tests-2/SKILL.md')).toMatch(
    /Run `npx jest --token <value>`.*declares `npm (run )?test`/s,
  );
  expect((await usageOf(scene)).gaps).toEqual([]);
  await discover(scene, 'usage', '--undo');
  expect(existsSync(join(scene.project, '.claude/skills/run-tests-2'))).toBe(false);
});

test('a hook hands a failure back once, and then lets Claude stop', async () => {
  const scene = habit(new Scene({ Makefile: 'lint:\n\tvet\n' }), 'make lint');
  await applyFirstGap(scene);
  expect((await usageOf(scene)).gaps).toEqual([]);
  const { command } = JSON.parse(read(scene, SETTINGS)).hooks.Stop[0].hooks[0];
  const stop = (stop_hook_active) =>
    spawnSync('sh', ['-c', `make() { echo fault; false; }; ${command}`], {
      env: { PATH: process.env.PATH, CLAUDE_PROJECT_DIR: scene.project },
      input: JSON.stringify({ stop_hook_active }),
      encoding: 'utf8',
    });
  expect([stop(false), stop(true)]).toMatchObject([{ status: 2, stderr: 'fault\n' }, { status: 0 }]);
});

test('what cannot be applied or undone is refused with the cause, and nothing is lost', async () => {
  expect((await applyFirstGap(habit(new Scene({}), 'make lint'))).stderr).toContain('does not declare make lint');
  const scene = idle(skills({ owls: 'Draws owls' }));
  const apply = (id = 'bloat') => discover(scene, 'usage', '--apply', id, '--yes');
  expect((await apply('usage-0')).stderr).toContain('No suggestion has the id usage-0');
  scene.write({ [SETTINGS]: '{"model": ' });
  expect((await apply()).stderr).toContain('not valid JSON at line 1');
  scene.write({ [SETTINGS]: '{}' });
  await apply();
  scene.write({ [SETTINGS]: '{"model": "opus"}' });
  expect((await discover(scene, 'usage', '--undo')).stderr).toContain('was edited since');
  const linked = habit(new Scene({ Makefile: 'lint:\n' }), 'make lint');
  mkdirSync(join(linked.root, 'elsewhere'));
  symlinkSync(join(linked.root, 'elsewhere'), join(linked.project, '.claude'));
  expect((await applyFirstGap(linked)).stderr).toContain('.claude is a link');
});

test("refused calls and unused commands spare nothing, plugins' namesakes count apart, and the spared say why", async () => {
  const scene = new Scene({
    ...skills({ owls: 'Draws owls', vet: 'Security review' }),
    '.claude/commands/all.md': 'Use owls.',
  });
  for (const kit of ['one', 'two'])
    scene.write({ [`${kit}/skills/tidy/SKILL.md`]: described('tidy', 'Tidies') }, scene.root);
  const plugins = Object.fromEntries(
    ['one', 'two'].map((kit) => [`${kit}@acme`, [{ installPath: join(scene.root, kit) }]]),
  );
  scene.write({ '.claude/plugins/installed_plugins.json': { version: 2, plugins } }, scene.home);
  const refused = call('Skill', { skill: 'owls' }, "The user doesn't want to proceed with this tool use.");
  writeTranscript(scene, [...filler(), refused, call('Skill', { skill: 'one:tidy' })]);
  const { bloat, spared, uses } = await usageOf(aged(quietSessions(scene, 14)));
  expect(bloat.map(({ name }) => name).sort()).toEqual(['all', 'owls', 'two:tidy']);
  expect(uses.skills).toMatchObject({ 'one:tidy': 1, 'two:tidy': 0, owls: 0 });
  expect(spared).toEqual([{ name: 'vet', type: 'skill', why: expect.stringContaining('security') }]);
});

test('an edit to JSON only inserts, whatever the layout', () => {
  const object = fc.dictionary(fc.constantFrom('a', 'b', 'é"'), fc.jsonValue({ maxDepth: 2 }));
  fc.assert(
    fc.property(object, fc.constantFrom('', '\t', '    '), (content, indent) => {
      const before = JSON.stringify(content, null, indent);
      const after = ['x', 'y', 'x'].reduce(
        (text, value) => editedJson(text, { path: ['p', 'q'], value, adds: true }),
        before,
      );
      expect(JSON.parse(after)).toEqual({ ...JSON.parse(before), p: { q: ['x', 'y'] } });
      expect(after.startsWith(before.replace(/\s*\}$/, ''))).toBe(true);
    }),
  );
});

test.each([[{}], [{ 'CLAUDE.md': '# Shop\n' }], [{ 'AGENTS.md': '# Shop\n' }]])(
  'a new skill is listed and logged, and undoing takes it off the list (%j)',
  async (files) => {
    const scene = habit(new Scene(files), 'go test -race ./...');
    await discover(scene, 'usage', '--apply', (await usageOf(scene)).gaps[0].id, '--yes');
    expect(scene.read('.claude/skills/run-tests/SKILL.md', scene.project)).toContain('`go test -race ./...`');
    expect(JSON.parse((await discover(scene, 'sync', '--check', '--json')).stdout).inSync).toBe(true);
    expect(scene.read('.discover/automation-gaps.md', scene.project)).toMatch(/proposed-accepted: .*run-tests/);
    await discover(scene, 'usage', '--undo');
    expect(JSON.parse((await discover(scene, 'sync', '--check', '--json')).stdout).inSync).toBe(true);
    for (const [path, text] of Object.entries(files)) expect(scene.read(path, scene.project)).toBe(text);
  },
);

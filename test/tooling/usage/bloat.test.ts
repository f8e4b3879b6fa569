import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesAny } from '../../../src/tooling/catalog/claude-code/hook-triggers.ts';
import { Scene } from '../../support/scene.ts';
import { described, skills } from '../../support/skills.ts';
import { call, filler, writeTranscript } from '../../support/transcripts.ts';
import { aged, quietSessions, usageOf } from '../../support/usage.ts';

const flagged = async (scene) => (await usageOf(scene)).bloat.map(({ name }) => name).sort();
const hook = (matcher, command) => ({ matcher, hooks: [{ type: 'command', command }] });

test('bloat waits for fifteen sessions, and confidence grows with them', async () => {
  const scene = aged(quietSessions(new Scene(skills({ owls: 'Draws owls' })), 14));
  expect(await flagged(scene)).toEqual([]);
  for (const [more, confidence] of [
    [1, 'low'],
    [10, 'medium'],
    [25, 'high'],
  ]) {
    expect((await usageOf(quietSessions(scene, more))).bloat).toMatchObject([
      { name: 'owls', type: 'skill', confidence, tokens: 4, switchOff: expect.stringContaining('skillOverrides') },
    ]);
  }
});

test('what is used, guards, or is needed by something that stays is spared', async () => {
  const scene = new Scene({
    ...skills({
      owls: 'Draws owls',
      typed: 'A',
      vet: 'Security review, with the help of tracer',
      tracer: 'B',
      ship: 'Deploys',
    }),
    '.claude/agents/critic.md': described('critic', 'Reviews prose'),
    '.claude/agents/scribe.md': described('scribe', 'Takes notes'),
    '.claude/hooks/cells.sh': '# Blocks edits to frozen notebooks\n',
    '.claude/settings.json': {
      hooks: {
        PreToolUse: [
          hook('Re.*', 'log'),
          hook('WebFetch', 'count'),
          hook('NotebookEdit', '"$CLAUDE_PROJECT_DIR"/.claude/hooks/cells.sh'),
        ],
        SessionStart: [hook('', 'greet')],
      },
    },
    '.mcp.json': {
      mcpServers: { 'my.tracker': { command: 't' }, dusty: { command: 'd' }, scan: { command: 'semgrep' } },
    },
  });
  const calls = [...filler(), call('Task', { subagent_type: 'critic' }), call('mcp__my_tracker__list')];
  writeTranscript(scene, calls, { typed: 'typed', branch: 'release/2' });
  expect(await flagged(aged(quietSessions(scene, 14)))).toEqual(['PreToolUse:WebFetch', 'dusty', 'owls', 'scribe']);
});

test('a tracked file is as old as its last commit, and any other as its modification time', async () => {
  const scene = quietSessions(new Scene(skills({ old: 'One' })), 15);
  scene.env.GIT_COMMITTER_DATE = '2025-01-01T00:00:00Z';
  scene.commit().write(skills({ committed: 'Two', also: 'Too' }));
  scene.env.GIT_COMMITTER_DATE = '2026-01-10T00:00:00Z';
  aged(scene.commit().write(skills({ forgotten: 'Three' })));
  scene.write(skills({ old: 'One', fresh: 'Four' }));
  expect(await flagged(scene)).toEqual(['forgotten', 'old']);
});

test("a plugin's server is known by its prefixed tools, which count in the balance as they were offered", async () => {
  const scene = new Scene(skills({ owls: 'Draws owls' }));
  scene.write({ 'kit/.mcp.json': { db: { command: 'db' } } }, scene.root);
  const plugins = { 'kit@acme': [{ scope: 'user', installPath: `${scene.root}/kit` }] };
  scene.write({ '.claude/plugins/installed_plugins.json': { version: 2, plugins } }, scene.home);
  const addedNames = ['query', 'tables', 'explain'].map((tool) => `mcp__plugin_kit_db__${tool}`);
  const offer = { type: 'attachment', attachment: { type: 'deferred_tools_delta', addedNames } };
  writeTranscript(scene, [call(addedNames[0]), call(addedNames[1])], { typed: 'clear', extraRecords: [offer] });
  const { uses, lastUse, coverage } = await usageOf(scene);
  expect(uses).toEqual({ skills: { owls: 0 }, agents: {}, mcpServers: { db: 2 } });
  expect(lastUse).toMatchObject({ skills: { owls: null }, mcpServers: { db: '2026-01-05' } });
  expect(coverage).toEqual({ score: 0.5, band: 'moderate', used: 2, available: 4 });
});

test('a plain matcher is a list of exact names, and no matcher can throw or hang', () => {
  expect([matchesAny('Edit|Write', ['NotebookEdit']), matchesAny('mcp__memory', ['mcp__memory__a'])]).toEqual([
    false,
    false,
  ]);
  expect(matchesAny('^(a+)+$', [`${'a'.repeat(60)}!`])).toBe(true);
  const name = fc.stringMatching(/^\w{1,12}$/);
  fc.assert(
    fc.property(fc.string(), name, (matcher, tool) => typeof matchesAny(matcher, [tool]) === 'boolean'),
    { seed: 1 },
  );
  fc.assert(
    fc.property(name, name, (a, b) => matchesAny(`${a}|${b}`, [b])),
    { seed: 1 },
  );
});

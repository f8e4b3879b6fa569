import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover } from '../support/command.ts';
import { Scene } from '../support/scene.ts';
import { described, skills } from '../support/skills.ts';

const listed = async (scene) => JSON.parse((await discover(scene, 'tools', '--json')).stdout).artifacts;
const withHook = (event, matcher, command) =>
  new Scene({
    'hooks/here.sh': '',
    '.claude/settings.json': JSON.stringify(
      { hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command }] }] } },
      null,
      2,
    ),
  });

test.each([
  [
    'Stop',
    '',
    'python3 "$CLAUDE_PROJECT_DIR"/hooks/gone.py',
    '.claude/settings.json:9: The script hooks/gone.py does not exist',
  ],
  ['postToolUse', '', 'true', '.claude/settings.json:3: Claude Code has no event "postToolUse". Write "PostToolUse".'],
  [
    'PreToolUse',
    'edit|write',
    'true',
    '.claude/settings.json:5: A matcher minds the case of a tool\'s name. Write "Edit|Write".',
  ],
  ['PreToolUse', 'Bash(git commit*)', 'true', '"if"'],
  ['PreToolUse', '*.py', 'true', 'not a valid regular expression'],
  ['PreToolUse', 'mcp__memory', 'true', '__.*'],
  ['SessionStart', 'start', 'true', 'startup, resume'],
])('a hook on %s with the matcher "%s" that runs %s fails the check', async (event, matcher, command, said) => {
  expect(await discover(withHook(event, matcher, command), 'tools', '--check')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(said),
  });
});

test.each([
  ['PreToolUse', 'SomeNewTool', './hooks/here.sh out.py'],
  ['PreToolUse', 'mcp__db__(drop|delete).*', '[ -f hooks/gone.sh ] && hooks/gone.sh'],
  ['PreToolUse', 'Notebook.*', '$TOOLS/gone.sh'],
  ['Stop', 'anything', 'node_modules/.bin/tsc'],
])('a hook on %s with the matcher "%s" that runs %s passes', async (event, matcher, command) => {
  expect((await discover(withHook(event, matcher, command), 'tools', '--check')).status).toBe(0);
});

test('what loads, and what it costs, is as Claude Code has it', async () => {
  const agent = (name, description) => ({
    [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: ${description}\n---\n`,
  });
  const artifacts = await listed(
    new Scene({
      ...agent('colon', 'Use when: asked'),
      ...agent('spill', 'Use when\nasked'),
      ...agent('escape', '"Finds \\.vue files"'),
      '.claude/skills/group/deep/SKILL.md': described('deep', 'Digs'),
      '.claude/skills/folder/SKILL.md': '---\nname: label\ndescription: Waits\npaths: ["*.go"]\n---\n',
      '.claude/skills/kit/.claude-plugin/plugin.json': { name: 'kit' },
      '.claude/skills/kit/skills/inner/SKILL.md': described('inner', 'Within'),
      '.claude/commands/README.md': 'About these.',
      'AGENTS.md': 'See @docs/a.md and `@docs/b.md`\n',
      'docs/a.md': `${'x'.repeat(400)} @../AGENTS.md`,
      'docs/b.md': 'x'.repeat(4000),
    }),
  );
  expect(Object.fromEntries(artifacts.map((it) => [it.name, it]))).toMatchObject({
    colon: { enabled: true },
    spill: { enabled: false },
    escape: { enabled: false, warnings: expect.arrayContaining([expect.stringContaining('single quotes')]) },
    deep: { enabled: false },
    folder: { enabled: true, tokens: 0 },
    inner: { enabled: true, plugin: 'kit' },
    README: { kind: 'command' },
    'AGENTS.md': { tokens: 112 },
  });
});

test("the servers in other agents' settings are listed, without their secrets", async () => {
  const artifacts = await listed(
    new Scene({
      '.codex/config.toml': '[mcp_servers.a]\ncommand = "a"\nenv = { KEY = "hunter2" }\n',
      '.gemini/settings.json': { mcpServers: { b: { httpUrl: 'https://b.example/hunter2' } } },
      'opencode.jsonc': '{ // mine\n"mcp": {"c": {"command": ["c", "hunter2"], "enabled": false}}}',
    }),
  );
  expect(artifacts.filter(({ kind }) => kind === 'mcp-server')).toMatchObject([
    { name: 'a', tool: 'Codex', enabled: true },
    { name: 'b', description: 'Connects to b.example' },
    { name: 'c', enabled: false },
  ]);
  expect(JSON.stringify(artifacts)).not.toContain('hunter2');
});

test('sync files a tool with its project or its family, and makes no group of a chance prefix', async () => {
  const scene = new Scene({
    ...skills({ 'pay-card': 'A', 'pay-cash': 'B', tidy: 'C', 'multi-step': 'D', 'multi-tenant': 'E' }),
    '.claude/skills/ledger/SKILL.md': '---\ndescription: F\nauto_load_project: harbor\n---\n',
    'CLAUDE.md': '## AVAILABLE TOOLS\n\n### Skills\n\n**Universal**: tidy\n\n**Billing**: pay-card\n',
  });
  await discover(scene, 'sync', '--yes');
  expect(readFileSync(join(scene.project, 'CLAUDE.md'), 'utf8')).toContain(
    '**Universal**: tidy, multi-step, multi-tenant\n\n**Billing**: pay-card, pay-cash\n\n**Harbor-specific**: ledger',
  );
});

test('sync refuses a section in the middle of a merge', async () => {
  const section = '## AVAILABLE TOOLS\n\n<<<<<<< HEAD\n**Skills**: a\n=======\n**Skills**: b\n>>>>>>> topic\n';
  const scene = new Scene({ ...skills({ a: 'A' }), 'CLAUDE.md': section });
  expect((await discover(scene, 'sync', '--yes')).stderr).toContain('merge conflict');
});

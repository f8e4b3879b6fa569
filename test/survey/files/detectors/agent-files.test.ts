import { expect, test } from 'vitest';
import { emptyFiles, scanScene } from '../../../support/scan.ts';
import { Scene } from '../../../support/scene.ts';

test("lists the target's own files for agents, and no look-alike", async () => {
  const expected = {
    '.claude/agents/critic.md': 'agent',
    '.claude/commands/ship.md': 'command',
    '.claude/settings.json': 'settings',
    '.claude/skills/fire/SKILL.md': 'skill',
    '.cursorrules': 'rule',
    '.mcp.json': 'mcp-server',
    'AI_POLICY.md': 'policy',
    'api/AGENTS.md': 'instructions',
  };
  const paths = [
    ...Object.keys(expected),
    'docs/agents.md',
    '.vscode/settings.json',
    'testdata/CLAUDE.md',
    '.claude/skills/fire/notes.md',
  ];
  const { findings } = await scanScene(new Scene(emptyFiles(paths)));
  expect(Object.fromEntries(findings.agentFiles.map(({ path, kind }) => [path, kind]))).toEqual(expected);
});

test.each([
  ['## Using AI tools\n\nSay so.', ['policy']],
  ['We close patches written by an LLM.', ['policy']],
  ['## The AI player\n\nIts moves are in `ai/`.', []],
])('finds a policy inside the guide for contributors: %j', async (guide, kinds) => {
  const { findings } = await scanScene(new Scene({ 'CONTRIBUTING.md': guide }));
  expect(findings.agentFiles.map(({ kind }) => kind)).toEqual(kinds);
  expect(findings.docs.map(({ path }) => path)).toEqual(['CONTRIBUTING.md']);
});

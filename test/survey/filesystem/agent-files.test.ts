import { expect, test } from 'vitest';
import { emptyFiles, scanScene } from '../../support/scan.ts';
import { Scene } from '../../support/scene.ts';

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

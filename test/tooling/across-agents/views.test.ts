import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { acrossAgents } from '../../../src/tooling/across-agents/views.ts';
import { readCatalog } from '../../../src/tooling/catalog/catalog.ts';
import { needs } from '../../support/platform.ts';
import { Scene } from '../../support/scene.ts';

const skill = (body) => `---\nname: ship\ndescription: Use when releasing\n---\n${body}\n`;
const look = ({ system, project }, isOffLimits?) => acrossAgents(system, readCatalog(system, project, { isOffLimits }));
const mends = (files) => look(new Scene(files)).findings.map(({ mend }) => mend);
const AGENTS = { 'AGENTS.md': 'Run the tests.\n' };

test('each agent gets its own instructions, skills and servers', () => {
  const scene = new Scene({
    ...AGENTS,
    'CLAUDE.md': '@AGENTS.md\n',
    '.agents/skills/ship/SKILL.md': skill('Tag.'),
    '.cursor/rules/always.mdc': '---\nalwaysApply: true\n---\nBe kind.\n',
    '.cursor/rules/later.mdc': '---\nalwaysApply: false\n---\nBe slow.\n',
    '.cursor/mcp.json': '{"mcpServers": {"db": {"command": "db"}}}',
  });
  const { agents, findings } = look(scene);
  const names = (it) => [it.name, ...[it.instructions, it.skills, it.servers].flat().map(({ name }) => name)];
  expect(agents.map(names)).toEqual([
    ['Claude Code', 'CLAUDE.md'],
    ['Codex', 'AGENTS.md', 'ship'],
    ['Cursor', 'AGENTS.md', 'CLAUDE.md', 'always.mdc', 'ship', 'db'],
  ]);
  expect([agents[1].tokens, findings]).toEqual([10, []]);
});

test.each([
  [{ ...AGENTS, 'CLAUDE.md': 'Be brief.\n' }, ['Add the line @AGENTS.md to CLAUDE.md.']],
  [{ ...AGENTS, '.claude/CLAUDE.md': 'Be brief.\n' }, ['Add the line @../AGENTS.md to .claude/CLAUDE.md.']],
  [{ ...AGENTS, '.gemini/settings.json': '{}' }, ['Create GEMINI.md with the line @AGENTS.md.']],
  [{ 'CLAUDE.md': 'Be brief.\n', '.codex/config.toml': '' }, ['Make AGENTS.md a link to CLAUDE.md.']],
  [{ ...AGENTS, '.gemini/settings.json': '{"context": {"fileName": "AGENTS.md"}}' }, []],
  [{ ...AGENTS, 'CLAUDE.md': '# Claude\nRun the tests.\n' }, []],
  [{ 'AGENTS.md': 'See CLAUDE.md.\n', 'CLAUDE.md': 'Be brief.\n' }, []],
])('unread instructions in %j', (files, expected) => expect(mends(files)).toEqual(expected));

test('nothing is said of a file that is off-limits', () => {
  const scene = new Scene({ ...AGENTS, 'GEMINI.md': '@AGENTS.md\n', '.gemini/settings.json': '{}' });
  expect(JSON.stringify(look(scene, (path) => path.endsWith('GEMINI.md')))).not.toContain('GEMINI.md');
});

test('a copy has drifted when its words or its scripts differ', () => {
  const both = { '.agents/skills/ship/SKILL.md': skill('Tag.'), '.claude/skills/ship/SKILL.md': skill('Tag.\r\n') };
  const mend = [expect.stringContaining('link to ../../.agents/skills/ship')];
  expect(mends(both)).toEqual([]);
  expect(mends({ ...both, '.claude/skills/ship/SKILL.md': skill('Push.') })).toEqual(mend);
  expect(mends({ ...both, '.agents/skills/ship/go.sh': 'a', '.claude/skills/ship/go.sh': 'b' })).toEqual(mend);
});

test('links mend both, and each agent still gets the files', () => {
  needs('links');
  const scene = new Scene({ ...AGENTS, '.agents/skills/ship/SKILL.md': skill('Tag.'), '.claude/settings.json': '{}' });
  for (const name of ['CLAUDE.md', 'GEMINI.md']) symlinkSync('AGENTS.md', join(scene.project, name));
  symlinkSync('../.agents/skills', join(scene.project, '.claude/skills'));
  const { agents, findings } = look(scene);
  expect(findings).toEqual([]);
  expect(agents.map((it) => `${it.name} ${it.instructions.length} ${it.skills.length}`)).toEqual([
    'Claude Code 1 1',
    'Codex 1 1',
    'Gemini CLI 1 1',
  ]);
});

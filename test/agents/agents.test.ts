import { expect, test } from 'vitest';
import { AGENTS, claudeCode, PLACES_IN_HOME, PLACES_IN_PROJECT } from '../../src/agents/agents.ts';
import { readCatalog } from '../../src/tooling/catalog/catalog.ts';
import { scanScene } from '../support/scan.ts';
import { Scene } from '../support/scene.ts';

const CLAUDE_CODES = claudeCode.layout.inProject.map(([kind, pattern]) => ({ agent: 'claude-code', kind, pattern }));
const sampleOf = (pattern) => pattern.replace('**', 'a').replaceAll('*', 'b');
const contentOf = (kind) => (kind === 'mcp-server' ? { servers: { a: { command: 'a' } } } : '');
const listedIn = (scene) => readCatalog(scene.system, scene.project).entries;

test.each([...CLAUDE_CODES, ...PLACES_IN_PROJECT])(
  '$pattern shows in the catalog and in the inventory',
  async ({ agent, kind, pattern }) => {
    const path = sampleOf(pattern);
    const scene = new Scene({ [path]: contentOf(kind) });
    expect(listedIn(scene)).toMatchObject([{ path, kind, tool: AGENTS[agent].name }]);
    expect((await scanScene(scene)).findings.agentFiles).toEqual([{ path, kind }]);
  },
);

test.each(PLACES_IN_HOME)('~/$pattern shows in the catalog', ({ agent, kind, pattern }) => {
  const scene = new Scene();
  scene.write({ [sampleOf(pattern)]: contentOf(kind) }, scene.home);
  expect(listedIn(scene)).toMatchObject([{ kind, scope: 'user', tool: AGENTS[agent].name }]);
});

import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Guard } from '../../src/file-index/guard.ts';
import { readCatalog } from '../../src/tooling/catalog/catalog.ts';
import { ToolSources } from '../../src/tooling/scout/sources/tool-sources.ts';
import { checkSync } from '../../src/tooling/sync/status.ts';
import { analyseUsage } from '../../src/tooling/usage/analysis.ts';
import { needs } from '../support/platform.ts';
import { Scene } from '../support/scene.ts';

const SECRET = 'KEY=hunter2\n';
const LEADS_TO_SECRET = 'it leads to a file that is named like a secret';

function linked(files, links) {
  needs('links');
  const scene = new Scene(files);
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(scene.project, name));
  const spies = ['read', 'readWhole'].map((name) => vi.spyOn(scene.system.files, name));
  const opened = () => spies.flatMap(({ mock }) => mock.calls.map(([path]) => scene.system.files.realPath(path)));
  return { scene, system: scene.system, opened, at: (path) => join(scene.project, path) };
}

test('a file is judged by its own name, and by each that its links lead to', () => {
  const { scene, system, at } = linked(
    { '.env': SECRET, 'values.txt': SECRET, '.ssh/config': SECRET, '.env.example': 'KEY=', 'private/a.md': 'a' },
    { a: '.env', b: '.env.local', '.env.local': 'values.txt', c: '.ssh', d: '.env.example', e: 'private/a.md' },
  );
  const guard = new Guard(system.files, scene.project, (path) => path === at('private'));
  for (const path of ['a', 'b', 'c/config']) expect(() => guard.whole(at(path), 99)).toThrow(LEADS_TO_SECRET);
  expect(() => guard.head(at('.env'), 99)).toThrow('it is named like a secret');
  for (const path of ['e', 'private/a.md']) expect(() => guard.head(at(path), 99)).toThrow('off-limits');
  expect(String(guard.whole(at('d'), 99))).toBe('KEY=');
  expect([...guard.refused.keys()]).toEqual(['a', 'b', 'c/config', '.env', 'e'].map(at));
});

test('a CLAUDE.md that links to .env is an unknown, which sync neither shows nor changes', async () => {
  const { scene, system, opened, at } = linked(
    { '.env': SECRET, '.claude/commands/ship.md': 'Ships.' },
    { 'CLAUDE.md': '.env' },
  );
  const catalog = readCatalog(system, scene.project);
  expect(catalog.unknown).toEqual([{ subject: 'CLAUDE.md', reason: expect.stringContaining(LEADS_TO_SECRET) }]);
  await expect(checkSync(system, catalog)).rejects.toThrow(LEADS_TO_SECRET);
  expect(opened()).not.toContain(at('.env'));
  expect(readFileSync(at('.env'), 'utf8')).toBe(SECRET);
});

test("usage opens no secret behind a hook's script or a Makefile, and says so", async () => {
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: './check.sh' }] }] };
  const { scene, system, opened, at } = linked(
    { '.env': SECRET, '.claude/settings.json': { hooks } },
    { 'check.sh': '.env', Makefile: '.env' },
  );
  const { refused } = await analyseUsage(system, readCatalog(system, scene.project), { stack: [], packages: [] }, {});
  expect(refused).toEqual(['Makefile', 'check.sh'].map((subject) => ({ subject, reason: LEADS_TO_SECRET })));
  expect(opened()).not.toContain(at('.env'));
});

test('the scout opens nothing in a catalog that is a secret or off-limits', () => {
  const { scene, system, opened, at } = linked(
    { 'shelf/a/.env': SECRET, 'shelf/b/SKILL.md': 'Private.', 'shelf/c/SKILL.md': 'Open.' },
    { 'shelf/a/SKILL.md': '.env' },
  );
  const options = { catalogs: [at('shelf')], isOffLimits: (path) => path === at('shelf/b') };
  const sources = new ToolSources(system, readCatalog(system, scene.project), options);
  expect(sources.unknown.map(({ subject }) => subject)).toEqual(['shelf/a/SKILL.md']);
  expect(opened().filter((path) => path?.includes('shelf'))).toEqual([at('shelf/c/SKILL.md')]);
});

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { surveyed, unattended } from '../../support/command.ts';
import { needs } from '../../support/platform.ts';
import { Scene } from '../../support/scene.ts';

test('sections come in order with their columns, and empty ones are left out', async () => {
  const scene = new Scene().withFixture('ferry');
  await surveyed(scene, '--off-limits', 'tools', '--no-services');
  const markdown = scene.read('inventory.md');
  const headings = markdown.match(/(?<=^## ).+/gm);
  expect(headings.slice(headings.indexOf('Exclusions (User-Specified)'))).toEqual([
    'Exclusions (User-Specified)',
    'Metadata',
    'Source Availability',
    'Source Code',
    'Test Suites',
    'Documentation',
    'Machine-Readable Contracts',
    'Public Information (Web Search)',
    'Derived Sources (Can Be Created)',
    'Summary',
    'Dispatch Mapping',
  ]);
  expect(markdown).toContain('**Language:** TypeScript; **File Count:** 3');
  expect(markdown).toContain('| Type | Location | Notes |');
});

test('hostile names stay text, and are not taken for an edit', async () => {
  needs('odd names');
  const names = ['a|b', 'c\n## Orders', 'd\u001b[2J', 'e``f', '<!-- discover checksums: x -->'];
  const scene = new Scene(Object.fromEntries(names.map((name) => [`${name}/x.go`, 'package x'])));
  await surveyed(scene, '--name', '<b>\u001b[2J');
  const { stdout } = await unattended(scene);
  const markdown = scene.read('inventory.md');
  expect(markdown + stdout).not.toContain('\u001b');
  expect(markdown).not.toMatch(/^## Orders|[^\\`]<b>/m);
  for (const table of markdown.split('\n\n').filter((block) => block.startsWith('|')))
    expect(new Set(table.split('\n').map((row) => row.split(/(?<!\\)\|/).length)).size).toBe(1);
  expect(existsSync(join(scene.workspace, 'backups'))).toBe(false);
});

test('a large monorepo fits in 300 lines, and the JSON keeps all of it', async () => {
  const scene = new Scene();
  for (let n = 0; n < 150; n++) {
    const files = {
      'package.json': { name: `p${n}` },
      'README.md': '# P',
      'src/a.ts': 'export {};',
      'test/a.test.ts': "import 'vitest';",
      Dockerfile: `EXPOSE ${4000 + n}`,
      [`s${n}.proto`]: 'service S {}',
      'migrations/1_a.sql': 'CREATE TABLE a (b int);',
    };
    scene.write(files, join(scene.project, `packages/p${n}`));
  }
  expect((await surveyed(scene)).components).toHaveLength(150);
  expect(scene.read('inventory.md').split('\n').length).toBeLessThan(300);
});

test('a one-file project gets a short inventory that opens with what it is, and its usual absences take one line', async () => {
  const scene = new Scene({
    'package.json': { name: 'trim', description: 'Trims text', main: 'index.js', scripts: { test: 'node --test' } },
    'index.js': 'module.exports = 1;',
    'README.md': '# trim',
  });
  await surveyed(scene);
  const markdown = scene.read('inventory.md');
  expect(markdown).toMatch(/^# .+\n\n\*\*trim\*\*: Trims text\n/);
  expect(markdown).toMatch(/^- \*\*Usual for such a target:\*\* .*contracts.*No changelog/m);
  expect(markdown.split(/\s+/).length).toBeLessThan(420);
});

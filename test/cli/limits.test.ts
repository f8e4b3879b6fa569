import { join } from 'node:path';
import expandBraces from 'braces';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkGlob } from '../../src/decisions/items.ts';
import { Guard } from '../../src/file-index/guard.ts';
import { attempt, realFiles } from '../../src/system/files.ts';
import { ArtifactFinder } from '../../src/tooling/catalog/finder.ts';
import { discover, surveyed, unattended } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const MEGABYTE = 2 ** 20;

test.each(['{a,b}'.repeat(30), '{1..900}{1..900}', '{1..99999999}', '{a..z}{a..z}{a..z}'])(
  'the glob %s is refused, typed or saved',
  async (item) => {
    const scene = new Scene();
    const refusal = { status: 2, stderr: expect.stringContaining('more than 1,000 patterns') };
    expect(await unattended(scene, '--off-limits', item)).toMatchObject(refusal);
    const saved = { formatVersion: 1, target: '../project', exclusions: [{ kind: 'glob', item }] };
    scene.write({ 'decisions.json': saved }, scene.workspace);
    expect((await unattended(scene)).stderr).toEqual(refusal.stderr);
  },
);

test('a glob that is let through expands to few patterns', () => {
  const glob = fc.string({ unit: fc.constantFrom('{', '}', ',', 'a', '\\', '{1..12}', '{a,b,c,d}'), maxLength: 12 });
  const check = (text) => {
    const isLetThrough = attempt(() => checkGlob(text) ?? true);
    if (isLetThrough) expect(expandBraces(text, { expand: true }).length).toBeLessThanOrEqual(1000);
  };
  fc.assert(fc.property(glob, check), { seed: 7, numRuns: 300 });
  expect(() => checkGlob(`**/*.{${'a,'.repeat(500)}{b,c}}`)).not.toThrow();
});

test('a megabyte of blank lines or of one word does not hold up a manifest', async () => {
  const filler = `${'\n'.repeat(MEGABYTE / 2)}${'a'.repeat(MEGABYTE / 2)}${' '.repeat(MEGABYTE / 2)}!\n`;
  const scene = new Scene({
    'a/go.mod': `${filler}module one\n`,
    'b/mix.exs': `${filler}[app: :two]`,
    'c/CMakeLists.txt': `${filler}project(three)`,
    'd/build.gradle': filler,
  });
  const inventory = JSON.stringify(await surveyed(scene));
  for (const name of ['"one"', '"two"', '"three"']) expect(inventory).toContain(name);
});

test('the search for tooling keeps out of the kernel’s folders, and stops at a depth', () => {
  const listed: string[] = [];
  const folder = (name) => ({ name, isFile: () => false, isDirectory: () => true });
  const list = (path) => {
    listed.push(path.replaceAll('\\', '/'));
    return (listed.length === 1 ? ['proc', 'sys', 'dev', 'run', 'endless'] : ['d']).map(folder);
  };
  const stats = realFiles.stat(new Scene().root);
  const finder = new ArtifactFinder(new Guard({ list, stat: () => stats, realPath: (path) => path }, '/'));
  expect(finder.findAll('/', ['**/CLAUDE.md'], {})).toEqual([]);
  if (process.platform !== 'win32') expect(listed.filter((path) => !path.startsWith('/endless'))).toEqual(['/']);
  expect(finder.unknown.at(-1)?.reason).toContain('more than 200 folders deep');
});

test('a huge CLAUDE.md is left alone, and a log of nonsense gets a bounded report', async () => {
  const scene = new Scene({ 'CLAUDE.md': '- a\n'.repeat(MEGABYTE), 'skill-gaps.jsonl': 'x\n'.repeat(5000) });
  expect((await discover(scene, 'sync', '--yes')).stderr).toContain(
    `${join(scene.project, 'CLAUDE.md')}: it is larger`,
  );
  scene.write({ 'CLAUDE.md': `## Available tools\n${'\n'.repeat(20_000)}` });
  expect((await discover(scene, 'sync', '--yes')).stderr).toContain('longer than 10,000 lines');
  const { lines, problems } = JSON.parse((await discover(scene, 'scout', '--verify', '--json')).stdout);
  expect([lines, problems.length]).toEqual([5000, 1000]);
});

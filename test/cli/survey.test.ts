import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { discover, surveyed, unattended } from '../support/command.ts';
import { slashed } from '../support/platform.ts';
import { Scene } from '../support/scene.ts';

const ferry = () => new Scene().withFixture('ferry');

test('a small project is surveyed from end to end', async () => {
  const inventory = await surveyed(ferry().commit());
  expect(inventory).toMatchObject({
    target: { name: 'ferry' },
    primaryLanguage: 'TypeScript',
    phases: { filesystem: 'done', web: 'skipped', services: 'done', derived: 'done' },
    tests: [{ framework: 'vitest', files: 1 }],
    contracts: [{ type: 'openapi', path: 'api/crossings.yaml' }],
    derived: [{ kind: 'database-schema' }],
    versionControl: { commits: 1 },
  });
  expect(inventory.dispatch.map(({ id }) => id)).toEqual([
    'source-structured',
    'docs',
    'tests',
    'openapi',
    'git-history',
  ]);
});

test('without a terminal it says so, and a second run does not count the first one’s output', async () => {
  const scene = ferry();
  expect((await discover(scene)).stderr).toContain('not a terminal');
  const first = scene.read('workspace/inventory.json', scene.project);
  expect((await discover(scene)).stdout).toContain('The inventory lists the same things as last time');
  expect(scene.read('workspace/inventory.json', scene.project)).toBe(first);
});

test('an empty folder and a single file are targets', async () => {
  expect((await surveyed(new Scene())).dispatch).toEqual([]);
  expect((await surveyed(ferry(), 'tools/tides.py')).languages).toMatchObject([{ name: 'Python', files: 1 }]);
});

test.each([
  [['upstream'], 'upstream'],
  [['--colour'], '--colour'],
  [['--exclude', 'test'], 'git-history'],
  [['--ports', '80,70000'], '70000'],
  [['--reason', 'why'], '--off-limits'],
  [['--off-limits', '.'], 'whole target'],
  [['--off-limits', 'ftp://'], 'not a valid URL'],
  [['--add', 'lost'], 'lost'],
  [['--project', 'README.md'], 'not a folder'],
  [['--dispatch', 'README.md'], 'README.md'],
])('%j exits 2, names the cause and writes nothing', async (args, cause) => {
  const scene = ferry();
  expect(await unattended(scene, ...args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(existsSync(scene.workspace)).toBe(false);
});

test('--help has examples, and --version a number', async () => {
  expect((await discover(new Scene(), '--help')).stdout).toContain('Examples:');
  expect((await discover(new Scene(), '--version')).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});

test('--json prints the inventory and nothing else', async () => {
  const scene = ferry();
  expect((await unattended(scene, '--json')).stdout).toBe(scene.read('inventory.json'));
});

test('--dispatch swaps in my own roles', async () => {
  const scene = ferry();
  scene.write({ 'crew.yaml': 'tests: { roles: [deckhand], skill: knots, priority: P3 }' }, scene.root);
  const { dispatch } = await surveyed(scene, '--dispatch', '../crew.yaml');
  expect(dispatch.find(({ id }) => id === 'tests')).toMatchObject({
    roles: ['deckhand'],
    skill: 'knots',
    priority: 'P3',
  });
});

test('what I add and the name I choose are remembered, without the password', async () => {
  const scene = ferry();
  scene.write({ 'engine/main.rs': 'fn main() {}' }, scene.root);
  await surveyed(scene, '--add', '../engine', '--add', 'https://me:oars@docs.example.test/', '--name', 'Punt');
  const { target, languages, dispatch } = await surveyed(scene);
  expect(target.name).toBe('Punt');
  expect(languages).toContainEqual(
    expect.objectContaining({ name: 'Rust', locations: [`${slashed(scene.root)}/engine/`] }),
  );
  expect(dispatch.find(({ id }) => id === 'docs')?.inputs).toContain('https://docs.example.test/');
  expect(scene.read('decisions.json')).not.toContain('oars');
});

test('--check needs an inventory, and passes after a commit or a move of the whole checkout', async () => {
  const scene = ferry();
  expect((await discover(scene, '--check')).status).toBe(1);
  await discover(scene, '--off-limits', 'tools');
  scene.commit();
  renameSync(scene.project, join(scene.root, 'clone'));
  scene.write({ placeholder: '' });
  expect((await discover(scene, '../clone', '--check', '--workspace', '../clone/workspace')).status).toBe(0);
});

test.each([
  ['a new contract', (scene) => scene.write({ 'pier.graphql': 'type Query { tide: Int }' }), 'pier.graphql'],
  ['moved code', (scene) => renameSync(join(scene.project, 'src'), join(scene.project, 'lib')), 'lib/'],
  [
    'an exclusion written in by hand',
    (scene) =>
      scene.write(
        { 'decisions.json': { formatVersion: 1, target: '../project', exclusions: [{ item: 'api/' }] } },
        scene.workspace,
      ),
    'exclusion api/',
  ],
])('--check fails on %s and writes nothing', async (_, change, named) => {
  const scene = ferry();
  await surveyed(scene);
  const before = scene.read('inventory.md');
  change(scene);
  expect(await unattended(scene, '--check')).toMatchObject({ status: 1, stdout: expect.stringContaining(named) });
  expect(scene.read('inventory.md')).toBe(before);
});

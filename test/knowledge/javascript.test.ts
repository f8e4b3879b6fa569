import { expect, test } from 'vitest';
import { foldersUnder, pathOf } from '../../src/file-index/tree.ts';
import { scanScene } from '../support/scan.ts';
import { Scene } from '../support/scene.ts';

const manifestsOf = async (files) => (await scanScene(new Scene(files))).findings.manifests;
const GLOBALS = "describe('a', () => {\n  it('adds', () => {});\n});\n";

async function suitesOf(files) {
  const all = foldersUnder((await scanScene(new Scene(files))).root).flatMap((folder) => folder.files);
  return Object.fromEntries(all.flatMap((file) => (file.suite ? [[pathOf(file), file.suite.framework]] : [])));
}

test('a package takes its manager from above the target, within its repository and its limits', async () => {
  const scene = new Scene({
    'package.json': { packageManager: 'yarn@4' },
    'web/package.json': { scripts: { test: 'jest' } },
  });
  const location = `${scene.project.replaceAll('\\', '/')}/web/`;
  const command = async (isOffLimits?) =>
    (await scanScene(scene, { location, isOffLimits })).findings.manifests[0].tasks.test;
  expect(await command()).toBe('npm test');
  scene.commit();
  expect(await command()).toBe('yarn test');
  expect(await command((path) => /(?<!web.)package\.json$/.test(path))).toBe('npm test');
});

test('scripts are tasks, and installed tools fill the gaps', async () => {
  const [{ tasks, commands }] = await manifestsOf({
    'package.json': {
      devEngines: { packageManager: [{ name: 'pnpm' }] },
      scripts: { test: 'echo none', check: 'tsc --noEmit', fmt: 'prettier -w .' },
      devDependencies: { eslint: '9', jest: '30' },
    },
    'eslint.config.js': '',
  });
  expect(tasks).toEqual({ format: 'pnpm run fmt', typecheck: 'pnpm run check' });
  expect(commands).toEqual({ install: 'pnpm install', lint: 'pnpm exec eslint .' });
});

test.each([
  ['app', { main: 'a.js', scripts: { dev: 'electron .' } }],
  ['app', { main: 'a.js', engines: { vscode: '^1' }, contributes: {} }],
  ['library', { exports: './a.js', scripts: { demo: 'electron demo' } }],
  ['server', { main: 'a.js', scripts: { dev: 'node a.js' } }],
  ['library', { exports: './a.js', scripts: { dev: 'node a.js' } }],
])('a package is a %s when it says %j', async (kind, manifest) => {
  const [found] = await manifestsOf({ 'package.json': manifest, 'a.js': 'server.listen(port);' });
  expect(found.kind).toBe(kind);
});

test('Nx and Angular members are found, and look-alikes are not', async () => {
  const found = await manifestsOf({
    'a/nx.json': {},
    'a/glaze/project.json': { name: 'glaze', projectType: 'library', targets: { test: {} } },
    'b/angular.json': {
      projects: { shop: { root: 'shop', architect: { serve: { builder: '@angular/build:dev-server' } } } },
    },
    'b/shop/tsconfig.app.json': {},
    'c/project.json': { name: 'other', targets: {} },
    'c/tsconfig.app.json': {},
    'c/package.json': { type: 'module' },
  });
  expect(found.map(({ name, kind, tasks }) => [name, kind, tasks])).toEqual([
    ['glaze', 'library', { test: 'npx nx test glaze' }],
    ['shop', 'web-ui', { run: 'npx ng serve shop' }],
  ]);
});

test("a runner's settings come before the test script, and that before dependencies", async () => {
  expect(
    await suitesOf({
      'package.json': { scripts: { test: 'npm run unit', unit: 'mocha' }, devDependencies: { jest: '30' } },
      'playwright.config.ts': "export default { testDir: './tests' };",
      'tests/cart.spec.ts': GLOBALS,
      'src/e2e.test.ts': GLOBALS,
    }),
  ).toEqual({ 'tests/cart.spec.ts': 'playwright', 'src/e2e.test.ts': 'mocha' });
});

test('tests are found in a language whose runners we do not know', async () => {
  expect(await suitesOf({ 'tests/kiln.wren': 'Assert.equal(1, 1)', 'tests/rows.wren': 'var rows = []' })).toEqual({
    'tests/kiln.wren': 'unidentified',
  });
});

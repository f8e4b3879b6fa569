import { expect, test, vi } from 'vitest';
import { foldersUnder } from '../../../src/file-index/tree.ts';
import { scanScene, walkOptions } from '../../support/scan.ts';
import { Scene } from '../../support/scene.ts';

const sources = (count: number): Record<string, string> =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`src/f${index}.c`, 'int x;\n']));

test('says what was set aside, but not our own workspace', async () => {
  const scene = new Scene({
    '.gitignore': 'workspace/\ntmp/\n*.log',
    'workspace/inventory.md': '',
    'tmp/a': '',
    'a.log': '',
    'a.min.js': '',
    'node_modules/a.js': '',
    'vendor/b.min.js': '',
  });
  const skipped = new Set([`${walkOptions(scene).location}workspace/inventory.md`]);
  expect((await scanScene(scene, { skipped })).findings.setAside).toEqual([
    { path: 'a.log', reason: 'ignored' },
    { path: 'a.min.js', reason: 'minified' },
    { path: 'node_modules/', reason: 'dependencies' },
    { path: 'tmp/', reason: 'ignored' },
    { path: 'vendor/', reason: 'vendored' },
  ]);
});

test('names secrets without opening them', async () => {
  const scene = new Scene({
    '.gitignore': '.env',
    '.env': 'A=1',
    'secrets.yaml': 'a: 1',
    'vendor/test.pem': '',
  });
  const read = vi.spyOn(scene.system.files, 'read');
  expect((await scanScene(scene)).findings.sensitive).toEqual([{ path: '.env' }, { path: 'secrets.yaml' }]);
  expect(read.mock.calls).toEqual([]);
});

test('disregards a catch-all rule only when it hides nearly all the code', async () => {
  const scene = new Scene({ ...sources(3), 'tmp/a.c': '', '.gitignore': '/*\n' });
  expect(await scanScene(scene)).toMatchObject({
    root: { fileCount: 5 },
    notices: [expect.stringContaining('catch-all')],
  });
  scene.write({ '.gitignore': '/*\n!/src\n' });
  expect(await scanScene(scene)).toMatchObject({ root: { fileCount: 4 }, notices: [] });
});

test.each([
  [5, false],
  [3700, true],
])('gives each of %i files a size (estimated: %s)', async (count, hasEstimatedSizes) => {
  const tree = await scanScene(new Scene(sources(count)));
  expect(tree.hasEstimatedSizes).toBe(hasEstimatedSizes);
  expect(new Set(foldersUnder(tree.root).flatMap(({ files }) => files.map(({ bytes }) => bytes)))).toEqual(
    new Set([7]),
  );
});

test('reports progress, and returns what it has when stopped', async () => {
  const scene = new Scene({ ...sources(2), 'main.go': '' });
  const onProgress = vi.fn();
  expect(await scanScene(scene, { onProgress })).toMatchObject({ isComplete: true });
  expect(onProgress).toHaveBeenLastCalledWith({
    files: 3,
    folder: '',
    languages: [
      ['C', 2],
      ['Go', 1],
    ],
  });
  expect(await scanScene(scene, { signal: AbortSignal.abort() })).toMatchObject({
    isComplete: false,
    root: { fileCount: 1 },
  });
});

test('turns a file that cannot be read into one unknown', async () => {
  const scene = new Scene({ 'models.py': '' });
  scene.system.files.read = () => {
    throw Object.assign(new Error('refused'), { code: 'EACCES' });
  };
  expect((await scanScene(scene)).findings.unknown).toEqual([
    { path: 'models.py', reason: 'not read: permission denied' },
  ]);
});

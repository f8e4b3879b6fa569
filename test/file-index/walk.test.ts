import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Boundary } from '../../src/file-index/boundary.ts';
import { TrackedFiles } from '../../src/file-index/git-rules.ts';
import { Reader } from '../../src/file-index/reader.ts';
import { type IndexedFile, pathOf } from '../../src/file-index/tree.ts';
import { needs } from '../support/platform.ts';
import { emptyFiles, walkOptions, walkScene } from '../support/scan.ts';
import { Scene } from '../support/scene.ts';

const zones = (files: IndexedFile[]): Record<string, string> =>
  Object.fromEntries(files.filter(({ name }) => !name.startsWith('.git')).map((file) => [pathOf(file), file.zone]));

test('follows no links', () => {
  needs('links');
  const scene = new Scene({ 'src/a.py': '' });
  symlinkSync('..', join(scene.project, 'src/up'));
  symlinkSync('a.py', join(scene.project, 'src/b.py'));
  symlinkSync('missing', join(scene.project, 'gone'));
  expect(walkScene(scene).files.map(pathOf)).toEqual(['src/a.py']);
});

test.runIf(process.platform === 'linux')('reads a file whose name is not UTF-8', () => {
  const scene = new Scene();
  writeFileSync(Buffer.concat([Buffer.from(`${scene.project}/`), Buffer.of(0xff)]), 'inside');
  const { walk, files } = walkScene(scene);
  expect(files.map((file) => new Reader(scene.system.files, walk).text(file, 99))).toEqual(['inside']);
});

test('never lists a folder that is off-limits', () => {
  const scene = new Scene(emptyFiles(['a.py', 'b.py', 'private/c.py']));
  const list = vi.spyOn(scene.system.files, 'list');
  const { walk, files } = walkScene(scene, { boundary: new Boundary(['private/', 'b.py']) });
  expect([files.map(pathOf), walk.withheld]).toEqual([['a.py'], ['b.py']]);
  expect(list).toHaveBeenCalledOnce();
});

test('goes on past a folder that cannot be read', () => {
  const scene = new Scene(emptyFiles(['locked/a.py', 'open/b.py']));
  const { list } = scene.system.files;
  scene.system.files.list = (folder) => {
    if (folder.endsWith('locked/')) throw Object.assign(new Error('refused'), { code: 'EACCES' });
    return list(folder);
  };
  const { walk, files } = walkScene(scene);
  expect(files.map(pathOf)).toEqual(['open/b.py']);
  expect(walk.unknown).toEqual([{ path: 'locked/', reason: 'not read: permission denied' }]);
});

test('keeps tracked files whatever the rules say, and enters ignored build output', () => {
  const scene = new Scene({
    '.gitignore': 'old/\ntmp/\nout/',
    ...emptyFiles(['old/kept.py', 'old/lost.py', 'tmp/a.py', 'out/a.js']),
  });
  const { files } = walkScene(scene, { tracked: new TrackedFiles('old/kept.py\0') });
  expect(zones(files)).toEqual({ 'old/kept.py': 'shipped', 'old/lost.py': 'ignored', 'out/a.js': 'ignored' });
});

test('obeys the rules above a subfolder of a repository', () => {
  const scene = new Scene({ '.gitignore': '/pkg/a.py', ...emptyFiles(['pkg/a.py', 'pkg/b.py', 'pkg/c.py']) });
  scene.git('init');
  scene.write({ '.git/info/exclude': 'b.py' });
  const { files } = walkScene(scene, { location: `${walkOptions(scene).location}pkg/` });
  expect(zones(files)).toEqual({ 'a.py': 'ignored', 'b.py': 'ignored', 'c.py': 'shipped' });
});

test('obeys .gitattributes, and sets submodules and nested worktrees aside', () => {
  const scene = new Scene({
    '.gitattributes': 'a.go linguist-generated\nvendor/** -linguist-vendored',
    '.gitmodules': '[submodule "lib"]\n\tpath = lib\n',
    'copy/.git': 'gitdir: ../.git/worktrees/copy',
    ...emptyFiles(['a.go', 'vendor/b.go', 'lib/c.go', 'copy/d.go']),
  });
  const { walk, files } = walkScene(scene);
  expect(zones(files)).toEqual({ 'a.go': 'generated', 'vendor/b.go': 'shipped', 'lib/c.go': 'vendored' });
  expect(Object.fromEntries(walk.root.folders.map(({ name, setAside }) => [name, setAside]))).toEqual({
    copy: 'worktree',
    lib: 'submodule',
  });
});

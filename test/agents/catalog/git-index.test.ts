import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { trackedPaths } from '../../../src/agents/catalog/git-index.ts';
import { Scene } from '../../support/scene.ts';

const PATHS = ['a', 'ab/é.md', `ab/${'long'.repeat(35)}`, 'b/c/d.md', 'b/c/de.md', 'seven77'];

test.each([
  ['sha1', '--index-version=2'],
  ['sha1', '--index-version=4'],
  ['sha1', '--skip-worktree', 'a'],
  ['sha1', '--split-index'],
  ['sha256', '--index-version=2'],
])('reads the paths of an index with %s and %s', (hash, ...change) => {
  const scene = new Scene(Object.fromEntries(PATHS.map((path) => [path, 'x'])));
  scene.git('init', `--object-format=${hash}`);
  scene.git('add', '-A');
  scene.git('update-index', ...change);
  expect([...trackedPaths(scene.system.files, scene.project)].filter(Boolean).sort()).toEqual(PATHS.toSorted());
});

test('a damaged index yields no more paths than it has room for', () => {
  const scene = new Scene();
  fc.assert(
    fc.property(
      fc.constantFrom(2, 4),
      fc.nat(255),
      fc.uint8Array({ maxLength: 400, size: 'max' }),
      (version, count, body) => {
        scene.write(
          { index: Buffer.from([68, 73, 82, 67, 0, 0, 0, version, 0, 0, 0, count % 8, ...body]) },
          join(scene.project, '.git'),
        );
        expect(trackedPaths(scene.system.files, scene.project).size).toBeLessThanOrEqual(body.length / 62);
      },
    ),
    { seed: 7 },
  );
});

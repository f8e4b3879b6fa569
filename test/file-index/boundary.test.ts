import { expect, test } from 'vitest';
import { Boundary } from '../../src/file-index/boundary.ts';
import { pathOf } from '../../src/file-index/tree.ts';
import { emptyFiles, walkScene } from '../support/scan.ts';
import { Scene } from '../support/scene.ts';

const boundary = new Boundary(['legal/', 'app/[id].ts'], ['*.{csv,xls}', 'private/**']);

test.each(['legal/', 'legal/deep/a.md', 'app/[id].ts', 'data/a.csv', 'a.xls', 'private/', 'private/a'])(
  'hides %s',
  (path) => {
    expect(boundary.hides(path)).toBe(true);
  },
);

test.each(['', 'legality/a.md', 'src/legal/a.md', 'app/i.ts', 'a.csv.md', 'src/private/a'])('leaves %j', (path) => {
  expect(boundary.hides(path)).toBe(false);
});

test('finds the outermost marks in a tree', () => {
  const { walk } = walkScene(new Scene(emptyFiles(['legal/a.csv', 'data/b.csv', 'data/c.txt'])));
  expect(boundary.markedIn(walk.root).map(pathOf)).toEqual(['legal/', 'data/b.csv']);
});

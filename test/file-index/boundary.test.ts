import { expect, test } from 'vitest';
import { Boundary, globMatches } from '../../src/file-index/boundary.ts';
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

test('finds the outermost matches of each glob, also beneath those of another', () => {
  const { walk } = walkScene(new Scene(emptyFiles(['legal/legal/a.csv', 'data/b.csv', 'data/c.txt'])));
  const matches = globMatches(walk.root, ['data/d.xls'], ['legal', '*.csv', '*.xls', '*.pdf']);
  expect([...matches].map(([glob, { nodes, isFound }]) => [glob, nodes.map(pathOf), isFound])).toEqual([
    ['legal', ['legal/'], true],
    ['*.csv', ['data/b.csv', 'legal/legal/a.csv'], true],
    ['*.xls', [], true],
    ['*.pdf', [], false],
  ]);
});

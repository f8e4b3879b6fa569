import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pathOf } from '../../src/file-index/tree.ts';
import { emptyFiles, walkScene } from '../support/scan.ts';
import { Scene } from '../support/scene.ts';

const FOLDERS = ['', 'a/', 'a/a/', 'a/b/', 'a/b/ab/', 'b/', 'ab/b.c/'];
const FILES = ['c', 'a.c', 'b.a.c', 'ba', 'a b', '#a', '!a', '[a]'];
const PIECES = [
  'a',
  'b',
  'c',
  '.c',
  '*',
  '*',
  '?',
  '[ab]',
  '[!a]',
  '[a-c]',
  '[[:alpha:]]',
  '\\#',
  '\\!',
  '\\[',
  '\\ ',
  '[',
  ' ',
];

// Git versions disagree about two stars that follow other characters, so those stand alone here.
const segment = fc.oneof(
  fc.constantFrom('a', 'b', '*', '**', '*.c'),
  fc
    .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 3 })
    .map((pieces) => pieces.join('').replace(/\*+/g, '*')),
);
const rule = fc
  .tuple(
    fc.constantFrom('', '', '/', '!', '!/'),
    fc.array(segment, { minLength: 1, maxLength: 3 }),
    fc.constantFrom('', '', '/', ' '),
  )
  .map(([start, segments, end]) => start + segments.join('/') + end);
const ruleFile = fc.array(rule, { maxLength: 6 }).map((rules) => rules.join('\n'));

test('ignores exactly what git ignores', () => {
  const scene = new Scene(emptyFiles(FOLDERS.flatMap((folder) => FILES.map((name) => folder + name))));
  scene.git('init');
  const property = fc.property(ruleFile, ruleFile, ruleFile, (top, nested, exclude) => {
    scene.write({ '.gitignore': top, 'a/.gitignore': nested, '.git/info/exclude': exclude });
    const keptByGit = scene.git('ls-files', '-z', '--others', '--exclude-standard').split('\0').filter(Boolean);
    const kept = walkScene(scene).files.filter(({ zone }) => zone !== 'ignored');
    expect(kept.map(pathOf).sort()).toEqual(keptByGit.sort());
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

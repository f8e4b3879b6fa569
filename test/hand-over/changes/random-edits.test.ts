import { chmodSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { needs } from '../../support/platform.ts';
import { lines, TOKEN, treeOf, trip } from './trip.ts';

const START = {
  a: lines('a', 12),
  'b.py': `T = "${TOKEN}"\n${lines('b', 12)}`,
  'd/c': lines('c', 12),
  'd/keep': 'k\n',
};
const edit = fc.record({
  kind: fc.constantFrom('change', 'change', 'change', 'insert', 'cut', 'delete', 'rename', 'add', 'chmod'),
  name: fc.constantFrom('a', 'b.py', 'd/c'),
  to: fc.constantFrom('x', 'd/y', 'e/z'),
  line: fc.integer({ min: 1, max: 11 }),
  word: fc.constantFrom('one', 'two'),
});
const edits = fc.array(edit, { minLength: 1, maxLength: 4 });

function make(folder, { kind, name, to, line, word }) {
  const [path, other] = [join(folder, name), join(folder, to)];
  if (!existsSync(path) || (['rename', 'add'].includes(kind) && existsSync(other))) return;
  if (['rename', 'add'].includes(kind)) mkdirSync(dirname(other), { recursive: true });
  if (kind === 'rename') return renameSync(path, other);
  if (kind === 'add') return writeFileSync(other, `${word}\n`);
  if (kind === 'delete') return rmSync(path);
  if (kind === 'chmod') return chmodSync(path, 0o755);
  const text = readFileSync(path, 'utf8').split(/(?<=\n)/);
  writeFileSync(path, text.toSpliced(line, kind === 'insert' ? 0 : 1, kind === 'cut' ? '' : `${word}\n`).join(''));
}

test('apply agrees with git merge, or refuses and writes nothing', { timeout: 300_000 }, async () => {
  needs('shell');
  const outcomes = { merged: 0, refusedAlone: 0 };
  const property = fc.asyncProperty(edits, edits, async (ours, theirs) => {
    const { scene, project, copy, apply } = await trip(START);
    const twin = join(scene.root, 'twin');
    const git = (...args) => scene.git('-C', twin, ...args);
    scene.git('clone', '.', twin);
    for (const [branch, folder, side] of [
      ['theirs', copy, theirs],
      ['ours', project, ours],
    ]) {
      git('checkout', '-b', branch, 'main');
      for (const one of side) for (const where of [twin, folder]) make(where, one);
      git('add', '-A');
      git('commit', '--allow-empty', '-m', branch);
    }
    const before = treeOf(project);
    const isClean = await Promise.resolve()
      .then(() => git('merge', '--no-edit', 'theirs'))
      .then(Boolean, () => false);
    const { conflicts } = await apply();
    if (conflicts.length > 0) {
      outcomes.refusedAlone += Number(isClean);
      return void expect(treeOf(project)).toEqual(before);
    }
    outcomes.merged++;
    expect(isClean).toBe(true);
    expect(treeOf(project)).toEqual(treeOf(twin));
  });
  await fc.assert(property, { seed: 7, numRuns: 25, endOnFailure: true });
  expect(outcomes.merged).toBeGreaterThan(5 + outcomes.refusedAlone);
});

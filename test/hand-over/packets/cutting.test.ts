import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf, cut, recut } from '../../../src/hand-over/packets/cutting.ts';

const ROOM = 100;
const path = fc
  .tuple(fc.array(fc.constantFrom('a/', 'b/', 'c/'), { maxLength: 3 }), fc.nat(20))
  .map(([folders, name]) => `${folders.join('')}${name}.py`);
const files = fc.uniqueArray(fc.record({ path, bytes: fc.nat(130), rank: fc.nat(3) }), {
  selector: (file) => file.path,
  maxLength: 60,
});
const pathsOf = (pieces) => pieces.map((piece) => piece.map((file) => file.path));

test('whatever came before, each file is in one piece, pieces fit, and they are few', () => {
  fc.assert(
    fc.property(files, files, (before, now) => {
      const pieces = recut(now, ROOM, pathsOf(cut(before, ROOM)));
      expect(pathsOf(pieces).flat().sort()).toEqual(now.map((file) => file.path).sort());
      expect(pieces.filter((piece) => piece.length > 1 && bytesOf(piece) > ROOM)).toEqual([]);
      expect(pieces.length).toBeLessThanOrEqual(2 * Math.ceil(bytesOf(now) / ROOM) + 1);
    }),
  );
});

test('files that have not changed are cut as before', () => {
  fc.assert(
    fc.property(files, (all) => {
      const first = pathsOf(cut(all, ROOM));
      expect(pathsOf(recut(all, ROOM, first))).toEqual(first);
    }),
  );
});

test('a finding for one packet leaves the others as they are', () => {
  fc.assert(
    fc.property(files, fc.array(fc.boolean()), (all, isDone) => {
      const first = pathsOf(cut(all, ROOM));
      const done = first.filter((_, at) => isDone[at]);
      expect(pathsOf(recut(all, ROOM, done)).sort()).toEqual(first.sort());
    }),
  );
});

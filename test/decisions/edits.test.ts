import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NO_DECISIONS } from '../../src/decisions/decisions.ts';
import { merge } from '../../src/decisions/edits.ts';

test('a merge keeps what either side marked, and drops what either side lifted', () => {
  const all = ['a/', 'b/', 'c', 'd'];
  const decided = (items) => ({
    ...NO_DECISIONS,
    exclusions: items.map((item) => ({ kind: 'path', item, reason: '' })),
  });
  const side = fc.subarray(all);
  const property = fc.property(side, side, side, (base, ours, theirs) => {
    const merged = merge(decided(base), decided(ours), decided(theirs)).exclusions.map(({ item }) => item);
    const stays = (item) =>
      base.includes(item) ? ours.includes(item) && theirs.includes(item) : ours.includes(item) || theirs.includes(item);
    expect(merged.sort()).toEqual(all.filter(stays));
  });
  fc.assert(property, { seed: 7 });
});

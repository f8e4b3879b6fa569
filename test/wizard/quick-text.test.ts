import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { narrowWidth } from '../../scripts/bundling/quick-text/narrow.js';

test("every character on the bundle's fast path is one column wide and stands alone", () => {
  const all = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  const narrow = all.filter((character) => narrowWidth(character) !== undefined);
  expect(narrow.filter((character) => stringWidth(character) !== 1)).toEqual([]);
  expect([...new Intl.Segmenter().segment(narrow.join(''))]).toHaveLength(narrow.length);
});

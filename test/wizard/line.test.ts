import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fit, type Line, STRETCH, widthOf } from '../../src/wizard/widgets/line.ts';

const text = fc.string({
  unit: fc.constantFrom('a', ' ', '窯', '🔥', '👩‍👧', '❤️', '🇳🇴', 'e\u0301', '\x1b', '\n', '\u202E'),
});
const drawn = (line: Line, width: number) =>
  fit(line, width)
    .map((span) => span.text)
    .join('');

test('a line has exactly the width asked for, and nothing that a terminal would obey', () => {
  fc.assert(
    fc.property(fc.array(text), fc.option(text), fc.nat(60), (left, right, width) => {
      const line = drawn(right === null ? left : [...left, STRETCH, right], width);
      expect(widthOf(line)).toBe(width);
      expect(line).not.toMatch(/[\p{Cc}\u202E]/u);
    }),
  );
});

test('what is pushed right outlasts what precedes it', () => {
  expect(drawn(['a-very-long-name', STRETCH, '42'], 10)).toMatch(/^a-v.*… ?42$/);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fit, type Line, STRETCH, widthOf } from '../../src/wizard/widgets/line.ts';

const text = fc.string({
  unit: fc.constantFrom('a', '/', ' ', '窯', '🔥', '👩‍👧', '❤️', '🇳🇴', 'e\u0301', '\x1b', '\n', '\u202E'),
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

test.each([
  ['services/checkout/internal/money/money.go', 'services/che…ney/money.go'],
  ['in services/checkout/internal/money.go', 'in services/ch…l/money.go'],
  ['docs/guide/intro.md services/checkout/', 'docs/guide/intro.md …    '],
  ['a sentence that is too long to fit', 'a sentence that is too l…'],
])('a path loses its middle, and other text its end: %s', (text, shown) => {
  expect(drawn([text], 25)).toBe(shown);
});

test('what is pushed right outlasts what precedes it', () => {
  expect(drawn(['a-very-long-name', STRETCH, '42'], 10)).toMatch(/^a-v.*… ?42$/);
});

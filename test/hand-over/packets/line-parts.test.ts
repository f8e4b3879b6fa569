import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineParts } from '../../../src/hand-over/packets/line-parts.ts';

test('every line is in one part, only a single line is too large, and line endings do not matter', () => {
  const line = fc.constantFrom('', 'def a():', '    return 1', '}', '# Why', 'x'.repeat(90));
  fc.assert(
    fc.property(fc.array(line, { minLength: 1, maxLength: 80 }), (lines) => {
      const parts = lineParts(Buffer.from(`${lines.join('\n')}\n`), 60);
      expect(parts.flatMap(({ lines: [from, to] }) => lines.slice(from - 1, to))).toEqual(lines);
      expect(parts.filter(({ bytes, lines: [from, to] }) => bytes > 60 && to > from)).toEqual([]);
      expect(lineParts(Buffer.from(`${lines.join('\r\n')}\r\n`), 60)).toEqual(parts);
    }),
  );
});

test('a part starts at a definition, with its decorator', () => {
  const text = '@cached\ndef rate():\n    a = 1\n\n    return a\n\n'.repeat(100);
  const starts = lineParts(Buffer.from(text), 500).map(({ lines }) => text.split('\n')[lines[0] - 1]);
  expect([...new Set(starts)]).toEqual(['@cached']);
});

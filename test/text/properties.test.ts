import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/text/decode.ts';
import { code, escaped, table } from '../../src/text/markdown.ts';
import { isWithin, nameOf, outermost, parentOf } from '../../src/text/paths.ts';

const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 7, numRuns: 300 });
const path = fc
  .tuple(fc.array(fc.constantFrom('a', 'a-b', 'a.b', 'b'), { minLength: 1, maxLength: 3 }), fc.constantFrom('', '/'))
  .map(([names, end]) => names.join('/') + end);
const hostile = fc.string({ unit: fc.constantFrom(...'a |`\\<[*_\n\r\u001b\u202e') });

test('a path is its parent and its name', () => {
  holds(path, (whole) => void expect(parentOf(whole) + nameOf(whole)).toBe(whole.replace(/\/$/, '')));
});

test('every path lies within exactly one of the outermost', () => {
  holds(fc.array(path), (paths) => {
    const kept = outermost(paths);
    expect(paths.map((inner) => kept.filter((outer) => isWithin(inner, outer)).length)).toEqual(paths.map(() => 1));
  });
});

test('no text breaks out of a cell, or leaves markup unescaped', () => {
  holds(hostile, (text) => {
    const lines = table(['A', 'B'], [[escaped(text), code(text)]]).split(/\p{Cc}/u);
    expect(lines.map((line) => line.split(/(?<!\\)\|/).length)).toEqual([4, 4, 4]);
    expect(escaped(text).replace(/\\./g, '')).not.toMatch(/[<[*`]/);
  });
});

test('text reads the same in each encoding', () => {
  holds(fc.string({ unit: 'grapheme' }), (text) => {
    const marked = `\uFEFF${text}\r\n`;
    const forms = [Buffer.from(marked), Buffer.from(marked, 'utf16le'), Buffer.from(marked, 'utf16le').swap16()];
    expect(forms.map(decodeText)).toEqual(forms.map(() => `${text}\n`));
  });
});

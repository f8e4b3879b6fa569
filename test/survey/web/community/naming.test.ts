import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isCommonWord, namesProduct } from '../../../../src/survey/web/community/naming.ts';

const names = (text, name, aliases = []) => namesProduct(text, { name, aliases } as never);
const parts = fc.array(fc.stringMatching(/^[a-z]{2,8}$/), { minLength: 1, maxLength: 3 });
const separator = fc.constantFrom('-', '_', ' ');

test('a name is found in any case, with any separator, amid any text', () => {
  fc.assert(
    fc.property(parts, separator, separator, fc.string(), fc.string(), (name, ours, theirs, before, after) => {
      expect(names(`${before} ${name.join(theirs).toUpperCase()} ${after}`, name.join(ours))).toBe(true);
    }),
  );
});

test('a name inside a longer word is not found', () => {
  fc.assert(
    fc.property(parts, fc.stringMatching(/^[0-9é]{1,3}$/), (name, extra) => {
      expect(names(`${extra}${name.join('-')}`, name.join('-'))).toBe(false);
      expect(names(`${name.join('-')}${extra}`, name.join('-'))).toBe(false);
    }),
  );
});

test.each([
  ['KilnWorks 2.0 is out', 'kiln-works', [], true],
  ['kiln works', 'KilnWorks', [], true],
  ['Trying Glazier', 'kiln', ['glazier'], true],
  ['Writing a parser', '@kiln/parser', ['parser'], false],
  ['Learning C', 'c++', [], false],
  ['anything', '.*', [], false],
])('%s, for %s', (text, name, aliases, wanted) => {
  expect(names(text, name, aliases)).toBe(wanted);
});

test('ordinary words and very short names are common', () => {
  expect(['Requests', 'task-runner', 'jq', 'parser'].filter((name) => !isCommonWord(name))).toEqual([]);
  expect(['kilnworks', '@kiln/parser'].filter(isCommonWord)).toEqual([]);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFrontmatter } from '../../src/text/frontmatter.ts';

const read = (block) => readFrontmatter(`---\n${block}\n---\nBody\n`);

test.each([
  ['description: Use when: x', 'Use when: x', true],
  ['description: Fix issue #12', 'Fix issue #12', true],
  ['description: [WIP] Sorts', '[WIP] Sorts', true],
  ['description: [todo]', '[todo]', true],
  ['description: "Say "hi""', 'Say "hi"', true],
  ['description: One\ntwo\nuser: "three"\nassistant: four', 'One two user: "three" assistant: four', true],
  ['description: old\ndescription: new', 'new', true],
  ['description: 1.10', '1.10', false],
  ['description: "Quoted #1" # remark', 'Quoted #1', false],
  ['description: >-\n  One\n  two', 'One two', false],
  ['description:\n  One\n  two', 'One two', false],
])('keeps the description of %j', (block, description, warns) => {
  const { fields, warnings } = read(`${block}\nmodel: opus # the best`);
  expect([fields, warnings.length > 0]).toEqual([{ description, model: 'opus' }, warns]);
});

test('recovers nested lists beside a broken field', () => {
  const { fields } = read('description: a: b\nactivation:\n  keywords:\n    - @scope/kit\n    - pay');
  expect(fields.activation).toEqual({ keywords: ['@scope/kit', 'pay'] });
});

test.each(['\n---\nname: a\n---\n', '---\nname: a\n\nBody'])('reads a misplaced fence and says so: %j', (text) => {
  expect(readFrontmatter(text)).toMatchObject({ fields: { name: 'a' }, warnings: [expect.any(String)] });
});

test.each(['js', ' javascript', 'JS', 'coffee'])('runs no block marked %j', (language) => {
  const { fields, warnings } = readFrontmatter(`---${language}\n{name: (globalThis.wasRun = true)}\n---\n`);
  expect([fields, warnings.length, globalThis.wasRun]).toEqual([{}, 1, undefined]);
});

test('aliases do not multiply a description, and a huge block is left unread', () => {
  const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`);
  expect(read(`a0: &a0 [x]\n${levels.join('\n')}\ndescription: *a30`).fields.description).toBe('*a30');
  expect(read(`description: ${'x'.repeat(200_000)}`).warnings).toEqual([expect.stringContaining('larger')]);
});

const noise = (pieces) => fc.string({ unit: fc.constantFrom(...pieces) });

test('any text reads the same twice, and never throws', () => {
  fc.assert(
    fc.property(noise([...' \t\n:#[]{}"*&!|>-', '---', 'name', 'description: ', '__proto__']), (text) => {
      expect(read(text)).toEqual(read(text));
    }),
  );
});

test('a description on one line comes back as written', () => {
  fc.assert(
    fc.property(noise([...':#[]{}"\'*&!|>@%,\\', ' a', ': b', ' #c', '1.10']), (tail) => {
      expect(read(`name: n\ndescription: Use${tail}\ncolor: red`).fields).toEqual({
        name: 'n',
        description: `Use${tail}`,
        color: 'red',
      });
    }),
  );
});

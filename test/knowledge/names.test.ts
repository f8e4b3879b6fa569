import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extensionOf } from '../../src/file-index/tree.ts';
import { matcher, NameIndex } from '../../src/knowledge/names.ts';

test.each([
  [['go.mod'], 'go.mod', 'goXmod'],
  [['*.sln{,x}'], 'Kiln.slnx', 'Kiln.sln.bak'],
  [['{a,b{1,2}}.txt'], 'b2.txt', 'b.txt'],
  [['a,b+(c)'], 'a,b+(c)', 'a'],
  [['v[!0-9]?'], 'vab', 'v1b'],
  [['Dockerfile*', '!*.md'], 'Dockerfile.dev', 'Dockerfile.md'],
  [['**/.github/actions/*/'], 'web/.github/actions/setup/', '.github/actions/setup/inner/'],
  [['**/.tekton/**'], '.tekton/a/b/', 'my.tekton/'],
  [['x', /^t\d+$/], 't12', 'tx'],
])('%j matches %s but not %s', (patterns, wanted, other) => {
  expect([wanted, other].map(matcher(patterns).test)).toEqual([true, false]);
});

test('no pattern matches nothing, and case counts unless told otherwise', () => {
  expect([matcher([]), matcher(['a']), matcher(['a'], true)].map(({ test }) => test('A'))).toEqual([
    false,
    false,
    true,
  ]);
});

test('the index never turns away a name that its glob matches', () => {
  const fixed = fc.constantFrom('a', 'Bc', '.', '-', '1').map((text) => [text, text]);
  const filling = fc.stringMatching(/^[aB.1-]{0,3}$/);
  const part = fc.oneof(
    fixed,
    fixed,
    filling.map((text) => ['*', text]),
    fc.constantFrom(
      ['?', 'a'],
      ['?', '.'],
      ['[._-]', '.'],
      ['[a-c]', 'b'],
      ['{,.x}', ''],
      ['{,.x}', '.x'],
      ['{a,b}', 'b'],
    ),
  );
  fc.assert(
    fc.property(fc.array(part, { minLength: 1, maxLength: 5 }), (parts) => {
      const [glob, name] = [0, 1].map((side) => parts.map((one) => one[side]).join(''));
      // A dot file has no extension.
      fc.pre(name.lastIndexOf('.') !== 0);
      const row = { files: [glob] };
      expect(matcher(row.files).test(name)).toBe(true);
      expect(new NameIndex([row]).candidates({ name, extension: extensionOf(name) })).toEqual([row]);
    }),
    { numRuns: 1000 },
  );
});

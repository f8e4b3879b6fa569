import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { parseJson, parseToml, parseXml, parseYaml } from '../../src/text/formats.ts';
import { readFrontmatter } from '../../src/text/frontmatter.ts';

const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 7, numRuns: 200 });
const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
const MULTIPLYING = `a0: &a0 x\n${Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join('')}`;

test.each([
  ['JSON', parseJson, nested],
  ['YAML', parseYaml, nested],
  ['TOML', parseToml, (depth) => `a = ${nested(depth)}`],
  ['XML', parseXml, (depth) => '<a>'.repeat(depth) + '</a>'.repeat(depth)],
])('%s is read when deep, and refused when far too deep', (_, parse, write) => {
  expect(parse(write(90))).toBeTypeOf('object');
  expect(() => parse(write(20_000))).toThrow('nested more than 100 levels deep');
});

test('JSON with millions of values is refused', () => {
  expect(() => parseJson(`[${'{},'.repeat(1_100_000)}{}]`)).toThrow('more than 2,000,000 values');
});

test('brackets, quotes and backslashes in JSON strings are not nesting', () => {
  holds(fc.array(fc.string({ unit: fc.constantFrom('"', '\\', '['.repeat(101), 'a') })), (texts) => {
    expect(parseJson(JSON.stringify(texts))).toEqual(texts);
    expect(() => parseJson(`[${JSON.stringify(texts)},${nested(100)}]`)).toThrow('levels deep');
  });
});

test('YAML aliases may not multiply or form a loop', () => {
  expect(() => parseYaml(MULTIPLYING)).toThrow('aliases repeat more than 4 MB');
  expect(() => parseYaml(`a: &a ${'x'.repeat(50_000)}\n? [${'*a,'.repeat(20_000)}]\n: 1`)).toThrow('aliases repeat');
  expect(() => parseYaml('a: &a {b: *a}')).toThrow('levels deep');
});

test('ordinary aliases are read', () => {
  holds(fc.array(fc.dictionary(fc.stringMatching(/^[a-z]+$/), fc.nat())), (shared) => {
    expect(parseYaml(dump([shared, { again: shared }]))).toEqual([shared, { again: shared }]);
  });
});

test('frontmatter with multiplying aliases keeps its plain fields', () => {
  const { fields, warnings } = readFrontmatter(`---\nname: pay\n${MULTIPLYING}tools: *a30\n---\n`);
  expect(fields).toMatchObject({ name: 'pay', tools: '*a30' });
  expect(warnings).not.toEqual([]);
});

test('XML entities may not swell or fetch', () => {
  const swelling = `<!DOCTYPE a [<!ENTITY e "${'x'.repeat(9000)}">]><a>${'&e;'.repeat(1000)}</a>`;
  expect(() => parseXml(swelling)).toThrow('entities');
  expect(() => parseXml('<!DOCTYPE a [<!ENTITY e SYSTEM "notes.txt">]><a>&e;</a>')).toThrow('entities');
});

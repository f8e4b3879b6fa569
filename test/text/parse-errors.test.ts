import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { parseJson, parseToml, parseXml, parseYaml } from '../../src/text/formats.ts';
import { readFrontmatter } from '../../src/text/frontmatter.ts';
import { validated } from '../../src/text/validate.ts';

const withoutPassword = /^(?!.*hunter2)./s;

test.each([
  ['a: *hunter2', parseYaml],
  ['a: !!hunter2 b', parseYaml],
  ['a: !hunter2!x b', parseYaml],
  ['a: !hunter2^ b', parseYaml],
  ['a: !<hunter2> b', parseYaml],
  ['a = hunter2', parseToml],
  ['<a><hunter2></a>', parseXml],
  ['{"a": hunter2}', parseJson],
])('the error for %s does not quote it', (text, parse) => {
  expect(() => parse(text)).toThrow(withoutPassword);
});

test('a misspelt field is named, and a password in its place is not', () => {
  expect(() => validated(z.strictObject({}), { offLimit: 1 })).toThrow('"offLimit"');
  expect(() => validated(z.strictObject({}), { hunter2: 1 })).toThrow(withoutPassword);
  expect(readFrontmatter('---\nhunter2: [\n---\n').warnings.join()).toMatch(withoutPassword);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Shortlist } from '../../src/file-index/shortlist.ts';
import { wildcardSources } from '../../src/file-index/wildcard.ts';

const joined = (pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 4 }).map((chosen) => chosen.join(''));
const WORDS = ['abc', 'ab', 'b', '.js'];
const body = joined([...WORDS, '*', '*', '?', '/', '**/', '/**', '[ab]', '[!/]', '[]a]', '\\b']);
const folder = fc.array(joined(WORDS), { maxLength: 2 }).map((names) => names.map((name) => `${name}/`).join(''));

test('never leaves out a pattern that matches, and keeps their order', () => {
  const property = fc.property(
    fc.array(body, { minLength: 40, maxLength: 60 }),
    folder,
    joined(WORDS),
    (bodies, inside, name) => {
      const rules = bodies.map((text) => ({ body: text }));
      const matches = (rule) => {
        const sources = wildcardSources(rule.body);
        return sources && new RegExp(`^${sources.path}$`).test(rule.body.includes('/') ? inside + name : name);
      };
      expect(new Shortlist(rules).for(inside, name).filter(matches)).toEqual(rules.filter(matches));
    },
  );
  fc.assert(property, { seed: 3, numRuns: 400 });
});

test('of thousands of patterns, only a few are worth trying on a name', () => {
  const shortlist = new Shortlist(Array.from({ length: 2000 }, (_, n) => ({ body: `**/report-${n}-*.csv` })));
  expect(shortlist.for('data/', 'summary.md')).toEqual([]);
  expect(shortlist.for('data/', 'report-1234-may.csv').length).toBeLessThan(50);
});

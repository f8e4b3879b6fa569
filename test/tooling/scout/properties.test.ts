import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logGaps, verifyLog } from '../../../src/tooling/scout/audit-log.ts';
import { concreteWords, scopeFor } from '../../../src/tooling/scout/descriptions.ts';
import { Scene } from '../../support/scene.ts';

const SEEDED = { seed: 7, numRuns: 200 };
const sentence = fc.array(fc.constantFrom('glaze', 'pots', 'helps', 'the', 'kiln', 'various', '陶器', 'v2'));

test('the concrete words of a description do not depend on case, punctuation or padding', () => {
  const check = (words, gap) =>
    void expect(concreteWords(`Useful stuff${gap}${words.join(gap).toUpperCase()}`)).toEqual(
      concreteWords(words.join(' ')),
    );
  fc.assert(fc.property(sentence, fc.constantFrom(', ', '-', '\n', ' / '), check), SEEDED);
});

test('a skill belongs to the project when it says so outside a quoted example', () => {
  const check = (words) => {
    const text = words.join(' ');
    const scopes = [text, `${text} "in this repo"`, `${text} in this repo`, `${text} (Ferry)`];
    expect(scopes.map((scope) => scopeFor(scope, '/code/ferry'))).toEqual(['user', 'user', 'project', 'project']);
  };
  fc.assert(fc.property(sentence, check), SEEDED);
});

test('any task makes one line of the log, which verifies', async () => {
  const { system, project } = new Scene();
  const tasks = fc.sample(fc.string({ unit: fc.constantFrom(...'a"\\\n\r\u2028\u0085\0[{é') }), SEEDED);
  const audited = tasks.map((task) => ({ task: `do ${task}`, finding: { verdict: 'NONEXISTENT', why: task } }));
  await logGaps(system, project, audited);
  expect(verifyLog(system.files, project, () => undefined)).toEqual({ lines: tasks.length, problems: [] });
});

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Matcher } from '../../../../src/tooling/scout/matching/matcher.ts';

const listed = (descriptions) =>
  Object.entries(descriptions).map(([id, description]) => ({ id, description, keywords: [] }));
const matcherOf = (descriptions) => new Matcher(listed(descriptions));
const idsOf = (ranking) => ranking.candidates.map(({ id }) => id);

const SKILLS = {
  'cron-jobs': 'Use when a scheduled job must run on a timer. Covers crontab syntax; fixes overlapping runs.',
  'load-testing': 'Use when measuring throughput under simulated traffic. NOT profiling a heap (that is memory-leaks).',
  'memory-leaks': 'Use when a process grows until it is killed.',
  'kafka-lag': 'Use when consumers fall behind on a queue in Kafka.',
  'rabbitmq-lag': 'Use when consumers fall behind on a queue in RabbitMQ.',
  changelog: 'Use when summarising merged work for a release, with its documentation.',
};
const matcher = matcherOf(SKILLS);

describe('ranking', () => {
  test('a task in other forms of the same words finds its skill, and the phrase that says why', () => {
    expect(matcher.rank('my crontab has bad syntax')).toMatchObject({
      fit: 'clear',
      candidates: [{ id: 'cron-jobs', why: 'Covers crontab syntax' }],
    });
    expect(idsOf(matcher.rank('simulate traffic, measure it'))).toEqual(['load-testing']);
  });

  test.each([
    ['an abbreviation', 'the docs', 'changelog'],
    ['a compound written apart', 'the change log', 'changelog'],
    ['a name from code', 'ThroughputMeter', 'load-testing'],
    ['a related language', 'los consumos de Káfka', 'kafka-lag'],
    ['a typo', 'througput', 'load-testing'],
    ['what it does not want', 'consumers fall behind in RabbitMQ rather than Kafka', 'rabbitmq-lag'],
  ])('understands %s', (_, task, id) => {
    expect(idsOf(matcher.rank(task))[0]).toBe(id);
  });

  test.each([
    'NOT profiling a heap (that is leaks).',
    "NOT profiling a heap (that's `leaks`), NOT tracing (that is spans).",
    'Not for profiling a heap (use leaks).',
    'Do not use for profiling a heap; use the leaks skill instead.',
    'For profiling a heap, see leaks.',
    'Does not cover profiling a heap (leaks).',
    'SKIP: profiling a heap → kit:leaks',
  ])('work that is turned away counts for the skill that gets it: %s', (clause) => {
    const ranking = matcherOf({ load: `Measures throughput. ${clause}`, leaks: 'Finds growth.' }).rank(
      'profile the heap',
    );
    expect(idsOf(ranking)).toEqual(['leaks']);
  });

  test.each(['Use when the cache is not refreshing.', 'Use when a NOT NULL column stops refreshing.'])(
    'a symptom is no refusal: %s',
    (description) => {
      expect(idsOf(matcherOf({ stale: description }).rank('refreshing'))).toEqual(['stale']);
    },
  );
});

describe('fit', () => {
  test('twins are ambiguous until the task names one, and their difference is spelled out', () => {
    expect(matcher.rank('consumers fall behind on the queue').fit).toBe('ambiguous');
    expect(matcher.rank('Kafka consumers fall behind on the queue').fit).toBe('clear');
    expect(matcher.distinction('kafka-lag', 'rabbitmq-lag')).toBe('kafka-lag: Kafka; rabbitmq-lag: RabbitMQ');
  });

  test('a boundary between two skills tells them apart', () => {
    expect(matcher.distinction('memory-leaks', 'load-testing')).toBe(
      'memory-leaks: profiling a heap; load-testing: Use when measuring throughput under simulated traffic',
    );
    expect(matcherOf({ a: 'Same.', b: 'Same.' }).distinction('a', 'b')).toMatch(/do not tell them apart/);
  });

  test('a commonplace word in common is no fit, though the candidate is still listed', () => {
    expect(matcher.rank('schedule a haircut')).toMatchObject({ fit: 'none', candidates: [{ id: 'cron-jobs' }] });
  });

  test.each(['`zork quux`', 'zork -qx --quux', 'zork_quux/frob.zz', 'zorkQuux frobZork'])(
    'code that no description has does not speak against a fit: %s',
    (code) => {
      const lone = matcherOf({ 'hook-rules': 'Guards gates.', b: 'Guards gates.', c: 'Guards gates.' });
      expect(lone.rank('hooks zork quux frob blorb').fit).toBe('none');
      expect(lone.rank(`hooks ${code} blorb`).candidates[0].relevance).toBe('fits');
    },
  );

  test('a script with no spaces is matched, and so is a name inside it', () => {
    expect(matcher.rank('Kafkaの遅延を調べる')).toMatchObject({ candidates: [{ id: 'kafka-lag', relevance: 'fits' }] });
    expect(idsOf(matcherOf({ ...SKILLS, bills: '請求書を作成する。' }).rank('今月の請求書'))).toEqual(['bills']);
  });

  test('what is generic is not generated', () => {
    expect(idsOf(matcherOf({ a: 'Generates icons.', b: 'Avoids generic looks.' }).rank('too generic'))).toEqual(['b']);
  });

  test('a vague skill fits a task that names it, even when it is the only one', () => {
    const alone = matcherOf({ invoices: 'Does various things' });
    expect(alone.rank('number each invoice and chase overdue balances').candidates[0].relevance).toBe('fits');
    expect(alone.rank('repot a fern')).toEqual({ fit: 'none', candidates: [] });
  });

  test('nothing fits an empty task or comes from an empty catalog', () => {
    expect(matcher.rank('')).toEqual({ fit: 'none', candidates: [] });
    expect(new Matcher([]).rank('anything at all')).toEqual({ fit: 'none', candidates: [] });
  });
});

describe('for any catalog', () => {
  const SEEDED = { seed: 7, numRuns: 150 };
  const word = fc.constantFrom(
    'queue',
    'heap',
    'cache',
    'index',
    'NOT',
    '(that is',
    'alpha)',
    'beta',
    '.',
    '\n',
    '\x1b[2J',
  );
  const text = fc
    .array(fc.oneof(word, word, fc.string({ unit: 'binary' })), { maxLength: 30 })
    .map((all) => all.join(' '));
  const id = fc.constantFrom('alpha', 'beta', 'kit:alpha', 'heap', 'the', '__proto__');
  const items = fc.uniqueArray(fc.record({ id, description: text, keywords: fc.array(word) }), {
    selector: (item) => item.id,
  });

  test('the answer does not depend on the order of items or on earlier tasks', () => {
    fc.assert(
      fc.property(items, text, text, (all, task, earlier) => {
        const reversed = new Matcher(all.toReversed());
        reversed.rank(earlier);
        expect(reversed.rank(task)).toEqual(new Matcher(all).rank(task));
      }),
      SEEDED,
    );
  });

  test('at most ten of its own ids come back, the best first, each with one printable line', () => {
    fc.assert(
      fc.property(items, text, (all, task) => {
        const { candidates } = new Matcher(all).rank(task);
        expect(candidates.length).toBeLessThanOrEqual(10);
        candidates.forEach(({ id, score, why }, at) => {
          expect(all.map((item) => item.id)).toContain(id);
          expect(score).toBeGreaterThanOrEqual(0);
          expect(score).toBeLessThanOrEqual(candidates[at - 1]?.score ?? 1);
          expect(why).toMatch(/^\P{Cc}{1,141}$/u);
        });
      }),
      SEEDED,
    );
  });

  test('a NOT clause never helps its own skill, even one that names itself', () => {
    const refused = fc.array(fc.constantFrom('shard', 'kernel', 'font', 'ledger'), { minLength: 1 });
    fc.assert(
      fc.property(refused, fc.constantFrom('alpha', 'changelog', 'unknown'), (words, taker) => {
        const alpha = `Use when warming a cache. NOT ${words.join(' ')} (that is ${taker}).`;
        expect(idsOf(matcherOf({ ...SKILLS, alpha }).rank(words.join(' ')))).not.toContain('alpha');
      }),
      SEEDED,
    );
  });
});

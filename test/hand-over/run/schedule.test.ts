import { expect, test, vi } from 'vitest';
import { schedule } from '../../../src/hand-over/run/schedule.ts';

const packet = (id, ...after) => ({ id, after, estimate: 1, finding: '', log: '' });
const running = (packets, tryPacket, more = {}) =>
  schedule({ packets, jobs: 2, backOffMs: 1, tryPacket, close() {}, ...more });
const states = ({ packets }) => packets.map(({ state }) => state);

test('a packet starts after those that it waits for, even when they fail', async () => {
  const order = [];
  const run = running([packet('a'), packet('b', 'a'), packet('c')], async (id) => {
    order.push(id);
    return id === 'a' ? { kind: 'failed', error: 'no' } : { kind: 'done' };
  });
  expect(states(await run.finished)).toEqual(['failed', 'done', 'done']);
  expect(order).toEqual(['a', 'c', 'b']);
});

test('a rate limit slows the run down, and the packet is tried again', async () => {
  let tries = 0;
  const run = running([packet('a')], async () => (++tries < 3 ? { kind: 'limited', error: '429' } : { kind: 'done' }));
  const slowed = [];
  run.subscribe((event) => event.kind === 'slowed' && slowed.push(event.jobs));
  expect(states(await run.finished)).toEqual(['done']);
  expect(slowed).toEqual([1, 1]);
});

test('no packet starts once the most tokens are spent', async () => {
  const spend = async (_id, _signal, reporter) => {
    reporter.progressed({ tokens: 60, cost: 0.5 });
    return { kind: 'done' };
  };
  const result = await running([packet('a'), packet('b'), packet('c')], spend, { jobs: 1, maxTokens: 100 }).finished;
  expect(result).toMatchObject({ tokens: 120, cost: 1, stopped: 'tokens' });
  expect(states(result)).toEqual(['done', 'done', 'waiting']);
});

test('a packet that is skipped and retried at once runs again', async () => {
  let tries = 0;
  const run = running([packet('a')], (_id, signal, reporter) => {
    reporter.started();
    if (++tries > 1) return Promise.resolve({ kind: 'done' });
    return new Promise((resolve) => signal.addEventListener('abort', () => resolve({ kind: 'cancelled' })));
  });
  await vi.waitUntil(() => tries === 1);
  run.skip('a');
  run.retry('a');
  expect(states(await run.finished)).toEqual(['done']);
});

import { expect, onTestFinished, test } from 'vitest';
import { schedule } from '../../src/hand-over/run/schedule.ts';
import { BoardScreen } from '../../src/wizard/board/screen.tsx';
import { Study } from '../../src/wizard/board/study.ts';
import { drawn } from '../support/drawn.tsx';
import { KEY } from '../support/keys.ts';

const PACKETS = [
  { id: 'money', tokens: 8000, after: [] },
  { id: 'routes', tokens: 92_000, after: ['money'] },
];
const TEXTS = { 'money.md': '---\nfiles: digest\n---\n# Money\n\nCents are whole.\n', 'money.log': 'No room left\n' };

/** A board on the real schedule, whose agents the test plays. */
function opened({ packets = PACKETS, isUnattended = false } = {}) {
  const [agents, endings] = [new Map(), []];
  const tryPacket = (id, signal, reporter) =>
    new Promise((end) => {
      reporter.started();
      agents.set(id, { ...reporter, end, signal });
      signal.addEventListener('abort', () => end({ kind: 'cancelled' }));
    });
  const study = new Study(packets, async (only) => {
    const chosen = packets.filter(({ id }) => id === (only ?? id));
    const work = chosen.map(({ id, tokens, after }) => ({
      id,
      after,
      estimate: tokens,
      finding: `${id}.md`,
      log: `${id}.log`,
    }));
    return schedule({ packets: work, jobs: 3, backOffMs: 30_000, tryPacket, close() {} });
  });
  onTestFinished(() => study.stop());
  const board = {
    target: 'orders',
    agent: 'Claude Code',
    jobs: 3,
    study,
    isUnattended,
    notices: [],
    read: (path) => TEXTS[path],
  };
  const end = (ending) => endings.push(ending);
  return { ...drawn(<BoardScreen board={board} finish={end} fail={end} />), agents, endings, study };
}

async function started(options = {}) {
  const board = opened(options);
  await board.choose('Start');
  await board.sees(/ running +\d:\d\d/);
  return board;
}

test('it states the packets and tokens, and Enter alone starts nothing', async () => {
  const board = opened();
  await board.sees('Start Claude Code on 2 packets?');
  await board.sees('about 100k tokens');
  await board.press(KEY.enter);
  expect([board.endings, board.study.hasBegun]).toEqual([['closed'], false]);
});

test('I see what an agent does and what waits for it, and read its finding', async () => {
  const board = await started();
  board.agents.get('money').progressed({ activity: 'Reading \x1b[2Jround.ts', tokens: 12_000, cost: 0.25 });
  await board.sees(/Reading .*round\.ts/);
  await board.sees(/money +running +\d:\d\d +12k/);
  await board.sees('12k tokens · $0.25');
  await board.press(KEY.down);
  await board.sees('Waits for money.');
  board.agents.get('money').end({ kind: 'done' });
  await board.sees('1 of 2 done');
  await board.press(KEY.up, KEY.right);
  await board.sees('Cents are whole.');
  await board.lacks('digest');
});

test('I read why a packet failed, and retry it after the run has ended', async () => {
  const board = await started({ packets: PACKETS.slice(0, 1) });
  board.agents.get('money').progressed({ tokens: 1000 });
  board.agents.get('money').end({ kind: 'failed', error: 'It wrote no finding.' });
  await board.sees('has ended');
  await board.sees('It wrote no finding.');
  await board.press(KEY.right);
  await board.sees('No room left');
  await board.press(KEY.left, 'r');
  await board.sees(/money +running/);
  board.agents.get('money').progressed({ tokens: 500 });
  board.agents.get('money').end({ kind: 'done' });
  await board.sees('q close');
  expect(board.study.result()).toMatchObject({ tokens: 1500, packets: [{ state: 'done', error: undefined }] });
});

test('skipping ends one agent, and stopping asks before it ends the rest', async () => {
  const board = await started();
  await board.press('s');
  await board.sees(/routes +running/);
  expect(board.agents.get('money').signal.aborted).toBe(true);
  await board.press('q', KEY.enter);
  expect(board.agents.get('routes').signal.aborted).toBe(false);
  await board.press('q');
  await board.choose('Stop');
  await expect.poll(() => board.endings).toEqual(['closed']);
  expect(board.study.result().packets.map(({ state }) => state)).toEqual(['skipped', 'waiting']);
});

test('with --yes it asks nothing, tells of a rate limit, and closes with the run', async () => {
  const board = opened({ packets: PACKETS.slice(0, 1), isUnattended: true });
  await board.sees(/money +running/);
  board.agents.get('money').limited();
  await board.sees('A rate limit');
  board.agents.get('money').end({ kind: 'done' });
  await expect.poll(() => board.endings).toEqual(['closed']);
});

test('2,500 packets fit the smallest window', async () => {
  const packets = Array.from({ length: 2500 }, (_, place) => ({ id: `part-${place}`, tokens: 100, after: [] }));
  const board = await started({ packets });
  board.resize(60, 16);
  await board.press('G');
  await board.sees(/❯ · part-2499 +waiting +~100/);
  expect(board.screen().split('\n')).toHaveLength(16);
});

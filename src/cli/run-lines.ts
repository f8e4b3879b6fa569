import type { RunEvent, RunResult } from '../hand-over/run/progress.ts';
import { groupBy, present } from '../text/lists.ts';
import { counted, grouped } from '../text/wording.ts';

const dollars = (cost: number): string => `$${cost.toFixed(cost < 0.1 ? 4 : 2)}`;

/** Nothing for what an agent is doing: its log has that. */
export function eventLine(event: RunEvent): string | undefined {
  const { id, state, tokens, error, activity, log, startedAt, endedAt } = event.packet;
  if (event.kind === 'slowed') return `${id}: rate limit. Waiting ${event.seconds} s, then ${event.jobs} at a time.`;
  if (event.kind === 'activity') return undefined;
  const spent = present([
    startedAt !== undefined && endedAt !== undefined && `${((endedAt - startedAt) / 1000).toFixed(1)} s`,
    tokens !== undefined && counted(tokens, 'token'),
  ]).join(', ');
  const words = {
    running: 'started',
    waiting: present(['waiting again', activity]).join('. '),
    elsewhere: 'another run is at work on it',
    done: startedAt === undefined ? 'done by another run' : `done (${spent})`,
    failed: `failed. ${error} (log: ${log})`,
    skipped: 'skipped',
  };
  return `${id}: ${words[state]}`;
}

export function summaryLines({ packets, tokens, cost, stopped, error }: RunResult): string[] {
  const counts = [...groupBy(packets, ({ state }) => state)].map(([state, all]) => `${grouped(all.length)} ${state}`);
  return present([
    stopped === 'fault' && `The run stopped, since every packet would fail the same way: ${error}`,
    stopped === 'tokens' && 'The run stopped, since the agents have used the most tokens allowed.',
    stopped === 'interrupted' && 'The run was stopped.',
    `${counted(packets.length, 'packet')}: ${counts.join(', ')}.`,
    tokens === undefined
      ? 'The agents reported no count of tokens.'
      : `The agents used ${counted(tokens, 'token')}${cost ? `, at a cost of ${dollars(cost)}` : ''}.`,
    packets.some(({ state }) => state === 'done') &&
      'To read the findings, start at findings/README.md in the workspace.',
    packets.some(({ state }) => state !== 'done') && 'Run the same command again to carry on.',
  ]);
}

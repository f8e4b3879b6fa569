import type { Command } from 'commander';
import { commandFor } from '../../hand-over/next-command.ts';
import { type StatusResult, status } from '../../hand-over/status.ts';
import type { WorkspaceOptions } from '../../session/options.ts';
import { groupBy } from '../../text/lists.ts';
import { counted, shortList } from '../../text/wording.ts';
import { type Context, EXIT, finish, titledList } from '../context.ts';
import { withHandOverFlags } from '../shared-flags.ts';

export const examples = {
  'discover status': 'list the packets and the copies',
  'discover status --check': 'fail if a packet is stale',
};

export const withFlags = (command: Command): Command =>
  withHandOverFlags(command).option('--check', 'exit 1 if a packet is stale or failed');

type StatusFlags = WorkspaceOptions & { json?: boolean; check?: boolean };

function packetLines({ packets }: StatusResult): string[] {
  if (packets.length === 0) return ['No packets. `discover make packets` cuts them.'];
  const ids = (all: typeof packets): string[] => all.map(({ id }) => id);
  const states = [...groupBy(packets, ({ state }) => state)];
  const failures = packets.flatMap(({ id, error }) => (error === undefined ? [] : `${id}: ${error}`));
  return [
    'Packets',
    ...states.map(([state, all]) => `  ${all.length} ${state}: ${shortList(ids(all), 8)}`),
    ...titledList('Why they failed', failures, 8),
  ];
}

function copyLines({ copies }: StatusResult, flags: StatusFlags): string[] {
  if (copies.length === 0) return ['No copies. `discover launch AGENT --task TEXT` starts a task in one.'];
  const waiting = copies.find(({ changed }) => changed > 0);
  return [
    'Copies',
    ...copies.flatMap(({ name, path, changed }) => [
      `  ${name}: ${changed > 0 ? `${counted(changed, 'file')} changed` : 'no changes'}`,
      `    ${path}`,
    ]),
    ...(waiting ? ['', `To review: ${commandFor('diff', waiting.name, flags)}`] : []),
  ];
}

export async function run(context: Context, flags: StatusFlags): Promise<number> {
  const result = await status(context, flags);
  const fails = flags.check && result.packets.some(({ state, isStale }) => state === 'stale' || isStale);
  const lines = [...packetLines(result), '', ...copyLines(result, flags)];
  return finish(context, flags.json ? result : lines, fails ? EXIT.failed : EXIT.done);
}

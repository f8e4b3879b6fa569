import { join } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { installedAgents } from '../../agents/agents.ts';
import { BUDGET_ADVICE, parseBudget } from '../../decisions/budget.ts';
import type { PacketsOptions } from '../../hand-over/options.ts';
import { packets } from '../../hand-over/packets/command.ts';
import { packetCounts } from '../../hand-over/packets/packet-list.ts';
import { shellWord } from '../../text/printable.ts';
import { grouped } from '../../text/wording.ts';
import { PACKET_LIST } from '../../workspace/names.ts';
import { type Context, finish } from '../context.ts';
import { withHandOverFlags } from '../shared-flags.ts';

export const examples = {
  'discover make packets': 'cut them, or see which are done',
  'discover make packets --budget 50k': 'for a smaller context',
};

function tokenCount(typed: string): number {
  const count = parseBudget(typed);
  if (count) return count;
  throw new InvalidArgumentError(BUDGET_ADVICE);
}

export const withFlags = (command: Command): Command =>
  withHandOverFlags(command).option(
    '--budget <tokens>',
    'the most tokens in a packet; remembered (default: 100,000)',
    tokenCount,
  );

export async function run(context: Context, flags: PacketsOptions & { json?: boolean }): Promise<number> {
  const result = await packets(context, flags);
  const workspace = flags.workspace ?? 'workspace';
  const lines = [
    `${packetCounts(result.packets)}, of at most ${grouped(result.budget)} tokens each.`,
    `Their order and their briefs are in ${join(workspace, PACKET_LIST)}. To start an agent on them:`,
    `  discover launch ${installedAgents(context.system)[0] ?? 'claude'}${flags.workspace ? ` --workspace ${shellWord(workspace)}` : ''}`,
  ];
  return finish(context, flags.json ? result : lines);
}

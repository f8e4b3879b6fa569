import type { Caller } from '../../command/caller.ts';
import { changeSettings } from '../../decisions/edits.ts';
import { planFromWorkspace, type Resurvey, resurvey } from '../../session/resurvey.ts';
import type { PacketsOptions } from '../options.ts';
import type { Packets } from './briefs.ts';
import type { Packet } from './packet-list.ts';
import { writePackets } from './packets.ts';

export interface PacketsResult {
  formatVersion: 1;
  budget: number;
  packets: Packet[];
}

export function refreshPackets({ plan, assessment, inventory }: Resurvey): Promise<Packets> {
  return writePackets(plan.system.files, plan.workspace, assessment, inventory, plan.notify);
}

export async function packets(caller: Caller, options: PacketsOptions): Promise<PacketsResult> {
  const plan = await planFromWorkspace(caller, options);
  const decisions = changeSettings(plan.decisions, { budget: options.budget ?? plan.decisions.budget });
  const made = await refreshPackets(await resurvey({ ...plan, decisions }, true));
  return { formatVersion: 1, budget: made.budget, packets: made.packets };
}

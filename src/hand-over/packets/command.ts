import type { Caller } from '../../command/caller.ts';
import { changeSettings } from '../../decisions/edits.ts';
import { planFromWorkspace, type Resurvey, reassess, resurvey } from '../../session/resurvey.ts';
import { listAt, textAt } from '../../text/loose-data.ts';
import type { PacketsOptions } from '../options.ts';
import { writeWorkspace } from '../write.ts';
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

/** Whether what was derived for the packets has taken a row out of the saved mapping, or put one in. */
function hasOtherRows({ plan, assessment, inventory }: Resurvey): boolean {
  const saved = listAt(plan.workspace.savedInventory(), 'dispatch').map((row) => textAt(row, 'id'));
  const ofCode = (ids: unknown[]): string =>
    ids
      .filter((id) => /^(source|derived)-/.test(String(id)))
      .sort()
      .join();
  return assessment.made.made.length > 0 && ofCode(saved) !== ofCode(inventory.dispatch.map(({ id }) => id));
}

export async function packets(caller: Caller, options: PacketsOptions): Promise<PacketsResult> {
  const plan = await planFromWorkspace(caller, options);
  const decisions = changeSettings(plan.decisions, { budget: options.budget ?? plan.decisions.budget });
  const surveyed = await resurvey({ ...plan, decisions }, true);
  // From the saved decisions, as a budget that is given here is not to be kept.
  if (hasOtherRows(surveyed)) await writeWorkspace((await reassess(plan)).session);
  const made = await refreshPackets(surveyed);
  return { formatVersion: 1, budget: made.budget, packets: made.packets };
}

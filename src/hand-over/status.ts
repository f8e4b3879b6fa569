import { absoluteFor, type Caller } from '../command/caller.ts';
import { openPlan } from '../session/open-plan.ts';
import type { WorkspaceOptions } from '../session/options.ts';
import { Session } from '../session/session.ts';
import { realPathOf } from '../system/files.ts';
import { savedTarget } from '../workspace/saved.ts';
import { changedFiles } from './copy/base.ts';
import { copiesOf } from './copy/register.ts';
import type { Packet } from './packets/packet-list.ts';
import { assessPackets } from './packets/packets.ts';
import { hasPackets } from './packets/record.ts';
import { readFailure } from './run/failures.ts';

export interface StatusResult {
  formatVersion: 1;
  /** `failed`, with its `error`, is one that is not done and whose last run here failed. It may have a stale finding. */
  packets: { id: string; state: Packet['state'] | 'failed'; error?: string; isStale?: true }[];
  /** `changed` counts the files whose change was not applied. */
  copies: { name: string; path: string; task?: string | undefined; changed: number }[];
}

async function packetStates(
  caller: Caller,
  options: WorkspaceOptions,
  target: string,
): Promise<StatusResult['packets']> {
  const plan = await openPlan(caller, { ...options, target, web: false, services: false }, 'read', true);
  const session = new Session(plan);
  await session.runUnattended();
  const { packets } = assessPackets(caller.system.files, plan.workspace, session.assessed.assessment);
  return packets.map(({ id, state }) => {
    const error = state === 'done' ? undefined : readFailure(caller.system.files, plan.workspace, id);
    return error === undefined
      ? { id, state }
      : { id, state: 'failed', error, ...(state === 'stale' && { isStale: true }) };
  });
}

/** It only looks, so it writes nothing, and an exclusion that has stopped matching does not stop it. */
export async function status(
  caller: Caller,
  { workspace = 'workspace', project }: WorkspaceOptions,
): Promise<StatusResult> {
  const { system } = caller;
  const folder = realPathOf(system.files, absoluteFor(caller, workspace));
  const target = savedTarget(system.files, folder);
  const packets = hasPackets(system.files, folder) ? await packetStates(caller, { workspace, project }, target) : [];
  const copies = copiesOf(system, { folder }).map((copy) => {
    const { name, path, task } = copy;
    return { name, path, task, changed: changedFiles(system, copy).length };
  });
  return { formatVersion: 1, packets, copies };
}

import { join } from 'node:path';
import { absoluteFor, type Caller } from '../../command/caller.ts';
import { planFromWorkspace, type Resurvey, resurvey } from '../../session/resurvey.ts';
import { errorCode } from '../../system/errors.ts';
import { counted, shortList } from '../../text/wording.ts';
import { FINDINGS, linkFindings } from '../../workspace/findings.ts';
import { asSeenInCopy, handInventory, handPackets } from '../handed-inventory.ts';
import type { CopyOptions } from '../options.ts';
import type { Packets } from '../packets/briefs.ts';
import { refreshPackets } from '../packets/command.ts';
import { briefContext, noteHandedOver } from '../packets/packets.ts';
import { hasPackets } from '../packets/record.ts';
import { type Copy, laxCopies, makeCopy, unfinished } from './copy.ts';
import { type CopyChoice, requireCopyName } from './register.ts';
import { markTold } from './set-aside.ts';

export interface CopyResult {
  formatVersion: 1;
  name: string;
  path: string;
  files: number;
  leftOut: string[];
  /** The files in which a secret is masked. */
  masked: { path: string }[];
}

/** Where our own files lie in the copy. */
export const OURS_IN_COPY = '.discover';

type Surveyed = Pick<Resurvey, 'plan' | 'assessment' | 'inventory'>;
type CopyChoices = CopyChoice & Pick<CopyOptions, 'fullHistory'>;

async function refreshOne(
  { plan, assessment, inventory }: Surveyed,
  packets: Packets | undefined,
  { name, task, folder, fullHistory }: CopyChoices,
): Promise<Copy> {
  const { system, workspace, signal, showProgress: onProgress } = plan;
  const made = await makeCopy(system, assessment, {
    workspace,
    name,
    task,
    folder,
    fullHistory,
    signal,
    onProgress,
  }).finally(() => onProgress?.(''));
  const [home, handed] = [join(made.path, OURS_IN_COPY), asSeenInCopy(inventory, made.path, made.places)];
  try {
    await handInventory(system.files, home, handed);
    if (packets) {
      await handPackets(system.files, packets, made.places, briefContext(home, made.path, assessment, handed));
      linkFindings(system.files, workspace.pathOf(FINDINGS), made.path, OURS_IN_COPY);
    }
  } catch (error) {
    throw errorCode(error) ? unfinished(system, made, error) : error;
  }
  return made;
}

/** Takes what has become off-limits out of every copy of the workspace. */
export async function tightenCopies(surveyed: Surveyed, packets: Packets | undefined): Promise<void> {
  const { plan, assessment } = surveyed;
  for (const { name } of laxCopies(plan.system, assessment, plan.workspace)) {
    const made = await refreshOne(surveyed, packets, { name });
    plan.notify(`The copy in ${made.path} was refreshed, as more is off-limits now.`, ...made.notices);
    markTold(plan.system, made);
  }
}

/** Makes or refreshes the allowed copy, with an inventory and briefs that speak of the copy. */
export async function refreshCopy(
  surveyed: Surveyed,
  packets: Packets | undefined,
  choices: CopyChoices = {},
): Promise<Copy> {
  const made = await refreshOne(surveyed, packets, choices);
  const masked = made.masked.map(({ path }) => path);
  surveyed.plan.notify(...made.notices);
  markTold(surveyed.plan.system, made);
  if (masked.length > 0)
    surveyed.plan.notify(`Secrets are masked in ${counted(masked.length, 'file')}: ${shortList(masked, 5)}`);
  await tightenCopies(surveyed, packets);
  return made;
}

export async function copy(caller: Caller, options: CopyOptions): Promise<CopyResult> {
  if (options.copy !== undefined) requireCopyName(options.copy);
  const folder = options.folder === undefined ? undefined : absoluteFor(caller, options.folder);
  const surveyed = await resurvey(await planFromWorkspace(caller, options));
  // Briefs that an earlier launch left in the copy may name what is off-limits by now.
  const packets = hasPackets(caller.system.files, surveyed.plan.workspace.folder)
    ? await refreshPackets(surveyed)
    : undefined;
  const { name, path, files, leftOut, masked } = await refreshCopy(surveyed, packets, {
    ...options,
    name: options.copy,
    folder,
  });
  if (packets) await noteHandedOver(caller.system.files, surveyed.plan.workspace, surveyed.assessment);
  return { formatVersion: 1, name, path, files, leftOut, masked };
}

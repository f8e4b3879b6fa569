import { join } from 'node:path';
import { type Copy, makeCopy } from '../workspace/copy/copy.ts';
import { asSeenInCopy, handInventory } from '../workspace/handed-inventory.ts';
import { absoluteFor, type Caller } from './caller.ts';
import type { CopyOptions } from './options.ts';
import { planFromWorkspace, type Resurvey, resurvey } from './resurvey.ts';

export interface CopyResult {
  formatVersion: 1;
  path: string;
  files: number;
  leftOut: string[];
}

/** Where our own files lie in the copy. */
export const OURS_IN_COPY = '.discover';

/** Makes or refreshes the allowed copy, with an inventory that speaks of the copy. */
export async function refreshCopy({ plan, assessment, inventory }: Resurvey, folder?: string): Promise<Copy> {
  const { system, workspace, signal, showProgress: onProgress } = plan;
  const made = await makeCopy(system, assessment, { workspace, folder, signal, onProgress }).finally(() =>
    onProgress?.(''),
  );
  plan.notify(...made.notices);
  await handInventory(system.files, join(made.path, OURS_IN_COPY), asSeenInCopy(inventory, made.path, made.places));
  return made;
}

export async function copy(caller: Caller, options: CopyOptions): Promise<CopyResult> {
  const folder = options.folder === undefined ? undefined : absoluteFor(caller, options.folder);
  const { path, files, leftOut } = await refreshCopy(await resurvey(planFromWorkspace(caller, options)), folder);
  return { formatVersion: 1, path, files, leftOut };
}

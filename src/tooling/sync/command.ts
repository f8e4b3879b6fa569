import type { Caller } from '../../command/caller.ts';
import { Guard } from '../../file-index/guard.ts';
import { withoutOffLimits } from '../../file-index/without-off-limits.ts';
import { UserError } from '../../system/errors.ts';
import { readCatalog, withNotCheckedOut } from '../catalog/catalog.ts';
import { unreadNotices } from '../catalog/report.ts';
import { limitedProject } from '../limits.ts';
import type { SyncOptions, ToolingOptions } from '../options.ts';
import { applySync, undoSync } from './apply.ts';
import type { Discrepancy } from './discrepancy.ts';
import { checkSync, type SyncStatus } from './status.ts';
import { refuseIfOffLimits } from './target.ts';

export interface SyncResult {
  formatVersion: 1;
  inSync: boolean;
  /** As they were before any change. */
  discrepancies: Discrepancy[];
}

export async function syncStatus(caller: Caller, options: ToolingOptions): Promise<SyncStatus> {
  const { project, isOffLimits } = limitedProject(caller, options);
  const installed = readCatalog(caller.system, project, { withUser: false, onlyInstalled: true, isOffLimits });
  const catalog = await withNotCheckedOut(caller.system, installed);
  caller.notify(...unreadNotices(catalog.unknown));
  if (catalog.hidden.length > 0)
    caller.notify('Some of the agent tooling is off-limits. Listed names that may belong to it are left as they are.');
  return checkSync(caller.system, catalog);
}

/** Makes a change that nobody has seen. */
export async function applyUnasked(caller: Caller, status: SyncStatus): Promise<void> {
  if (status.file.leavesProject) {
    throw new UserError(
      (option) =>
        `${option('yes')} changes no file outside the project. To confirm it, run discover sync in a terminal, in ${status.project}.`,
    );
  }
  caller.signal?.throwIfAborted();
  await applySync(caller.system, status);
}

/** Returns a line that says what was done. */
export async function undoLastSync(caller: Caller, options: ToolingOptions): Promise<string> {
  const { project, isOffLimits } = limitedProject(caller, options);
  refuseIfOffLimits(new Guard(caller.system.files, project, isOffLimits));
  const { path, wasRemoved } = await undoSync(
    { ...caller.system, files: withoutOffLimits(caller.system.files, isOffLimits) },
    project,
  );
  return wasRemoved ? `Removed ${path}, which the last sync had created.` : `Restored ${path}.`;
}

export async function sync(caller: Caller, options: SyncOptions): Promise<SyncResult> {
  if (options.undo) caller.notify(await undoLastSync(caller, options));
  const status = await syncStatus(caller, options);
  caller.notify(...status.cautions);
  const mends = !status.inSync && options.yes === true && !options.undo;
  if (mends) await applyUnasked(caller, status);
  return { formatVersion: 1, inSync: status.inSync || mends, discrepancies: status.discrepancies };
}

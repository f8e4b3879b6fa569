import { absoluteFor, type Caller } from '../command/caller.ts';
import { ArgumentError, UserError } from '../system/errors.ts';
import { realPathOf } from '../system/files.ts';
import { present } from '../text/lists.ts';
import { counted, shortList } from '../text/wording.ts';
import { changedFiles } from './copy/base.ts';
import { findCopy, removeCopy } from './copy/register.ts';
import { unlessGitFailed, Work } from './history/work.ts';
import { commandFor } from './next-command.ts';
import type { DiscardOptions } from './options.ts';

export interface DiscardResult {
  formatVersion: 1;
  name: string;
  path: string;
  /** The number of files whose change went with it. */
  changed: number;
}

/** The commits on other branches and in stashes, which the copy's files do not show. */
async function commitsAside(work: Work): Promise<number> {
  const refs = work.refs();
  const inView = await work.commitsTo(present([refs.get('HEAD')]));
  return (await work.commitsTo([...refs.values()])).length - inView.length;
}

/** It needs no survey, so a copy can go after its original has. */
export async function discard(caller: Caller, options: DiscardOptions): Promise<DiscardResult> {
  const { system } = caller;
  if (options.copy === undefined) throw new ArgumentError('Name the copy to discard. `discover status` lists them.');
  const workspace = { folder: realPathOf(system.files, absoluteFor(caller, options.workspace ?? 'workspace')) };
  const copy = findCopy(system, workspace, options.copy);
  const { name, path } = copy;
  const changed = changedFiles(system, copy).map((change) => change.place);
  if (changed.length > 0 && !options.yes)
    throw new UserError(
      (option) =>
        `Nothing was removed: ${name} has changes that were not applied, in ${counted(changed.length, 'file')} (${shortList(changed, 5)}). See them with \`${commandFor('diff', name, options)}\`, or pass ${option('yes')} to lose them.`,
    );
  if (!options.yes && (await Work.read(system, path, caller.signal, commitsAside).catch(unlessGitFailed(0))) > 0)
    throw new UserError(
      (option) =>
        `Nothing was removed: ${name} has commits on a branch that is not checked out, or in a stash. Look at them in ${path}, or pass ${option('yes')} to lose them.`,
    );
  caller.signal?.throwIfAborted();
  await removeCopy(system, copy);
  return { formatVersion: 1, name, path, changed: changed.length };
}

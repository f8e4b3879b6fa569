// Which copy a launch starts in.
import { join } from 'node:path';
import { dataFolder } from '../../system/data-folder.ts';
import { ArgumentError, errorCode } from '../../system/errors.ts';
import type { System } from '../../system/system.ts';
import { grouped } from '../../text/wording.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { type CopyChoice, copiesOf, findCopy, freeCopyName, requireCopyName, SHARED_COPY } from '../copy/register.ts';
import { digest } from '../digest.ts';
import type { LaunchOptions } from '../options.ts';

/** The prompt is one argument of the agent's command, and Windows allows a whole command 32,767 characters. */
const LONGEST_TASK = 20_000;

export function checkTask({ task, copy, inPlace, packet, pipeline }: LaunchOptions): void {
  if (task?.trim() === '') throw new ArgumentError((option) => `${option('task')} needs the words of the task.`);
  if (task !== undefined && task.length > LONGEST_TASK)
    throw new ArgumentError(
      `The task is longer than ${grouped(LONGEST_TASK)} characters. Put it in a file of the project, and name that.`,
    );
  if (task !== undefined && copy !== undefined) requireCopyName(copy);
  const clash = (first: string, second: string): ArgumentError =>
    new ArgumentError((option) => `${option(first)} and ${option(second)} do not go together. Leave one out.`);
  if (copy !== undefined && inPlace) throw clash('copy', 'inPlace');
  if (task !== undefined && packet !== undefined) throw clash('task', 'packet');
  if (task !== undefined && pipeline !== undefined) throw clash('task', 'pipeline');
}

/** Has the copy made. A new task holds its name meanwhile, so that two launches at once get two copies. */
export async function withChosenCopy<Made>(
  system: System,
  workspace: Workspace,
  { task, copy }: LaunchOptions,
  make: (choice: CopyChoice) => Promise<Made>,
): Promise<Made> {
  if (task === undefined) return make({ name: copy && findCopy(system, workspace, copy).name });
  if (copy !== undefined) return make({ name: copy, task });
  const { files } = system;
  const folder = join(dataFolder(system), 'names-held');
  files.makeFolder(folder);
  const tried = [{ name: SHARED_COPY }];
  for (;;) {
    const name = freeCopyName(task, tried, 'task');
    tried.push({ name });
    const hold = join(folder, digest([workspace.folder, name]).slice(0, 16));
    try {
      files.createQuickly(hold, '');
    } catch (error) {
      if (errorCode(error) === 'EEXIST') continue;
      throw error;
    }
    try {
      const taken = copiesOf(system, workspace).map((known) => known.name.toLowerCase());
      if (!taken.includes(name)) return await make({ name, task });
    } finally {
      files.remove(hold);
    }
  }
}

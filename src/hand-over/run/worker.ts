import { isAbsolute, join } from 'node:path';
import type { Caller } from '../../command/caller.ts';
import { absoluteFor } from '../../command/caller.ts';
import { isInside } from '../../file-index/guard.ts';
import { ArgumentError } from '../../system/errors.ts';
import { realPathOf } from '../../system/files.ts';
import { agentNamed } from '../launch/command.ts';
import type { RunOptions } from './options.ts';
import type { Worker } from './site.ts';

export const ANY_PROGRAM = 'exec';

/** `target` is hidden in the sandbox, so a program that lies there is started from the copy, its current folder. */
export function workerFor(caller: Caller, { agent = '', args = [] }: RunOptions, target: string): Worker {
  const { files, programs } = caller.system;
  if (agent !== ANY_PROGRAM) return { ...agentNamed(caller.system, agent), args };
  const [typed, ...rest] = args;
  if (!typed) throw new ArgumentError('Name the program to run, as in: discover run exec -- my-agent --flag');
  const isPath = typed.includes('/') || isAbsolute(typed);
  const path = realPathOf(files, absoluteFor(caller, typed));
  if (isPath ? !files.stat(path)?.isFile() : !programs.isInstalled(typed))
    throw new ArgumentError(`There is no program ${typed}${isPath ? '' : ' on PATH'}. Check its name, and try again.`);
  const located = isInside(path, target) ? `./${join('.', path.slice(target.length))}` : path;
  return {
    program: isPath ? located : typed,
    args: rest,
    launch: () => ({ args: rest, env: {}, files: {}, open: [] }),
    ownPaths: () => [],
  };
}

import { resolve } from 'node:path';
import { ArgumentError } from '../system/errors.ts';
import type { System } from '../system/system.ts';
import { findTarget } from '../target/target.ts';
import { expandHome } from '../text/paths.ts';

/** What a face lends to a command. */
export interface Caller {
  system: System;
  /** The folder that relative paths start from. */
  cwd: string;
  /** Takes what is worth telling, but is no part of the result. */
  notify(...notices: string[]): void;
  /** Takes a line about long work, which replaces the one before it. An empty line ends the showing. */
  showProgress?(line: string): void;
  signal?: AbortSignal;
  /** Why no repository or package may be fetched. */
  staysOffline?: string;
  /** Runs long synchronous work, during which no handler of ours could answer Ctrl-C. */
  interruptibly?<Result>(work: () => Result): Result;
}

export function absoluteFor({ system, cwd }: Caller, typed: string): string {
  return resolve(cwd, expandHome(system.home, typed));
}

export function projectFolder(caller: Caller, typed = '.'): string {
  const project = findTarget(caller.system.files, absoluteFor(caller, typed));
  if (project && !project.onlyFile) return project.path;
  throw new ArgumentError(
    (option) => `${option('project')} ${typed} is not a folder. Give the folder that holds your CLAUDE.md or .claude/.`,
  );
}

import { resolve } from 'node:path';
import { expandHome } from '../decisions/items.ts';
import { ArgumentError } from '../system/errors.ts';
import { findTarget } from '../target/target.ts';
import type { Context } from './context.ts';

export function typedToAbsolute({ system, cwd }: Context, typed: string): string {
  return resolve(cwd, expandHome(system.home, typed));
}

export function projectFolder(context: Context, typed = '.'): string {
  const project = findTarget(context.system.files, typedToAbsolute(context, typed));
  if (project && !project.onlyFile) return project.path;
  throw new ArgumentError(`--project ${typed} is not a folder. Give the folder that holds your CLAUDE.md or .claude/.`);
}

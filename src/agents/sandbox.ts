import { dirname, join } from 'node:path';
import type { System } from '../system/system.ts';
import type { Launch } from './launcher.ts';

/** Those of `flags` that the user passes on, as `--flag`, `--flag=value` or `-fvalue`. */
export function flagsPassedOn({ args }: Launch, flags: string[]): string[] {
  const own = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return flags.filter((flag) =>
    own.some((arg) => arg === flag || arg.startsWith(flag.length === 2 ? flag : `${flag}=`)),
  );
}

/** A sandbox closes paths, and git keeps what they held under other names. */
export function historyWarnings({ files }: System, { cwd, isInPlace, restrictions }: Launch): string[] {
  const closesFiles = restrictions.some(({ kind }) => kind === 'path' || kind === 'glob');
  const isClosed = restrictions.some(({ kind }) => kind === 'git-history');
  return isInPlace && closesFiles && isInRepository(files, cwd, isClosed)
    ? ['Off-limits files that were committed can be read from git history.']
    : [];
}

function isInRepository(files: System['files'], folder: string, skipsOwn: boolean): boolean {
  if (files.stat(join(folder, '.git'))) return !skipsOwn;
  return dirname(folder) !== folder && isInRepository(files, dirname(folder), false);
}

export function closesNetwork({ restrictions }: Launch): boolean {
  return restrictions.some(({ kind }) => kind === 'port' || kind === 'host');
}

/** A new work tree is a checkout of every committed file, at a path that no rule names. */
export function workTreeWarnings(launch: Launch, flags: string[]): string[] {
  if (!launch.isInPlace) return [];
  return flagsPassedOn(launch, flags).map(
    (flag) => `Your ${flag} checks off-limits files out where no rule closes them.`,
  );
}

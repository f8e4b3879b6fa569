import { TestRunner } from 'vitest';

const LACKING_ON_WINDOWS = {
  shell: 'Windows cannot run a POSIX shell script',
  links: 'Windows lets only some accounts make symbolic links',
  pipes: 'Windows has no named pipes in its file system',
  'odd names': 'Windows forbids these characters in file names',
  pty: "Windows' pseudo-console rewrites escape sequences and passes no signals",
};

/** Skips the rest of the running test, with the reason, on a system that lacks the feature. */
export function needs(feature: keyof typeof LACKING_ON_WINDOWS): void {
  if (process.platform === 'win32') TestRunner.getCurrentTest()?.context.skip(LACKING_ON_WINDOWS[feature]);
}

/** A native path as the inventory spells it. */
export function slashed(path: string): string {
  return process.platform === 'win32' ? path.replaceAll('\\', '/') : path;
}

/** A native path as a deny rule spells it: `//home/x`, or `//c/x` on Windows. */
export function inRule(path: string): string {
  return `/${slashed(path).replace(/^[A-Z]:/i, (drive) => `/${drive[0].toLowerCase()}`)}`;
}

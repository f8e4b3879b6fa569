import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { basename } from 'node:path';
import type { Environment } from './programs.ts';

interface Started {
  child: Pick<ChildProcessWithoutNullStreams, 'pid' | 'stdin' | 'stdout' | 'stderr'>;
  /** Never rejects. */
  succeeded: Promise<boolean>;
}

type Start = (args: string[], options: { cwd: string; env: Environment; detached: boolean }) => Started;

// Every survey runs these, and loading execa for them makes a small one 19% slower (216 against 181 ms, medians of 15).
// A Windows script of the same name needs execa to start.
const SKIPS_EXECA = /^(git|docker|podman)(\.exe)?$/;

/** Loads what starts the program at this path. */
export async function starterOf(program: string): Promise<Start> {
  if (SKIPS_EXECA.test(basename(program))) {
    const { spawn } = await import('node:child_process');
    return (args, options) => {
      const child = spawn(program, args, { ...options, windowsHide: true });
      const ended = new Promise((resolve) => child.on('error', resolve).on('close', resolve));
      return { child, succeeded: ended.then((status) => status === 0) };
    };
  }
  const { execa } = await import('execa');
  return (args, options) => {
    const child = execa(program, args, { ...options, extendEnv: false, reject: false, buffer: false });
    return { child, succeeded: child.then(({ failed }) => !failed) };
  };
}

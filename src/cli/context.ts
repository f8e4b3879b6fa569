import type { System } from '../system/system.ts';
import { printable } from '../text/printable.ts';

export const EXIT = { done: 0, failed: 1, badArguments: 2, interrupted: 130, terminated: 143 } as const;

/** What a command may use. A test supplies its own. */
export interface Context {
  system: System;
  /** The folder in which the user typed the command. */
  cwd: string;
  stdout(text: string): void;
  stderr(text: string): void;
  /** Runs long synchronous work, during which no handler of ours could answer Ctrl-C. */
  interruptibly?<Result>(work: () => Result): Result;
  /** Set only when both input and output are a terminal. */
  terminal?: { stdin: NodeJS.ReadStream; stdout: NodeJS.WriteStream };
}

/** Lines that are safe to print, whatever names they hold. */
export function asLines(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join('');
}

export function notify({ stderr }: Context, ...notices: string[]): void {
  stderr(asLines(notices.map((notice) => `discover: ${notice}`)));
}

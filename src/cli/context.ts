import type { Caller } from '../command/caller.ts';
import { printable } from '../text/printable.ts';

export const EXIT = { done: 0, failed: 1, badArguments: 2, interrupted: 130, terminated: 143 } as const;

export interface Terminal {
  stdin: NodeJS.ReadStream;
  stdout: NodeJS.WriteStream;
}

/** What a command may use. A test supplies its own. */
export interface Surroundings extends Omit<Caller, 'notify'> {
  stdout(text: string): void;
  stderr(text: string): void;
  /** Set only when both input and output are a terminal. */
  terminal?: Terminal;
}

export type Context = Surroundings & Caller;

/** Lines that are safe to print, whatever names they hold. */
export function asLines(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line)}\n`).join('');
}

export function contextIn(surroundings: Surroundings): Context {
  return {
    ...surroundings,
    notify: (...notices) => surroundings.stderr(asLines(notices.map((notice) => `discover: ${notice}`))),
  };
}

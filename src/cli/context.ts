import type { Caller } from '../command/caller.ts';
import { asJson } from '../text/json.ts';
import { printable } from '../text/printable.ts';
import { redact, redactAll } from '../text/secrets/redact.ts';
import { grouped } from '../text/wording.ts';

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
  return redact(lines.map((line) => `${printable(line)}\n`).join(''));
}

/** Nothing for an empty list. `hint` follows the count of the lines that were left out. */
export function titledList(title: string, lines: string[], most: number, hint = ''): string[] {
  const more = lines.length > most ? [`and ${grouped(lines.length - most)} more${hint}`] : [];
  return lines.length > 0 ? [title, ...[...lines.slice(0, most), ...more].map((line) => `  ${line}`)] : [];
}

/** Prints a command's result, which is lines for a person or JSON for a program, and returns its exit status. */
export function finish({ stdout }: Context, result: string[] | object, status: number = EXIT.done): number {
  stdout(Array.isArray(result) ? asLines(result) : asJson(redactAll(result, 'path')));
  return status;
}

export function contextIn(surroundings: Surroundings): Context {
  return {
    ...surroundings,
    notify: (...notices) => surroundings.stderr(asLines(notices.map((notice) => `discover: ${notice}`))),
  };
}

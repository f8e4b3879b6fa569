import type { System } from '../system/system.ts';
import type { Restriction } from './restriction.ts';

/** What an agent is to be started on. Paths are absolute. */
export interface Launch {
  /** The allowed copy, or the target itself. */
  cwd: string;
  isInPlace: boolean;
  /** Our sandbox is around it, so its own rules need to cover only addresses. */
  isSandboxed: boolean;
  restrictions: Restriction[];
  /** The folder for its findings, which it must be able to write to. */
  findings: string;
  /** Other folders outside `cwd` that it must be able to read. */
  readable: string[];
  /** Files in the folders that it writes to, which it must not change. Only Claude Code is given any. */
  readOnly?: string[];
  /** Where the files of its rules go. The agent is to have no way to write there. */
  rulesFolder: string;
  /** Undefined when the user's arguments take its place. */
  prompt: string | undefined;
  /** It works alone, takes its prompt on standard input, and prints events. Leave `prompt` undefined. */
  isHeadless?: boolean;
  args: string[];
}

export interface StartInstructions {
  /** What follows the program's name. */
  args: string[];
  /** Only what is added to the user's own. */
  env: Record<string, string>;
  /** By name within `rulesFolder`. */
  files: Record<string, string>;
  /** What is not stopped, for this agent on this machine: a short sentence each. */
  open: string[];
}

/** Words a launch in one agent's own rules. It writes nothing and starts nothing. */
export type Launcher = (system: System, launch: Launch) => StartInstructions;

import * as z from 'zod/mini';
import type { OptionChecks } from '../command/options.ts';
import { LEAST_BUDGET } from '../decisions/decisions.ts';
import { WORKSPACE_CHECKS, type WorkspaceOptions } from '../session/options.ts';

export interface CopyOptions extends WorkspaceOptions {
  /** Where the copy goes. By default, in your data folder. */
  folder?: string;
  /** The name of the copy. Without one it is the shared copy. */
  copy?: string;
  /** Take the time to give the copy every commit of a long history. */
  fullHistory?: boolean;
}

export interface PacketsOptions extends WorkspaceOptions {
  /** The most tokens in a packet: 100,000 by default. It is remembered. */
  budget?: number;
}

export interface DiscardOptions extends WorkspaceOptions {
  /** The name of the copy. */
  copy?: string;
  /** Remove it even with changes that were not applied. */
  yes?: boolean;
}

export interface LaunchOptions extends WorkspaceOptions {
  /** What the agent is to do, in a copy of its own. */
  task?: string;
  /** The name for the task's copy. Without a task, the copy to go back to. */
  copy?: string;
  /** The id of the one packet to start it on. */
  packet?: string;
  /** `claude`, `codex`, `gemini` or `opencode`. */
  agent?: string;
  /** For the agent. Without a task, they take the place of the opening prompt. */
  args?: string[];
  /** Start it in the target itself, not in the allowed copy. */
  inPlace?: boolean;
  /** Start it without the sandbox. `open` says what that leaves open. */
  noSandbox?: boolean;
  /** `greenfield`: start that plugin's analysis on our plan. For Claude Code only. */
  pipeline?: string;
  /** Take the time to give the copy every commit of a long history. */
  fullHistory?: boolean;
}

const [text, flag] = [z.string(), z.boolean()];

export const COPY_CHECKS: OptionChecks<CopyOptions> = {
  ...WORKSPACE_CHECKS,
  folder: text,
  copy: text,
  fullHistory: flag,
};

export const PACKETS_CHECKS: OptionChecks<PacketsOptions> = {
  ...WORKSPACE_CHECKS,
  budget: z.int().check(z.gte(LEAST_BUDGET)),
};

export const DISCARD_CHECKS: OptionChecks<DiscardOptions> = { ...WORKSPACE_CHECKS, copy: text, yes: flag };

export const LAUNCH_CHECKS: OptionChecks<LaunchOptions> = {
  task: text,
  copy: text,
  packet: text,
  ...WORKSPACE_CHECKS,
  agent: text,
  args: z.array(text),
  inPlace: flag,
  noSandbox: flag,
  pipeline: text,
  fullHistory: flag,
};

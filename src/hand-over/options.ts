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

export interface LaunchOptions extends WorkspaceOptions {
  /** The id of the one packet to start it on. */
  packet?: string;
  /** `claude`, `codex`, `gemini` or `opencode`. */
  agent?: string;
  /** For the agent. They take the place of the opening prompt. */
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

export const LAUNCH_CHECKS: OptionChecks<LaunchOptions> = {
  packet: text,
  ...WORKSPACE_CHECKS,
  agent: text,
  args: z.array(text),
  inPlace: flag,
  noSandbox: flag,
  pipeline: text,
  fullHistory: flag,
};

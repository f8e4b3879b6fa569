import * as z from 'zod/mini';
import type { OptionChecks } from '../../command/options.ts';
import { WORKSPACE_CHECKS, type WorkspaceOptions } from '../../session/options.ts';

export const DEFAULT_JOBS = 3;
export const DEFAULT_TIMEOUT = 1800;
/** A timer holds no more. */
export const LONGEST_TIMEOUT = 2_000_000;

export interface RunOptions extends WorkspaceOptions {
  /** `claude`, `codex`, `gemini`, `opencode`, or `exec` for the program in `args`. */
  agent?: string;
  /** For the agent. With `exec`, the program and its arguments. */
  args?: string[];
  /** How many agents work at once: 3 by default. */
  jobs?: number;
  /** Only these ids. */
  packet?: string[];
  /** Only these priorities, `P0` to `P3`. */
  priority?: string[];
  /** Only these components, by name or path. */
  component?: string[];
  /** Only the packets that fit in this many tokens. None is started once the agents have reported as many. */
  maxTokens?: number;
  /** Only packets with files that were touched since the branch left this ref, committed or not. */
  since?: string;
  /** The seconds that one packet may take: 1,800 by default. */
  timeout?: number;
  noSandbox?: boolean;
  /** Without it, nothing is started. */
  yes?: boolean;
}

const [words, count] = [z.array(z.string()), z.int().check(z.gte(1))];

export const RUN_CHECKS: OptionChecks<RunOptions> = {
  ...WORKSPACE_CHECKS,
  agent: z.string(),
  args: words,
  jobs: count,
  packet: words,
  priority: words,
  component: words,
  maxTokens: count,
  since: z.string(),
  timeout: z.number().check(z.gt(0), z.lte(LONGEST_TIMEOUT)),
  noSandbox: z.boolean(),
  yes: z.boolean(),
};

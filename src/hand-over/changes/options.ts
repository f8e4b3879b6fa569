import * as z from 'zod/mini';
import type { OptionChecks } from '../../command/options.ts';
import { WORKSPACE_CHECKS, type WorkspaceOptions } from '../../session/options.ts';

export interface DiffOptions extends WorkspaceOptions {
  /** The copy's name, as `status` lists it. It may be left out when there is only one. */
  copy?: string;
}

export interface ApplyOptions extends DiffOptions {
  /** Write the changes. Without it, the result says what would be written. */
  yes?: boolean;
  /** Put them on a new branch of this name, and leave the files alone. */
  branch?: string;
  /** Take back the last apply. */
  undo?: boolean;
}

export const DIFF_CHECKS: OptionChecks<DiffOptions> = { ...WORKSPACE_CHECKS, copy: z.string() };

export const APPLY_CHECKS: OptionChecks<ApplyOptions> = {
  ...DIFF_CHECKS,
  yes: z.boolean(),
  branch: z.string(),
  undo: z.boolean(),
};

// The library: each command as a function that resolves to what its `--json` prints.

import { resolve } from 'node:path';
import * as z from 'zod/mini';
import type { Caller } from './command/caller.ts';
import { checkedOptions, type OptionChecks } from './command/options.ts';
import * as applying from './hand-over/changes/apply.ts';
import * as comparing from './hand-over/changes/changes.ts';
import { APPLY_CHECKS, DIFF_CHECKS } from './hand-over/changes/options.ts';
import * as copying from './hand-over/copy/command.ts';
import * as deriving from './hand-over/derived.ts';
import * as discarding from './hand-over/discard.ts';
import * as launching from './hand-over/launch/command.ts';
import { COPY_CHECKS, DISCARD_CHECKS, LAUNCH_CHECKS, PACKETS_CHECKS } from './hand-over/options.ts';
import * as packing from './hand-over/packets/command.ts';
import * as running from './hand-over/run/command.ts';
import { RUN_CHECKS } from './hand-over/run/options.ts';
import * as looking from './hand-over/status.ts';
import * as writing from './hand-over/write.ts';
import { SURVEY_CHECKS, WORKSPACE_CHECKS } from './session/options.ts';
import * as surveying from './session/survey.ts';
import { realSystem } from './system/system.ts';
import { redact, redactAll } from './text/secrets/redact.ts';
import * as listing from './tooling/catalog/command.ts';
import { SCOUT_CHECKS, SYNC_CHECKS, TOOLS_CHECKS, USAGE_CHECKS } from './tooling/options.ts';
import * as scouting from './tooling/scout/command.ts';
import * as syncing from './tooling/sync/command.ts';
import * as analysing from './tooling/usage/command.ts';

export type { ApplyOptions, DiffOptions } from './hand-over/changes/options.ts';
export type { ApplyResult, DiffResult } from './hand-over/changes/results.ts';
export type { CopyResult } from './hand-over/copy/command.ts';
export type { DerivedResult } from './hand-over/derived.ts';
export type { DiscardResult } from './hand-over/discard.ts';
export type { LaunchResult } from './hand-over/launch/command.ts';
export type { CopyOptions, DiscardOptions, LaunchOptions, PacketsOptions } from './hand-over/options.ts';
export type { PacketsResult } from './hand-over/packets/command.ts';
export type { RunOptions } from './hand-over/run/options.ts';
export type { RunResult } from './hand-over/run/progress.ts';
export type { StatusResult } from './hand-over/status.ts';
export type { Inventory } from './inventory/inventory.ts';
export type { SurveyOptions, WorkspaceOptions } from './session/options.ts';
export type { CheckResult, GapsResult } from './session/survey.ts';
export { ArgumentError, UserError } from './system/errors.ts';
export type { ToolsResult } from './tooling/catalog/command.ts';
export type { ToolingFinding } from './tooling/catalog/finding.ts';
export type { ScoutOptions, SyncOptions, ToolsOptions, UsageOptions } from './tooling/options.ts';
export type { ScoutResult } from './tooling/scout/command.ts';
export type { SyncResult } from './tooling/sync/command.ts';
export type { UsageResult } from './tooling/usage/command.ts';

/** What every function takes, beside its own options. */
export interface CallOptions {
  /** The folder that relative paths start from. The process's own by default. */
  cwd?: string;
  /** Once it aborts, the call writes nothing more and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Gets each warning that the command would print. */
  onNotice?(notice: string): void;
}

const CALL_CHECKS = {
  cwd: z.string(),
  signal: z.instanceof(AbortSignal),
  onNotice: z.custom((value) => typeof value === 'function'),
};

function asFunction<Options, Result>(
  command: (caller: Caller, options: Options) => Promise<Result>,
  optionChecks: OptionChecks<Options>,
): (options?: Options & CallOptions) => Promise<Result> {
  return async (given) => {
    const options = checkedOptions<Options & CallOptions>({ ...optionChecks, ...CALL_CHECKS }, given);
    const { cwd = '.', signal, onNotice } = options;
    signal?.throwIfAborted();
    const notify = (...notices: string[]): void => {
      for (const notice of notices) onNotice?.(redact(notice));
    };
    const result = await command({ system: realSystem(), cwd: resolve(cwd), signal, notify }, options);
    // As the command prints it: no field is undefined, and nothing is shared with a later call.
    return JSON.parse(JSON.stringify(redactAll(result, 'path')));
  };
}

/** Resolves to the inventory. It writes only when it is given a workspace. */
export const survey = asFunction(writing.survey, SURVEY_CHECKS);
/** Resolves to the inventory, with what changed since the saved one. */
export const check = asFunction(surveying.check, SURVEY_CHECKS);
export const gaps = asFunction(surveying.gaps, SURVEY_CHECKS);
export const tools = asFunction(listing.tools, TOOLS_CHECKS);
export const sync = asFunction(syncing.sync, SYNC_CHECKS);
export const usage = asFunction(analysing.usage, USAGE_CHECKS);
export const scout = asFunction(scouting.scout, SCOUT_CHECKS);
export const makePackets = asFunction(packing.packets, PACKETS_CHECKS);
export const makeDerived = asFunction(deriving.derived, WORKSPACE_CHECKS);
export const makeCopy = asFunction(copying.copy, COPY_CHECKS);
export const diff = asFunction(comparing.diff, DIFF_CHECKS);
/** It writes only with `yes` or `undo`. A conflict is a result, and no error. */
export const apply = asFunction(applying.apply, APPLY_CHECKS);
/** It starts agents only with `yes`. A packet that fails is a result, and no error. */
export const run = asFunction(running.run, RUN_CHECKS);
export const status = asFunction(looking.status, WORKSPACE_CHECKS);
export const discard = asFunction(discarding.discard, DISCARD_CHECKS);
/** Prepares a launch and resolves to its command, as `--print` does. It starts nothing. */
export const launch = asFunction(launching.launch, LAUNCH_CHECKS);

// The library: each command as a function that resolves to what its `--json` prints.

import { resolve } from 'node:path';
import type { Caller } from './session/caller.ts';
import * as copying from './session/copy.ts';
import * as deriving from './session/derived.ts';
import * as launching from './session/launch.ts';
import * as checks from './session/option-checks.ts';
import * as packing from './session/packets.ts';
import * as scouting from './session/scout.ts';
import * as surveying from './session/survey.ts';
import * as syncing from './session/sync.ts';
import * as listing from './session/tools.ts';
import * as analysing from './session/usage.ts';
import { realSystem } from './system/system.ts';

export type { Inventory } from './inventory/inventory.ts';
export type { CopyResult } from './session/copy.ts';
export type { DerivedResult } from './session/derived.ts';
export type { LaunchResult } from './session/launch.ts';
export type {
  CopyOptions,
  LaunchOptions,
  PacketsOptions,
  ScoutOptions,
  SurveyOptions,
  SyncOptions,
  ToolsOptions,
  UsageOptions,
  WorkspaceOptions,
} from './session/options.ts';
export type { PacketsResult } from './session/packets.ts';
export type { ScoutResult } from './session/scout.ts';
export type { CheckResult, GapsResult } from './session/survey.ts';
export type { SyncResult } from './session/sync.ts';
export type { ToolsResult } from './session/tools.ts';
export type { UsageResult } from './session/usage.ts';
export { ArgumentError, UserError } from './system/errors.ts';

/** What every function takes, beside its own options. */
export interface CallOptions {
  /** The folder that relative paths start from. The process's own by default. */
  cwd?: string;
  /** Once it aborts, the call writes nothing more and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Gets each warning that the command would print. */
  onNotice?(notice: string): void;
}

function asFunction<Options, Result>(
  command: (caller: Caller, options: Options) => Promise<Result>,
  optionChecks: checks.OptionChecks<Options>,
): (options?: Options & CallOptions) => Promise<Result> {
  return async (given) => {
    const options = checks.checkedOptions<Options & CallOptions>({ ...optionChecks, ...checks.CALL_CHECKS }, given);
    const { cwd = '.', signal, onNotice } = options;
    signal?.throwIfAborted();
    const notify = (...notices: string[]): void => {
      for (const notice of notices) onNotice?.(notice);
    };
    const result = await command({ system: realSystem(), cwd: resolve(cwd), signal, notify }, options);
    // As the command prints it: no field is undefined, and nothing is shared with a later call.
    return JSON.parse(JSON.stringify(result));
  };
}

/** Resolves to the inventory. It writes only when it is given a workspace. */
export const survey = asFunction(surveying.survey, checks.SURVEY_CHECKS);
/** Resolves to the inventory, with what changed since the saved one. */
export const check = asFunction(surveying.check, checks.SURVEY_CHECKS);
export const gaps = asFunction(surveying.gaps, checks.SURVEY_CHECKS);
export const tools = asFunction(listing.tools, checks.TOOLS_CHECKS);
export const sync = asFunction(syncing.sync, checks.SYNC_CHECKS);
export const usage = asFunction(analysing.usage, checks.USAGE_CHECKS);
export const scout = asFunction(scouting.scout, checks.SCOUT_CHECKS);
export const makePackets = asFunction(packing.packets, checks.PACKETS_CHECKS);
export const makeDerived = asFunction(deriving.derived, checks.WORKSPACE_CHECKS);
export const makeCopy = asFunction(copying.copy, checks.COPY_CHECKS);
/** Prepares a launch and resolves to its command, as `--print` does. It starts nothing. */
export const launch = asFunction(launching.launch, checks.LAUNCH_CHECKS);

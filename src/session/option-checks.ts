// A program's options have met no argument parser. Strict, because a misspelt one would silently drop an exclusion.

import * as z from 'zod/mini';
import { LEAST_BUDGET, SOURCE_TYPES } from '../decisions/decisions.ts';
import { ArgumentError, causeOf } from '../system/errors.ts';
import { validated } from '../text/validate.ts';
import { ARTIFACT_KINDS } from '../tooling/catalog/artifact.ts';
import type {
  CopyOptions,
  LaunchOptions,
  PacketsOptions,
  ScoutOptions,
  SurveyOptions,
  SyncOptions,
  ToolsOptions,
  UsageOptions,
  WorkspaceOptions,
} from './options.ts';

export type OptionChecks<Options> = { [Name in keyof Required<Options>]: z.ZodMiniType<Options[Name]> };

const [text, flag] = [z.string(), z.boolean()];
const item = { item: text, reason: z.optional(text) };

export const SURVEY_CHECKS: OptionChecks<SurveyOptions> = {
  project: text,
  target: text,
  workspace: text,
  offLimits: z.array(z.strictObject({ ...item, kind: z.optional(z.literal('type')) })),
  exclude: z.array(z.enum(SOURCE_TYPES)),
  allow: z.array(text),
  add: z.array(z.strictObject(item)),
  note: z.array(text),
  name: text,
  web: flag,
  services: flag,
  ports: z.array(z.int().check(z.gte(1), z.lte(65_535))),
  history: flag,
  dispatch: text,
  rules: text,
};

export const TOOLS_CHECKS: OptionChecks<ToolsOptions> = {
  workspace: text,
  project: text,
  kind: z.array(z.enum(ARTIFACT_KINDS)),
  category: z.enum(['A', 'B', 'F', 'both']),
  user: flag,
};

export const SYNC_CHECKS: OptionChecks<SyncOptions> = { project: text, workspace: text, yes: flag, undo: flag };

export const USAGE_CHECKS: OptionChecks<UsageOptions> = {
  workspace: text,
  project: text,
  maxSessions: z.int().check(z.gte(1)),
  allProjects: flag,
  catalog: z.array(text),
};

export const SCOUT_CHECKS: OptionChecks<ScoutOptions> = {
  workspace: text,
  project: text,
  catalog: z.array(text),
  task: text,
  pick: text,
  list: flag,
  audit: text,
  verify: flag,
  logProcedure: text,
  verdict: text,
};

export const WORKSPACE_CHECKS: OptionChecks<WorkspaceOptions> = { project: text, workspace: text };

export const COPY_CHECKS: OptionChecks<CopyOptions> = { project: text, workspace: text, folder: text };

export const PACKETS_CHECKS: OptionChecks<PacketsOptions> = {
  project: text,
  workspace: text,
  budget: z.int().check(z.gte(LEAST_BUDGET)),
};

export const LAUNCH_CHECKS: OptionChecks<LaunchOptions> = {
  packet: text,
  project: text,
  workspace: text,
  agent: text,
  args: z.array(text),
  inPlace: flag,
  pipeline: text,
};

export const CALL_CHECKS = {
  cwd: text,
  signal: z.instanceof(AbortSignal),
  onNotice: z.custom((value) => typeof value === 'function'),
};

export function checkedOptions<Options>(checks: Record<string, z.ZodMiniType>, options: unknown = {}): Options {
  try {
    return validated(z.object({ options: z.partial(z.strictObject(checks)) }), { options }).options as Options;
  } catch (error) {
    throw new ArgumentError(`${causeOf(error)}. The options are: ${Object.keys(checks).join(', ')}.`);
  }
}

import * as z from 'zod/mini';
import type { OptionChecks, ProjectOptions } from '../command/options.ts';
import { ARTIFACT_KINDS, type ArtifactKind, type Category } from './catalog/artifact.ts';

export interface ToolingOptions extends ProjectOptions {
  /** The workspace whose exclusions hold. The project's `workspace` by default. */
  workspace?: string;
}

export interface ToolsOptions extends ToolingOptions {
  kind?: ArtifactKind[];
  category?: Category | 'both';
  /** False leaves out your own folder, installed plugins and memory. */
  user?: boolean;
}

export interface SyncOptions extends ToolingOptions {
  /** Mend CLAUDE.md. Without it, nothing is written. */
  yes?: boolean;
  /** Take back the last change. */
  undo?: boolean;
}

export interface UsageOptions extends ToolingOptions {
  maxSessions?: number;
  allProjects?: boolean;
  /** More marketplaces, folders of skills, JSON lists or git URLs to search. */
  catalog?: string[];
}

/** Give one of `task`, `list`, `audit`, `verify` and `logProcedure`. */
export interface ScoutOptions extends ToolingOptions, Pick<UsageOptions, 'catalog'> {
  task?: string;
  /** Whose skills are judged: `claude` (the default), `codex`, `cursor`, `gemini`, `copilot` or `opencode`. */
  agent?: string;
  /** The id that you choose for the task. */
  pick?: string;
  /** What is installed, and what the catalogs hold. */
  list?: boolean;
  /** A file with a task on each line. */
  audit?: string;
  verify?: boolean;
  logProcedure?: string;
  /** For `logProcedure`. */
  verdict?: string;
}

const [text, flag] = [z.string(), z.boolean()];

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
  agent: text,
  pick: text,
  list: flag,
  audit: text,
  verify: flag,
  logProcedure: text,
  verdict: text,
};

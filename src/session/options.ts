import * as z from 'zod/mini';
import type { OptionChecks, ProjectOptions } from '../command/options.ts';
import { SOURCE_TYPES, type SourceType } from '../decisions/decisions.ts';

export interface ItemWithReason {
  item: string;
  reason?: string;
}

export interface SurveyOptions extends ProjectOptions {
  /** A folder, one file, an archive, a git URL with an optional `#ref`, `npm:NAME` or `pypi:NAME`. The current folder by default. */
  target?: string;
  /** Where the decisions and the inventory are kept. */
  workspace?: string;
  /** Paths, globs, URLs, hosts and ports, such as `port:5432`. With `kind: 'type'`, the item is a whole source type. */
  offLimits?: (ItemWithReason & { kind?: 'type' })[];
  /** Whole source types, where no reason is given. */
  exclude?: SourceType[];
  /** Saved exclusions to lift, source types too. `offLimits` and `exclude` apply afterwards. */
  allow?: string[];
  /** Exclusions that no longer match because their files are gone. They are kept, and no longer stop a hand-over. */
  gone?: string[];
  /** Other folders, repositories, archives and packages to scan, and URLs for agents. */
  add?: ItemWithReason[];
  /** Lines for the inventory's readers. They are remembered. */
  note?: string[];
  /** Saved notes to remove, each by its text. `note` applies afterwards. */
  removeNote?: string[];
  /** The product's name. An empty one goes back to the detected name. */
  name?: string;
  /** Look the product up in public services. Off by default. */
  web?: boolean;
  /** Look at ports, processes and containers. On by default. */
  services?: boolean;
  /** Ports that may be contacted although the target does not own them. */
  ports?: number[];
  /** Add suggestions from Claude Code's usage history to the gaps. */
  history?: boolean;
  /** A file with your own roles, skills and priorities. It is remembered, until an empty one is given. */
  dispatch?: string;
  /** A file with your own tools. It is remembered in the same way. */
  rules?: string;
}

/** For the commands that find their target through a workspace. */
export interface WorkspaceOptions extends ProjectOptions {
  /** It must hold an inventory. `./workspace` by default. */
  workspace?: string;
}

const [text, flag] = [z.string(), z.boolean()];
const item = { item: text, reason: z.optional(text) };

export const SURVEY_CHECKS: OptionChecks<SurveyOptions> = {
  project: text,
  target: text,
  workspace: text,
  offLimits: z.array(z.strictObject({ ...item, kind: z.optional(z.literal('type')) })),
  exclude: z.array(z.enum(SOURCE_TYPES)),
  allow: z.array(text),
  gone: z.array(text),
  add: z.array(z.strictObject(item)),
  note: z.array(text),
  removeNote: z.array(text),
  name: text,
  web: flag,
  services: flag,
  ports: z.array(z.int().check(z.gte(1), z.lte(65_535))),
  history: flag,
  dispatch: text,
  rules: text,
};

export const WORKSPACE_CHECKS: OptionChecks<WorkspaceOptions> = { project: text, workspace: text };

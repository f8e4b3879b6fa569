// What each command takes. A flag of the command line is the option of the same name.

import type { SourceType } from '../decisions/decisions.ts';
import type { ArtifactKind, Category } from '../tooling/catalog/artifact.ts';

export interface ProjectOptions {
  /** The folder whose agent tooling is meant. The current one by default. */
  project?: string;
}

export interface ToolingOptions extends ProjectOptions {
  /** The workspace whose exclusions hold. The project's `workspace` by default. */
  workspace?: string;
}

export interface Item {
  item: string;
  reason?: string;
}

export interface SurveyOptions extends ProjectOptions {
  /** A folder, one file, an archive, a git URL with an optional `#ref`, `npm:NAME` or `pypi:NAME`. The current folder by default. */
  target?: string;
  /** Where the decisions and the inventory are kept. */
  workspace?: string;
  /** Paths, globs, URLs, hosts and ports, such as `port:5432`. With `kind: 'type'`, the item is a whole source type. */
  offLimits?: (Item & { kind?: 'type' })[];
  /** Whole source types, where no reason is given. */
  exclude?: SourceType[];
  /** Saved exclusions to lift, source types too. `offLimits` and `exclude` apply afterwards. */
  allow?: string[];
  /** Other folders, repositories, archives and packages to scan, and URLs for agents. */
  add?: Item[];
  /** Lines for the inventory's readers. They are remembered. */
  note?: string[];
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

/** For the commands that find their target through a workspace. */
export interface WorkspaceOptions extends ProjectOptions {
  /** It must hold an inventory. `./workspace` by default. */
  workspace?: string;
}

export interface CopyOptions extends WorkspaceOptions {
  /** Where the copy goes. By default, in your cache folder. */
  folder?: string;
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
  /** `greenfield`: start that plugin's analysis on our plan. For Claude Code only. */
  pipeline?: string;
}

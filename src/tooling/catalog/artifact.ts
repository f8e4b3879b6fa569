import type { AgentId } from '../../agents/agents.ts';
import type { ArtifactKind } from '../../agents/artifact-kinds.ts';

export { ARTIFACT_KINDS, type ArtifactKind } from '../../agents/artifact-kinds.ts';

/** A plugin's files, a project's configuration, or memory. */
export type Category = 'A' | 'B' | 'F';

export const UNIVERSAL = 'universal';
export const PROJECT_SPECIFIC = 'project-specific';

/** One piece of agent tooling, as `discover tools --json` prints it. It holds no command line, variable or header. */
export interface Artifact {
  kind: ArtifactKind;
  /** With no slash and no plugin prefix. */
  name: string;
  /** Whole. Empty when there is none. */
  description: string;
  scope: 'project' | 'user' | 'plugin';
  /** Relative to the project when it is the project's, else absolute. Forward slashes. */
  path: string;
  category: Category;
  /** The first one that matched. */
  pattern: string;
  lines: number;
  /** `UNIVERSAL`, `PROJECT_SPECIFIC`, a shared prefix such as `django`, or a name that the user configured. */
  group: string;
  inlineHooks: boolean;
  /** Another of the same name wins. */
  shadowed: boolean;
  /** Each says what is wrong and how to mend it. */
  warnings: string[];
  /** The name of the agent whose file it is. */
  tool: string;
  /** False when a setting or its plugin switches it off, or it is too broken to load. */
  enabled: boolean;
  /** An estimate of what it costs at every start of Claude Code in this project. */
  tokens: number;
  keywords: string[];
  plugin?: string;
  autoLoadProject?: string;
  model?: string;
  color?: string;
  /** Of a hook. */
  event?: string;
  matcher?: string;
}

/** An artifact with what the analyses need to know of it. `inner` is never printed. */
export interface CatalogEntry extends Artifact {
  inner: {
    agent: AgentId;
    /** Absolute, as found: links are not resolved. */
    file: string;
    /** It lies where Claude Code loads it from in this project, unlike the source of a plugin that is developed here. */
    isInstalled: boolean;
    /** It cannot work, whatever the settings say. */
    isBroken: boolean;
    /** How many folders above the project its `.claude` lies. */
    levelsUp?: number;
    /** Every name under which it can be called: its own, its folder's, and each with its plugin's prefix. */
    callNames: string[];
    /** `name@marketplace`, for an installed plugin's artifacts. */
    pluginId?: string;
    /** The frontmatter's `when_to_use`. */
    whenToUse?: string;
    /** Its description is not in its frontmatter, but taken from its first paragraph or missing. */
    lacksDescription?: boolean;
    /** Only the user can call it: `disable-model-invocation`. */
    isManualOnly?: boolean;
    /** Skills that an agent loads without a call. */
    preloads?: string[];
    /** A hook's command, prompt or URL, or a server's command line or URL. It may hold a secret. */
    runs?: string;
    /** The scripts that a hook names, as absolute paths. */
    scripts?: string[];
    /** The warning for each script that it needs and lacks, by the script's absolute path. */
    missingScripts?: ReadonlyMap<string, string>;
    /** A skill for which its agent finds no description, and which it would have to pick by one. */
    isUndescribed?: boolean;
    /** Where a faulty hook or server is declared. */
    line?: number;
    /** Where an MCP server is declared, in the words of `claude mcp`. */
    mcpScope?: 'local' | 'project' | 'user';
  };
}

export interface Catalog {
  project: string;
  entries: CatalogEntry[];
  /** What could not be read. */
  unknown: { subject: string; reason: string }[];
  /** Those of them that are, or lead to, something that may not be read: the reasons, by absolute path. */
  refused: ReadonlyMap<string, string>;
  /** The absolute paths that were passed over as off-limits. They are never shown. */
  hidden: string[];
  /** The absolute paths of tooling that git tracks but has not checked out. */
  notCheckedOut: string[];
  /** The boundary that it was read within. */
  isOffLimits?(absolutePath: string): boolean;
  /**
   * Which of these files git keeps from teammates. Paths are relative to the project. When git gives no answer, the
   * ignore rules alone decide, and that is not certain.
   */
  ignoredAmong(paths: string[]): Promise<{ ignored: Set<string>; isCertain: boolean; lacksRules?: boolean }>;
}

/** Whether Claude Code offers it in this project today. */
export function isActive({ enabled, shadowed, inner }: CatalogEntry): boolean {
  return inner.agent === 'claude-code' && inner.isInstalled && enabled && !shadowed;
}

/** As it is called, with its plugin's prefix. */
export function qualifiedName({ name, plugin, kind }: Artifact): string {
  return plugin && kind !== 'plugin' && kind !== 'marketplace' ? `${plugin}:${name}` : name;
}

/** How its tools' names begin. Claude Code's spelling of a server's name loses characters, so it is built, not parsed. */
export function toolPrefixOf({ name, plugin }: CatalogEntry): string {
  return `mcp__${(plugin ? `plugin_${plugin}_${name}` : name).replace(/[^\w-]/g, '_')}__`;
}

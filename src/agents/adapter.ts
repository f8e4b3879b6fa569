import type { System } from '../system/system.ts';
import type { TranscriptReader } from './activity.ts';
import type { ArtifactKind } from './artifact-kinds.ts';
import type { ClosingSyntax } from './closing-rules.ts';
import type { EventReader } from './events.ts';
import type { Launcher } from './launcher.ts';
import type { Restriction } from './restriction.ts';

/** What we know of a coding agent. What it leaves out, we do not do for that agent. */
export interface Adapter {
  /** As it is shown. */
  name: string;
  /** Patterns start at the project's root, at any folder of it (two stars) or at the home folder (`~/`). */
  places: Partial<Record<ArtifactKind, string[]>>;
  /** What it reads at each start, other agents' files included. */
  loads?: Loading;
  /** The key under which its settings declare MCP servers. */
  serversKey?: string;
  /** The variables that stand for the project's folder in the commands of its hooks and servers. */
  projectVariables?: string[];
  /** The fields of frontmatter that it reads as plain text, and not as YAML. */
  plainFields?: string[];
  /** The files and folders, from the root, by which a project would run code in the agent or change its settings. */
  takesEffect?: string[];
  /** The files in which a project tells the agent what not to read, with their syntax. */
  closes?: Record<string, ClosingSyntax>;
  /** The name of its program on PATH, and how to start that within the boundary. */
  program?: {
    name: string;
    launch: Launcher;
    /** Makes a reader for the output of one headless process. */
    eventReader(): EventReader;
    /** The first process must be up before another starts. */
    startsAlone?: boolean;
    /** Where it keeps the user's login, settings and skills, which a sandbox must not hide. */
    ownPaths(system: System): string[];
  };
  /** Stands in for `places` where settings and plugins decide what is loaded. The first match wins. */
  layout?: {
    inProject: ArtifactPattern[];
    inPlugin: ArtifactPattern[];
    inUserFolder: ArtifactPattern[];
    userPaths(system: System): UserPaths;
  };
  /** Settings that keep it from what is off-limits when the user starts it by hand. */
  denyRules?: { settingsFor(restrictions: Restriction[]): object; mostPaths: number };
  /** What a user types to add something to it. */
  commands?: {
    addLocalServer(name: string, command: string): string;
    addRemoteServer(name: string, url: string): string;
    addMarketplace(source: string): string;
    addOfficialMarketplace: string;
    installPlugin(pluginId: string): string;
  };
  /** The table is loaded at every start, and few runs need a reader. */
  loadTranscriptReader?(): Promise<TranscriptReader>;
}

/** Paths start at the project's root or at the home folder (`~/`). */
export interface Loading {
  /** Sets of files. It reads the first set of which the project has any. */
  instructions: string[][];
  /** Where its settings name files to read, and how those stand to the usual ones. */
  instructionsSetting?: { key: string[]; use: 'also' | 'otherwise' };
  /** It follows `@path` in instructions. */
  followsImports?: boolean;
  /** Folders with a folder for each skill. The first is where a project's new skill goes. */
  skills: string[];
  /** Other agents' files whose MCP servers it starts too. */
  servers?: string[];
  /** A frontmatter field and its value, without which a rule in a folder waits for a matching file. */
  ruleAtStart?: [field: string, value: RegExp];
}

/** Where an agent keeps the user's own things. */
export interface UserPaths {
  config: string;
  stateFile: string;
  plugins: string;
  /** A folder for each project, with its transcripts and memory. */
  projects: string;
}

/** `except` picks the files that belong to another place. It sees a path from where the pattern starts. */
export type ArtifactPattern = readonly [kind: ArtifactKind, pattern: string, except?: RegExp];

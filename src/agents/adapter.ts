import type { ArtifactKind } from '../tooling/catalog/artifact.ts';
import type { ClosingSyntax } from './closing-rules.ts';

/** What we know of a coding agent. */
export interface Adapter {
  /** As it is shown. */
  name: string;
  /** Patterns start at the project's root, at any folder of it (two stars) or at the home folder (`~/`). */
  places: Partial<Record<ArtifactKind, string[]>>;
  /** The key under which its settings declare MCP servers. */
  serversKey?: string;
  /** The files and folders, from the root, by which a project would run code in the agent or change its settings. */
  takesEffect?: string[];
  /** The files in which a project tells the agent what not to read, with their syntax. */
  closes?: Record<string, ClosingSyntax>;
}

/** `except` picks the files that belong to another place. It sees a path from where the pattern starts. */
export type Place = readonly [kind: ArtifactKind, pattern: string, except?: RegExp];

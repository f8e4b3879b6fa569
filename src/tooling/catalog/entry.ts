import { AGENTS, type AgentId } from '../../agents/agents.ts';
import { present } from '../../text/lists.ts';
import { type Artifact, type CatalogEntry, UNIVERSAL } from './artifact.ts';
import type { ArtifactFinder } from './finder.ts';

/** What the artifacts of one place have in common. */
export interface ArtifactOrigin extends Pick<Artifact, 'scope' | 'category'> {
  finder: ArtifactFinder;
  /** The folder that its patterns start from. */
  root: string;
  isInstalled: boolean;
  /** Claude Code, unless given. */
  agent?: AgentId;
  plugin?: string;
  pluginId?: string;
  pluginRoot?: string;
  /** The user's home folder, unless the place is someone else's. */
  home?: string;
}

/** A file, and the pattern that found it. */
export interface MatchedFile extends ArtifactOrigin {
  file: string;
  pattern: string;
}

type Details = Pick<Artifact, 'kind' | 'name' | 'lines'> &
  Partial<Artifact> & { inner?: Partial<CatalogEntry['inner']> };

export function newEntry(match: MatchedFile, { kind, name, inner, warnings = [], ...details }: Details): CatalogEntry {
  const { finder, file, scope, category, pattern, isInstalled, plugin, pluginId, agent = 'claude-code' } = match;
  const misread = finder.encodingWarning(file, [name, details.description, details.keywords].join());
  return {
    kind,
    name,
    description: '',
    scope,
    path: finder.shown(file),
    category,
    pattern,
    group: UNIVERSAL,
    inlineHooks: false,
    shadowed: false,
    warnings: present([misread, ...warnings]),
    tool: AGENTS[agent].name,
    enabled: true,
    tokens: 0,
    keywords: [],
    plugin,
    ...details,
    inner: { agent, file, isInstalled, callNames: [name], pluginId, isBroken: details.enabled === false, ...inner },
  };
}

/** About four characters make a token of English or code. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / 4);
}

import { present } from '../../../text/lists.ts';
import type { CatalogEntry } from '../../catalog/artifact.ts';
import type { PluginName } from '../../catalog/claude-code/installed-plugins.ts';
import type { Matchable } from '../matching/ranking.ts';

export type ToolLocation =
  | { type: 'active' }
  | { type: 'built-in' }
  | { type: 'disabled-plugin'; plugin: PluginName }
  /** Installed here, but switched off, shadowed or unable to load. */
  | { type: 'dormant'; state: string; remedy: string }
  /** In a skill folder that the agent does not load. With no folder, it is Claude Code's. */
  | { type: 'other-agent'; folder?: string }
  | { type: 'other-project'; project: string; plugin?: PluginName }
  /** `addFrom` is the marketplace's path, when Claude Code does not know it yet. */
  | { type: 'marketplace'; plugin: PluginName; addFrom?: string; isOutdated?: boolean }
  | { type: 'catalog'; link?: string };

const NEAREST_FIRST: ToolLocation['type'][] = [
  'active',
  'built-in',
  'disabled-plugin',
  'dormant',
  'other-agent',
  'other-project',
  'marketplace',
  'catalog',
];

/** One copy of a skill, command or agent, or a plugin of which only the catalog's text is known. */
export interface KnownTool extends Matchable {
  kind: 'skill' | 'command' | 'agent' | 'plugin';
  place: ToolLocation;
  /** Missing when its files are not on this machine. */
  entry?: CatalogEntry;
  /** The plugin that it is part of. */
  plugin?: string;
}

export function isUsableHere({ place }: KnownTool): boolean {
  return place.type === 'active' || place.type === 'built-in';
}

export function nearestFirst(tools: KnownTool[]): KnownTool[] {
  const distance = ({ place, kind }: KnownTool): number =>
    2 * NEAREST_FIRST.indexOf(place.type) + Number(kind === 'agent' || kind === 'plugin');
  return tools.toSorted((a, b) => distance(a) - distance(b));
}

export function hasName({ id, entry }: KnownTool, name: string): boolean {
  return id === name || entry?.inner.callNames.includes(name) === true;
}

/** Only what can take on a task is offered: no hook, server or rule. */
export function knownToolsOf(entries: CatalogEntry[], placeOf: (entry: CatalogEntry) => ToolLocation): KnownTool[] {
  return entries.flatMap((entry) => {
    const { kind, name, description, keywords, plugin, inner } = entry;
    if (kind !== 'skill' && kind !== 'command' && kind !== 'agent') return [];
    return {
      id: name,
      kind,
      description: present([description, inner.whenToUse]).join(' '),
      keywords: present([...keywords, plugin !== name && plugin]),
      place: placeOf(entry),
      entry,
      plugin,
    };
  });
}

import { sum, unique } from '../../text/lists.ts';
import { BUILT_IN_COMMANDS } from '../adapters/claude-code/built-ins.ts';
import { serverOf, toolPrefixOf } from '../adapters/claude-code/tool-names.ts';
import type { CatalogEntry } from '../catalog/artifact.ts';
import type { Activity, Use } from './activity.ts';

export type UsedKind = 'skills' | 'agents' | 'mcpServers';

function total(uses: (Use | undefined)[]): Use {
  return { count: sum(uses, (use) => use?.count ?? 0), last: Math.max(0, ...uses.map((use) => use?.last ?? 0)) };
}

export function offeredToolsOf(server: CatalogEntry, activity: Activity): string[] {
  const prefix = toolPrefixOf(server);
  return [...activity.offeredTools].filter((tool) => tool.startsWith(prefix));
}

/** A name that two artifacts answer to counts for both, so that neither is called unused by mistake. */
export function useOf(entry: CatalogEntry, activity: Activity): Use {
  const names = unique(entry.inner.callNames);
  if (entry.kind === 'agent') return total(names.map((name) => activity.agentCalls.get(name)));
  if (entry.kind !== 'mcp-server')
    return total(names.flatMap((name) => [activity.skillCalls.get(name), activity.typedCommands.get(name)]));
  const prefix = toolPrefixOf(entry);
  return total([...activity.toolCalls].flatMap(([tool, use]) => (tool.startsWith(prefix) ? use : [])));
}

/** Every active skill, command, agent and server, and whatever else the logs show in use. Each call counts once. */
export function tallyUses(active: CatalogEntry[], activity: Activity): Record<UsedKind, Map<string, Use>> {
  const ofKinds = (...kinds: string[]): CatalogEntry[] => active.filter(({ kind }) => kinds.includes(kind));
  const [skills, agents, servers] = [ofKinds('skill', 'command'), ofKinds('agent'), ofKinds('mcp-server')];
  const ownName = (entries: CatalogEntry[], called: string): string | undefined =>
    entries.find(({ inner }) => inner.callNames.includes(called))?.name;
  const tally = (
    entries: CatalogEntry[],
    calls: [string, Use][],
    nameOf: (called: string) => string | undefined,
  ): Map<string, Use> => {
    const uses = new Map(entries.map(({ name }) => [name, total([])]));
    for (const [called, use] of calls) {
      const name = nameOf(called);
      if (name) uses.set(name, total([uses.get(name), use]));
    }
    return new Map([...uses].sort(([, a], [, b]) => b.count - a.count));
  };
  const typed = [...activity.typedCommands].filter(([name]) => ownName(skills, name) || !BUILT_IN_COMMANDS.has(name));
  return {
    skills: tally(skills, [...activity.skillCalls, ...typed], (called) => ownName(skills, called) ?? called),
    agents: tally(agents, [...activity.agentCalls], (called) => ownName(agents, called) ?? called),
    mcpServers: tally(
      servers,
      [...activity.toolCalls],
      (tool) => servers.find((server) => tool.startsWith(toolPrefixOf(server)))?.name ?? serverOf(tool),
    ),
  };
}

import type { Activity, UseCount } from '../../agents/activity.ts';
import { serverOf } from '../../agents/tool-names.ts';
import { groupBy, sum, unique, words } from '../../text/lists.ts';
import { type CatalogEntry, qualifiedName, toolPrefixOf } from '../catalog/artifact.ts';

// They are typed like a skill, but are part of Claude Code itself.
const BUILT_IN_COMMANDS = new Set(
  words(`add-dir agents bashes branch btw bug chrome clear color compact config context copy cost diff effort exit
    export extra-usage fast feedback fork help hooks ide install-github-app keybindings login logout mcp memory model
    output-style permissions plan plugin plugins privacy-settings quit release-notes reload-plugins remote-control
    rename resume rewind sandbox skills stats status statusline tasks terminal-setup theme todos upgrade usage vim`),
);

export type UsedKind = 'skills' | 'agents' | 'mcpServers';

function total(uses: (UseCount | undefined)[]): UseCount {
  return { count: sum(uses, (use) => use?.count ?? 0), last: Math.max(0, ...uses.map((use) => use?.last ?? 0)) };
}

export function offeredToolsOf(server: CatalogEntry, activity: Activity): string[] {
  const prefix = toolPrefixOf(server);
  return [...activity.offeredTools].filter((tool) => tool.startsWith(prefix));
}

/** Skills and commands share their names. */
const keyOf = (kind: CatalogEntry['kind'], name: string): string => `${kind === 'command' ? 'skill' : kind} ${name}`;

/** Whose each call was. */
export class UsesByTool {
  private readonly answering: Map<string, { entry: CatalogEntry }[]>;

  constructor(
    private readonly active: CatalogEntry[],
    private readonly activity: Activity,
  ) {
    const names = active.flatMap((entry) => unique(entry.inner.callNames).map((name) => ({ entry, name })));
    this.answering = groupBy(names, ({ entry, name }) => keyOf(entry.kind, name));
  }

  /** With its plugin's prefix, where another has the same name. */
  labelOf(entry: CatalogEntry): string {
    return (this.answering.get(keyOf(entry.kind, entry.name))?.length ?? 0) > 1 ? qualifiedName(entry) : entry.name;
  }

  /** A bare name means the caller's own plugin's, or else the one that is no plugin's. In doubt it counts for all. */
  answersTo(entry: CatalogEntry, name: string, caller?: CatalogEntry): boolean {
    const rivals = this.answering.get(keyOf(entry.kind, name))?.map((it) => it.entry) ?? [];
    const nearest = [caller?.plugin, undefined].map((own) => rivals.filter(({ plugin }) => plugin === own));
    return (nearest.find(({ length }) => length > 0) ?? rivals).includes(entry);
  }

  of(entry: CatalogEntry): UseCount {
    const { agentCalls, skillCalls, typedCommands, serverCalls } = this.activity;
    const names = unique(entry.inner.callNames).filter((name) => this.answersTo(entry, name));
    if (entry.kind === 'agent') return total(names.map((name) => agentCalls.get(name)));
    if (entry.kind !== 'mcp-server')
      return total(names.flatMap((name) => [skillCalls.get(name), typedCommands.get(name)]));
    const prefix = toolPrefixOf(entry);
    return total([...serverCalls].flatMap(([tool, use]) => (tool.startsWith(prefix) ? use : [])));
  }

  /** Every active skill, command, agent and server, and whatever else the logs show in use. Each call counts once. */
  tallied(): Record<UsedKind, Map<string, UseCount>> {
    const { agentCalls, skillCalls, typedCommands, serverCalls } = this.activity;
    const ofKinds = (...kinds: string[]): CatalogEntry[] => this.active.filter(({ kind }) => kinds.includes(kind));
    const [skills, agents, servers] = [ofKinds('skill', 'command'), ofKinds('agent'), ofKinds('mcp-server')];
    const tally = (entries: CatalogEntry[], calls: [string, UseCount][]): Map<string, UseCount> => {
      const uses = new Map(entries.map((entry) => [this.labelOf(entry), total([])]));
      for (const [called, use] of calls) {
        const isServers = entries === servers;
        const owner = entries.find((it) =>
          isServers ? called.startsWith(toolPrefixOf(it)) : this.answersTo(it, called),
        );
        const name = owner ? this.labelOf(owner) : isServers ? serverOf(called) : called;
        if (name) uses.set(name, total([uses.get(name), use]));
      }
      return new Map([...uses].sort(([, a], [, b]) => b.count - a.count));
    };
    const typed = [...typedCommands].filter(
      ([it]) => this.answering.has(keyOf('skill', it)) || !BUILT_IN_COMMANDS.has(it),
    );
    return {
      skills: tally(skills, [...skillCalls, ...typed]),
      agents: tally(agents, [...agentCalls]),
      mcpServers: tally(servers, [...serverCalls]),
    };
  }
}

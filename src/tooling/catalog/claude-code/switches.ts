import { groupBy } from '../../../text/lists.ts';
import { textsAt } from '../../../text/loose-data.ts';
import { wildcardSources } from '../../../text/wildcard.ts';
import { type CatalogEntry, isActive, toolPrefixOf } from '../artifact.ts';
import { estimateTokens } from '../entry.ts';
import { settingOf } from './settings.ts';

/** Downloaded from claude.ai. They lose every clash. */
const SYNCED_SKILL = /[\\/]skills[\\/]synced[\\/][^\\/]+[\\/]/;

function applyExcludes(entries: CatalogEntry[], settings: unknown[]): void {
  const unrooted = (path: string): string => path.replaceAll('\\', '/').replace(/^\/+/, '');
  const excludes = settings
    .flatMap((file) => textsAt(file, 'claudeMdExcludes'))
    .map((pattern) => new RegExp(`^${wildcardSources(unrooted(pattern)).path}$`));
  for (const entry of entries) {
    const isRead = entry.inner.agent === 'claude-code' && (entry.kind === 'instructions' || entry.kind === 'rule');
    if (isRead && excludes.some((pattern) => pattern.test(unrooted(entry.inner.file)))) entry.enabled = false;
  }
}

function applySwitch(entry: CatalogEntry, settings: unknown[], projectState: unknown): void {
  const { kind, plugin, inner } = entry;
  const names = plugin ? inner.callNames.filter((name) => name.includes(`${plugin}:`)) : inner.callNames;
  const listed = (...path: string[]): string[] => [...settings, projectState].flatMap((file) => textsAt(file, ...path));
  const isDenied = (...rules: string[]): boolean => listed('permissions', 'deny').some((rule) => rules.includes(rule));
  let isOff = false;
  if (kind === 'hook') isOff = settingOf(settings, 'disableAllHooks') === true;
  else if (kind === 'agent') isOff = names.some((name) => isDenied(`Agent(${name})`, `Task(${name})`));
  else if (kind === 'mcp-server') {
    const refused = inner.mcpScope === 'project' ? listed('disabledMcpjsonServers') : [];
    const prefix = toolPrefixOf(entry);
    isOff =
      [...refused, ...listed('disabledMcpServers')].some((name) => names.includes(name)) ||
      isDenied(prefix.slice(0, -2), `${prefix}*`);
  } else if (kind === 'skill' || kind === 'command') {
    const override = plugin ? undefined : settingOf(settings, 'skillOverrides', entry.name);
    isOff = override === 'off' || names.some((name) => isDenied(`Skill(${name})`, `Skill(${name} *)`));
    if (override === 'user-invocable-only') inner.isManualOnly = true;
    if (inner.isManualOnly) entry.tokens = 0;
    else if (override === 'name-only') entry.tokens = estimateTokens(entry.name);
  }
  if (isOff) entry.enabled = false;
}

/** The names that an entry competes for, and its rank among the rivals: the lowest wins. */
function claimOf(entry: CatalogEntry): { names: string[]; rank: number } | undefined {
  const { kind, name, scope, event, matcher, inner } = entry;
  const isUsers = Number(scope === 'user');
  // Below one, so that the nearest folder wins only among the project's.
  const distance = 1 - 1 / (1 + (inner.levelsUp ?? 0));
  if (kind === 'mcp-server') {
    const rank = ['local', 'project', 'user', undefined].indexOf(inner.mcpScope);
    return { names: scope === 'plugin' ? [] : [`server ${name}`], rank };
  }
  if (inner.pluginId) return undefined;
  if (kind === 'agent') return { names: [`agent ${name}`], rank: isUsers + distance };
  if (kind === 'hook') return { names: [`hook ${event} ${matcher ?? ''} ${inner.runs}`], rank: isUsers };
  if (kind !== 'skill' && kind !== 'command') return undefined;
  // The user's skill beats the project's, the reverse of agents, and any skill beats a command.
  const tier = kind === 'command' ? 2 : SYNCED_SKILL.test(inner.file) ? 4 : 0;
  return { names: inner.callNames.map((name) => `/${name}`), rank: tier + 1 - isUsers + distance };
}

function markShadowed(active: CatalogEntry[]): void {
  const claims = active.flatMap((entry) => {
    const claim = claimOf(entry);
    return claim ? claim.names.map((name) => ({ entry, name, rank: claim.rank })) : [];
  });
  for (const rivals of groupBy(claims, ({ name }) => name).values()) {
    const [winner, ...others] = rivals.sort((a, b) => a.rank - b.rank);
    for (const { entry, rank } of others) {
      const isTwin = entry.kind === 'agent' || (entry.kind === 'hook' && entry.path !== winner.entry.path);
      if (rank > winner.rank || isTwin) entry.shadowed = true;
    }
  }
  // A plugin's server gives way to one with the same command or URL, whatever its name.
  const servers = active.filter(({ kind }) => kind === 'mcp-server');
  const configured = new Set(servers.filter(({ scope }) => scope !== 'plugin').map(({ inner }) => inner.runs));
  for (const server of servers)
    if (server.scope === 'plugin' && configured.has(server.inner.runs)) server.shadowed = true;
}

/** Settles what is switched off, what is shadowed, and so what costs nothing at the start. */
export function applySwitches(entries: CatalogEntry[], settings: unknown[], projectState: unknown): void {
  applyExcludes(entries, settings);
  for (const entry of entries)
    if (entry.inner.pluginId && settingOf(settings, 'enabledPlugins', entry.inner.pluginId) === false)
      entry.enabled = false;
  for (const entry of entries.filter(isActive)) applySwitch(entry, settings, projectState);
  markShadowed(entries.filter(isActive));
  for (const entry of entries) if (!isActive(entry)) entry.tokens = 0;
}

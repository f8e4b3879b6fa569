// What a user types or sets to add something to Claude Code, or to switch it off.
import { shellWord } from '../../../text/printable.ts';
import { type CatalogEntry, qualifiedName } from '../../catalog/artifact.ts';

const LOCAL_SETTINGS = '.claude/settings.local.json';

export const addLocalServer = (name: string, command: string): string => `claude mcp add ${name} -- ${command}`;
export const addRemoteServer = (name: string, url: string): string => `claude mcp add --transport http ${name} ${url}`;
export const addMarketplace = (source: string): string => `/plugin marketplace add ${source}`;
export const installPlugin = (pluginId: string): string => `/plugin install ${pluginId}`;
export const ADD_OFFICIAL_MARKETPLACE = addMarketplace('anthropics/claude-plugins-official');

export function switchOffFor(entry: CatalogEntry, isPluginIdle: boolean): string {
  const { kind, name, path, inner } = entry;
  const denied = (tool: string): string =>
    `Add ${JSON.stringify(`${tool}(${qualifiedName(entry)})`)} to permissions.deny in ${LOCAL_SETTINGS}`;
  if (inner.pluginId && isPluginIdle) return `Run: claude plugin disable ${shellWord(inner.pluginId)} --scope local`;
  if (kind === 'agent') return denied('Agent');
  if (kind === 'hook') {
    return inner.pluginId
      ? 'It has no switch apart from its plugin, which is in use'
      : `A hook has no switch: move its entry out of ${path}, and keep a copy`;
  }
  if (kind === 'skill')
    return inner.pluginId
      ? denied('Skill')
      : `Set ${JSON.stringify(name)}: "off" under skillOverrides in ${LOCAL_SETTINGS}`;
  return inner.mcpScope === 'project'
    ? `Add ${JSON.stringify(name)} to disabledMcpjsonServers in ${LOCAL_SETTINGS}`
    : 'Disable it for this project in /mcp';
}

// What a usage analysis writes into Claude Code's files: a switch, a hook or a skill.

import type { JsonEdit } from '../../text/json-edit.ts';
import { present } from '../../text/lists.ts';
import { shellWord } from '../../text/printable.ts';
import { type CatalogEntry, qualifiedName, toolPrefixOf } from '../catalog/artifact.ts';
import type { SkillRemedy } from './gaps/usage-gap.ts';

export const LOCAL_SETTINGS = '.claude/settings.local.json';

export interface Switch {
  /** A step that can be taken back. */
  switchOff: string;
  /** The same, as a change to the local settings. A hook has none. */
  edit?: JsonEdit;
}

/** With `staysListed`, it still costs its tokens. */
export function switchFor(entry: CatalogEntry, isPluginIdle: boolean): Switch & { staysListed?: boolean } {
  const { kind, name, path, inner } = entry;
  const listed = (value: string, ...list: string[]): Switch => ({
    switchOff: `Add ${JSON.stringify(value)} to ${list.join('.')} in ${LOCAL_SETTINGS}`,
    edit: { path: list, value, adds: true },
  });
  const denied = (rule: string): Switch => listed(rule, 'permissions', 'deny');
  if (inner.pluginId && isPluginIdle)
    return {
      switchOff: `Run: claude plugin disable ${shellWord(inner.pluginId)} --scope local`,
      edit: { path: ['enabledPlugins', inner.pluginId], value: false },
    };
  if (kind === 'agent') return denied(`Agent(${qualifiedName(entry)})`);
  if (kind === 'mcp-server')
    return inner.mcpScope === 'project'
      ? listed(name, 'disabledMcpjsonServers')
      : denied(toolPrefixOf(entry).slice(0, -2));
  if (kind === 'hook')
    return {
      switchOff: inner.pluginId
        ? 'It has no switch apart from its plugin, which is in use'
        : `A hook has no switch: move its entry out of ${path}, and keep a copy`,
    };
  if (inner.pluginId) return { ...denied(`Skill(${qualifiedName(entry)})`), staysListed: true };
  return {
    switchOff: `Set ${JSON.stringify(name)}: "off" under skillOverrides in ${LOCAL_SETTINGS}`,
    edit: { path: ['skillOverrides', name], value: 'off' },
  };
}

/** Status 2 hands the output back to Claude: once in a turn, or a fault that it cannot mend would never let it stop. */
export function stopHook(lines: string[]): JsonEdit {
  const checks = lines.map((line) => `${line} </dev/null >&2`).join(' && ');
  const command = `cd "$CLAUDE_PROJECT_DIR" && ${checks} || grep -q 'stop_hook_active. *: *true' || exit 2`;
  return { path: ['hooks', 'Stop'], value: { hooks: [{ type: 'command', command }] }, adds: true };
}

export function skillFile({ name, description, orders, isManualOnly }: SkillRemedy): { path: string; text: string } {
  const fields = present([
    `name: ${name}`,
    `description: ${JSON.stringify(description)}`,
    isManualOnly && 'disable-model-invocation: true',
  ]);
  return {
    path: `.claude/skills/${name}/SKILL.md`,
    text: `---\n${fields.join('\n')}\n---\n\n${orders.join('\n\n')}\n`,
  };
}

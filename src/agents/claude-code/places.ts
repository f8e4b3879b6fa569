import { join, resolve } from 'node:path';
import type { System } from '../../system/system.ts';
import { expandHome } from '../../text/paths.ts';
import type { ArtifactPattern, UserPaths } from '../adapter.ts';

export function userPaths({ env, home }: System): UserPaths {
  const folderIn = (variable: string): string | undefined => {
    const folder = env[variable]?.trim();
    return folder ? resolve(expandHome(home, folder)) : undefined;
  };
  const chosen = folderIn('CLAUDE_CONFIG_DIR');
  const config = chosen ?? join(home, '.claude');
  return {
    config,
    stateFile: join(chosen ?? home, '.claude.json'),
    plugins: folderIn('CLAUDE_CODE_PLUGIN_CACHE_DIR') ?? join(config, 'plugins'),
    projects: join(config, 'projects'),
  };
}

/** Category A, from a plugin's root. */
export const PLUGIN_PLACES: ArtifactPattern[] = [
  ['plugin', '.claude-plugin/plugin.json'],
  ['marketplace', '.claude-plugin/marketplace.json'],
  ['command', 'commands/**/*.md', /^commands\/shared\//],
  ['partial', 'commands/shared/**/*.md'],
  ['agent', 'agents/**/*.md'],
  ['skill', 'skills/**/SKILL.md'],
  ['hook', 'hooks/**/*.json'],
  ['mcp-server', '.mcp.json'],
  ['lsp', '.lsp.json'],
  ['settings', 'settings.json'],
  ['skill', 'skills/*.md'],
];

/** Category B, from the project's root. What starts with two stars is found by one walk of the tree. */
export const PROJECT_PLACES: ArtifactPattern[] = [
  ['instructions', 'CLAUDE.md'],
  ['instructions', '.claude/CLAUDE.md'],
  ['instructions', '**/CLAUDE.md'],
  ['rule', '.claude/rules/**/*.md'],
  ['settings', '.claude/settings.json'],
  ['settings', '.claude/settings.local.json'],
  ['local-config', '.claude/**/*.local.md', /\/CLAUDE\.local\.md$/],
  ['command', '.claude/commands/**/*.md'],
  ['skill', '.claude/skills/**/SKILL.md'],
  ['skill', '.claude/skills/*.md'],
  ['agent', '.claude/agents/**/*.md'],
  ['instructions', 'CLAUDE.local.md'],
  ['instructions', '**/CLAUDE.local.md'],
];

/** From the user's configuration folder. */
export const USER_PLACES: ArtifactPattern[] = [
  ['instructions', 'CLAUDE.md'],
  ['rule', 'rules/**/*.md'],
  ['settings', 'settings.json'],
  ['command', 'commands/**/*.md'],
  ['skill', 'skills/**/SKILL.md'],
  ['skill', 'skills/*.md'],
  ['agent', 'agents/**/*.md'],
];

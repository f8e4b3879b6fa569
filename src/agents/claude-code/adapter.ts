import type { TranscriptReader } from '../activity.ts';
import type { Adapter } from '../adapter.ts';
import { deniedReads } from '../closing-rules.ts';
import { claudeSettings, MOST_PATHS } from './deny-rules.ts';
import { claudeCodeEvents } from './events.ts';
import { launchClaudeCode } from './launcher.ts';
import { PLUGIN_PLACES, PROJECT_PLACES, USER_PLACES, userPaths } from './places.ts';

const addMarketplace = (source: string): string => `/plugin marketplace add ${source}`;

export const claudeCode = {
  name: 'Claude Code',
  closes: { '.claude/settings.json': deniedReads, '.claude/settings.local.json': deniedReads },
  places: {},
  loads: {
    instructions: [
      ['CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md'],
      ['AGENTS.md', '.claude/AGENTS.md'],
    ],
    followsImports: true,
    skills: ['.claude/skills', '~/.claude/skills'],
  },
  projectVariables: ['CLAUDE_PROJECT_DIR'],
  takesEffect: ['.claude/settings.json', '.claude/settings.local.json', '.mcp.json'],
  program: {
    name: 'claude',
    launch: launchClaudeCode,
    eventReader: claudeCodeEvents,
    ownPaths: (system) => {
      const { config, stateFile, plugins } = userPaths(system);
      return [config, stateFile, plugins];
    },
  },
  layout: { inProject: PROJECT_PLACES, inPlugin: PLUGIN_PLACES, inUserFolder: USER_PLACES, userPaths },
  denyRules: { settingsFor: claudeSettings, mostPaths: MOST_PATHS },
  commands: {
    addLocalServer: (name, command) => `claude mcp add ${name} -- ${command}`,
    addRemoteServer: (name, url) => `claude mcp add --transport http ${name} ${url}`,
    addMarketplace,
    addOfficialMarketplace: addMarketplace('anthropics/claude-plugins-official'),
    installPlugin: (pluginId) => `/plugin install ${pluginId}`,
  },
  loadTranscriptReader: (): Promise<TranscriptReader> => import('./transcripts/read.ts'),
} satisfies Adapter;

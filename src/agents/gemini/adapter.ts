import { join } from 'node:path';
import type { Adapter } from '../adapter.ts';
import { ignoreLines } from '../closing-rules.ts';
import { geminiEvents } from './events.ts';
import { launchGemini } from './launcher.ts';

export const gemini: Adapter = {
  name: 'Gemini CLI',
  closes: { '.geminiignore': ignoreLines, '.aiexclude': ignoreLines },
  places: {
    instructions: ['**/GEMINI.md', '~/.gemini/GEMINI.md'],
    skill: ['.gemini/skills/**/SKILL.md', '~/.gemini/skills/**/SKILL.md'],
    agent: ['.gemini/agents/**/*.md'],
    command: ['.gemini/commands/**/*.toml', '.gemini/commands/**/*.md'],
    settings: ['.gemini/settings.json', '~/.gemini/settings.json'],
  },
  loads: {
    instructions: [['GEMINI.md']],
    instructionsSetting: { key: ['context', 'fileName'], use: 'also' },
    followsImports: true,
    skills: ['.agents/skills', '.gemini/skills', '~/.agents/skills', '~/.gemini/skills'],
  },
  serversKey: 'mcpServers',
  projectVariables: ['GEMINI_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
  takesEffect: ['.gemini', '.env'],
  program: {
    name: 'gemini',
    launch: launchGemini,
    eventReader: geminiEvents,
    ownPaths: ({ env, home }) => ['.gemini', '.agents'].map((name) => join(env.GEMINI_CLI_HOME || home, name)),
  },
};

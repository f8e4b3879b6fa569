import { join } from 'node:path';
import type { Adapter } from '../adapter.ts';
import { profilePaths } from '../closing-rules.ts';
import { codexEvents } from './events.ts';
import { launchCodex } from './launcher.ts';

export const codex: Adapter = {
  name: 'Codex',
  closes: { '.codex/config.toml': profilePaths },
  places: {
    instructions: ['AGENTS.override.md', '~/.codex/AGENTS.md'],
    skill: ['.codex/skills/**/SKILL.md', '~/.codex/skills/**/SKILL.md'],
    agent: ['.codex/agents/**/*.md', '.codex/agents/**/*.toml'],
    command: ['.codex/prompts/**/*.md'],
    settings: ['.codex/config.toml', '.codex/hooks.json', '~/.codex/config.toml'],
  },
  loads: {
    instructions: [['AGENTS.override.md'], ['AGENTS.md']],
    instructionsSetting: { key: ['project_doc_fallback_filenames'], use: 'otherwise' },
    skills: ['.agents/skills', '.codex/skills', '~/.agents/skills', '~/.codex/skills'],
  },
  serversKey: 'mcp_servers',
  takesEffect: ['.codex/config.toml', '.codex/hooks.json', '.codex/rules', '.codex/agents'],
  program: {
    name: 'codex',
    launch: launchCodex,
    eventReader: codexEvents,
    ownPaths: ({ env, home }) => [env.CODEX_HOME || join(home, '.codex'), join(home, '.agents')],
  },
};

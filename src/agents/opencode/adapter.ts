import { join } from 'node:path';
import type { Adapter } from '../adapter.ts';
import { readPermissions } from '../closing-rules.ts';
import { openCodeEvents } from './events.ts';
import { launchOpenCode } from './launcher.ts';

export const opencode: Adapter = {
  name: 'OpenCode',
  closes: { 'opencode.json': readPermissions, 'opencode.jsonc': readPermissions },
  places: {
    skill: ['.opencode/skills/**/SKILL.md', '~/.config/opencode/skills/**/SKILL.md'],
    agent: ['.opencode/agents/**/*.md'],
    command: ['.opencode/commands/**/*.md'],
    settings: [
      'opencode.json',
      'opencode.jsonc',
      '~/.config/opencode/opencode.json',
      '~/.config/opencode/opencode.jsonc',
    ],
  },
  loads: {
    instructions: [['AGENTS.md'], ['CLAUDE.md']],
    instructionsSetting: { key: ['instructions'], use: 'also' },
    skills: [
      '.agents/skills',
      '.opencode/skills',
      '.claude/skills',
      '~/.agents/skills',
      '~/.config/opencode/skills',
      '~/.claude/skills',
    ],
  },
  serversKey: 'mcp',
  takesEffect: ['.opencode', 'opencode.json', 'opencode.jsonc', 'tui.json', 'tui.jsonc'],
  program: {
    name: 'opencode',
    launch: launchOpenCode,
    eventReader: openCodeEvents,
    // Processes that set up its database at the same time crash.
    startsAlone: true,
    ownPaths: ({ env, home }) => [
      ...Object.entries({ CONFIG: '.config', DATA: '.local/share', STATE: '.local/state', CACHE: '.cache' }).map(
        ([kind, usual]) => join(env[`XDG_${kind}_HOME`] || join(home, usual), 'opencode'),
      ),
      ...['.opencode', '.agents', '.claude/skills'].map((name) => join(home, name)),
    ],
  },
};

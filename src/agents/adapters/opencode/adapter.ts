import type { Adapter } from '../adapter.ts';

export const opencode: Adapter = {
  name: 'OpenCode',
  places: {
    skill: ['.opencode/skills/**/SKILL.md', '~/.config/opencode/skills/**/SKILL.md'],
    agent: ['.opencode/agents/**/*.md'],
    command: ['.opencode/commands/**/*.md'],
    settings: ['opencode.json', 'opencode.jsonc'],
  },
  takesEffect: ['.opencode', 'opencode.json', 'opencode.jsonc', 'tui.json', 'tui.jsonc'],
};

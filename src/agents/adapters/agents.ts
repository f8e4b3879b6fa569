import type { ArtifactKind } from '../catalog/artifact.ts';
import type { Adapter } from './adapter.ts';
import { codex } from './codex/adapter.ts';
import { gemini } from './gemini/adapter.ts';
import { opencode } from './opencode/adapter.ts';

/** A row's places show in the catalog and in the inventory. */
export const AGENTS = {
  // Its places depend on its settings and plugins, and are in `claude-code/patterns.ts`.
  'claude-code': {
    name: 'Claude Code',
    places: {},
    takesEffect: ['.claude/settings.json', '.claude/settings.local.json', '.mcp.json'],
  },
  // The files that several agents read by a common convention.
  shared: {
    name: 'Codex and others',
    places: {
      instructions: ['**/AGENTS.md'],
      skill: ['.agents/skills/**/SKILL.md', '~/.agents/skills/**/SKILL.md'],
    },
  },
  codex,
  cursor: {
    name: 'Cursor',
    places: {
      rule: ['.cursor/rules/**/*.mdc', '.cursor/rules/**/*.md', '.cursorrules'],
      skill: ['.cursor/skills/**/SKILL.md', '~/.cursor/skills/**/SKILL.md'],
      agent: ['.cursor/agents/**/*.md'],
      command: ['.cursor/commands/**/*.md'],
      'mcp-server': ['.cursor/mcp.json'],
      settings: ['.cursor/hooks.json'],
    },
  },
  gemini,
  copilot: {
    name: 'Copilot',
    places: {
      instructions: ['.github/copilot-instructions.md'],
      rule: ['.github/instructions/**/*.md'],
      skill: ['.github/skills/**/SKILL.md', '~/.copilot/skills/**/SKILL.md'],
      agent: ['.github/agents/**/*.md'],
      command: ['.github/prompts/**/*.prompt.md'],
      'mcp-server': ['.vscode/mcp.json'],
      settings: ['.github/hooks/*.json'],
    },
  },
  opencode,
  windsurf: { name: 'Windsurf', places: { rule: ['.windsurf/rules/**/*.md', '.windsurfrules'] } },
  cline: { name: 'Cline', places: { rule: ['.clinerules/**/*.md', '.clinerules'] } },
  'roo-code': { name: 'Roo Code', places: { rule: ['.roo/rules/**/*.md'] } },
  kiro: { name: 'Kiro', places: { rule: ['.kiro/steering/**/*.md'] } },
  'amazon-q': { name: 'Amazon Q', places: { rule: ['.amazonq/rules/**/*.md'] } },
  continue: { name: 'Continue', places: { rule: ['.continue/rules/**/*.md'] } },
  junie: { name: 'Junie', places: { instructions: ['.junie/guidelines.md'] } },
  goose: { name: 'Goose', places: { instructions: ['.goosehints'] } },
  aider: { name: 'Aider', places: { settings: ['.aider.conf.yml'] } },
} satisfies Record<string, Adapter>;

export type AgentId = keyof typeof AGENTS;

export interface AgentPlace {
  agent: AgentId;
  kind: ArtifactKind;
  pattern: string;
}

const HOME = '~/';
const PLACES = Object.entries<Adapter>(AGENTS).flatMap(([agent, { places }]) =>
  Object.entries(places).flatMap(([kind, patterns]) =>
    patterns.map((pattern) => ({ agent, kind, pattern }) as AgentPlace),
  ),
);

export const PLACES_IN_PROJECT: AgentPlace[] = PLACES.filter(({ pattern }) => !pattern.startsWith(HOME));

/** From the home folder. */
export const PLACES_IN_HOME: AgentPlace[] = PLACES.filter(({ pattern }) => pattern.startsWith(HOME)).map((place) => ({
  ...place,
  pattern: place.pattern.slice(HOME.length),
}));

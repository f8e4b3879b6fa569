import type { System } from '../system/system.ts';
import type { Adapter } from './adapter.ts';
import type { ArtifactKind } from './artifact-kinds.ts';
import { claudeCode } from './claude-code/adapter.ts';
import { deniedReads, ignoreLines } from './closing-rules.ts';
import { codex } from './codex/adapter.ts';
import { gemini } from './gemini/adapter.ts';
import { opencode } from './opencode/adapter.ts';

/** For the features that exist for Claude Code alone, which count on its capabilities being there. */
export { claudeCode };

/** A row's places show in the catalog and in the inventory, and a row with a `program` can be launched. */
export const AGENTS = {
  'claude-code': claudeCode,
  // The files that several agents read by a common convention.
  shared: {
    name: 'Codex and others',
    closes: { '.agentignore': ignoreLines, '.llmignore': ignoreLines },
    places: {
      instructions: ['**/AGENTS.md'],
      skill: ['.agents/skills/**/SKILL.md', '~/.agents/skills/**/SKILL.md'],
    },
  },
  codex,
  cursor: {
    name: 'Cursor',
    projectVariables: ['workspaceFolder', 'CURSOR_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
    plainFields: ['globs'],
    // From its documentation, as is Copilot's.
    loads: {
      instructions: [['AGENTS.md', 'CLAUDE.md']],
      skills: ['.agents', '.cursor', '.claude', '.codex'].flatMap((it) => [`${it}/skills`, `~/${it}/skills`]),
      ruleAtStart: ['alwaysApply', /^true$/i],
    },
    closes: { '.cursorignore': ignoreLines, '.cursor/cli.json': deniedReads },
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
    projectVariables: ['workspaceFolder'],
    loads: {
      instructions: [['.github/copilot-instructions.md', 'AGENTS.md', 'CLAUDE.md']],
      skills: ['.agents/skills', '.github/skills', '.claude/skills', '~/.agents/skills', '~/.copilot/skills'],
      servers: ['.mcp.json'],
      ruleAtStart: ['applyTo', /^\*\*(\/\*)?$/],
    },
    places: {
      instructions: ['.github/copilot-instructions.md'],
      rule: ['.github/instructions/**/*.md'],
      skill: ['.github/skills/**/SKILL.md', '~/.copilot/skills/**/SKILL.md'],
      agent: ['.github/agents/**/*.md'],
      command: ['.github/prompts/**/*.prompt.md'],
      'mcp-server': ['.vscode/mcp.json', '.github/mcp.json'],
      settings: ['.github/hooks/*.json'],
    },
  },
  opencode,
  windsurf: {
    name: 'Windsurf',
    plainFields: ['globs'],
    closes: { '.codeiumignore': ignoreLines, '.windsurfignore': ignoreLines },
    places: {
      rule: ['.windsurf/rules/**/*.md', '.windsurfrules'],
      skill: ['.windsurf/skills/*/SKILL.md'],
      settings: ['.windsurf/hooks.json'],
    },
  },
  cline: {
    name: 'Cline',
    closes: { '.clineignore': ignoreLines },
    places: { rule: ['.clinerules/**/*.md', '.clinerules'], skill: ['.cline/skills/*/SKILL.md'] },
  },
  'roo-code': {
    name: 'Roo Code',
    closes: { '.rooignore': ignoreLines },
    places: { rule: ['.roo/rules/**/*.md'], skill: ['.roo/skills/*/SKILL.md'], 'mcp-server': ['.roo/mcp.json'] },
  },
  kiro: {
    name: 'Kiro',
    closes: { '.kiroignore': ignoreLines },
    places: {
      rule: ['.kiro/steering/**/*.md'],
      skill: ['.kiro/skills/*/SKILL.md'],
      'mcp-server': ['.kiro/settings/mcp.json'],
    },
  },
  'amazon-q': { name: 'Amazon Q', places: { rule: ['.amazonq/rules/**/*.md'], 'mcp-server': ['.amazonq/mcp.json'] } },
  continue: {
    name: 'Continue',
    closes: { '.continueignore': ignoreLines },
    places: { rule: ['.continue/rules/**/*.md'], 'mcp-server': ['.continue/mcpServers/*.json'] },
  },
  junie: {
    name: 'Junie',
    closes: { '.aiignore': ignoreLines },
    places: { instructions: ['.junie/guidelines.md'], 'mcp-server': ['.junie/mcp/mcp.json'] },
  },
  goose: { name: 'Goose', closes: { '.gooseignore': ignoreLines }, places: { instructions: ['.goosehints'] } },
  aider: { name: 'Aider', closes: { '.aiderignore': ignoreLines }, places: { settings: ['.aider.conf.yml'] } },
} satisfies Record<string, Adapter>;

const keysOf = <Key extends string>(table: Record<Key, unknown>): Key[] => Object.keys(table) as Key[];
// Inferred, so that the library's types spell the ids out and do not bring the adapters along.
const AGENT_IDS = keysOf(AGENTS);
export type AgentId = (typeof AGENT_IDS)[number];

interface AgentPlace {
  agent: AgentId;
  kind: ArtifactKind;
  pattern: string;
}

export const LAUNCHABLE_AGENTS: ({ program: string } & NonNullable<Adapter['program']>)[] = Object.values<Adapter>(
  AGENTS,
).flatMap(({ name, program }) => (program ? { ...program, name, program: program.name } : []));

/** The agents that can be started here, by the name of their program. */
export function installedAgents({ programs }: System): string[] {
  return LAUNCHABLE_AGENTS.map(({ program }) => program).filter((program) => programs.isInstalled(program));
}

export const CLOSING_FILES = Object.values<Adapter>(AGENTS).flatMap(({ closes = {} }) =>
  Object.entries(closes).map(([path, syntax]) => ({ path, syntax })),
);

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

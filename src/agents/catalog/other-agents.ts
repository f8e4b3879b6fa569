import type { ArtifactKind } from './artifact.ts';

/** The label of the files that several agents read by a shared convention. */
const SHARED = 'Codex and others';

/** Patterns start at the project's root, at any folder of it (two stars) or at the home folder (`~/`). */
const PLACES_BY_TOOL: Record<string, Partial<Record<ArtifactKind, string[]>>> = {
  [SHARED]: {
    instructions: ['**/AGENTS.md'],
    skill: ['.agents/skills/**/SKILL.md', '~/.agents/skills/**/SKILL.md'],
  },
  Codex: {
    instructions: ['AGENTS.override.md', '~/.codex/AGENTS.md'],
    skill: ['.codex/skills/**/SKILL.md', '~/.codex/skills/**/SKILL.md'],
    agent: ['.codex/agents/**/*.md', '.codex/agents/**/*.toml'],
    command: ['.codex/prompts/**/*.md'],
    settings: ['.codex/config.toml', '.codex/hooks.json'],
  },
  Cursor: {
    rule: ['.cursor/rules/**/*.mdc', '.cursor/rules/**/*.md', '.cursorrules'],
    skill: ['.cursor/skills/**/SKILL.md', '~/.cursor/skills/**/SKILL.md'],
    agent: ['.cursor/agents/**/*.md'],
    command: ['.cursor/commands/**/*.md'],
    'mcp-server': ['.cursor/mcp.json'],
    settings: ['.cursor/hooks.json'],
  },
  'Gemini CLI': {
    instructions: ['**/GEMINI.md', '~/.gemini/GEMINI.md'],
    skill: ['.gemini/skills/**/SKILL.md', '~/.gemini/skills/**/SKILL.md'],
    agent: ['.gemini/agents/**/*.md'],
    command: ['.gemini/commands/**/*.toml', '.gemini/commands/**/*.md'],
    settings: ['.gemini/settings.json'],
  },
  Copilot: {
    instructions: ['.github/copilot-instructions.md'],
    rule: ['.github/instructions/**/*.md'],
    skill: ['.github/skills/**/SKILL.md', '~/.copilot/skills/**/SKILL.md'],
    agent: ['.github/agents/**/*.md'],
    command: ['.github/prompts/**/*.prompt.md'],
    'mcp-server': ['.vscode/mcp.json'],
    settings: ['.github/hooks/*.json'],
  },
  OpenCode: {
    skill: ['.opencode/skills/**/SKILL.md', '~/.config/opencode/skills/**/SKILL.md'],
    agent: ['.opencode/agents/**/*.md'],
    command: ['.opencode/commands/**/*.md'],
    settings: ['opencode.json', 'opencode.jsonc'],
  },
  Windsurf: { rule: ['.windsurf/rules/**/*.md', '.windsurfrules'] },
  Cline: { rule: ['.clinerules/**/*.md', '.clinerules'] },
  'Roo Code': { rule: ['.roo/rules/**/*.md'] },
  Kiro: { rule: ['.kiro/steering/**/*.md'] },
  'Amazon Q': { rule: ['.amazonq/rules/**/*.md'] },
  Continue: { rule: ['.continue/rules/**/*.md'] },
  Junie: { instructions: ['.junie/guidelines.md'] },
  Goose: { instructions: ['.goosehints'] },
  Aider: { settings: ['.aider.conf.yml'] },
};

export const OTHER_AGENTS_PLACES: { tool: string; kind: ArtifactKind; pattern: string }[] = Object.entries(
  PLACES_BY_TOOL,
).flatMap(([tool, places]) =>
  Object.entries(places).flatMap(([kind, patterns]) =>
    patterns.map((pattern) => ({ tool, kind: kind as ArtifactKind, pattern })),
  ),
);

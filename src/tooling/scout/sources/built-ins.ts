import { textsAt } from '../../../text/loose-data.ts';
import { settingOf } from '../../catalog/claude-code/settings.ts';
import type { KnownTool } from './known-tool.ts';

/** What Claude Code ships with. `general-purpose` takes any task, and so covers none. */
const BUILT_INS: [kind: 'skill' | 'agent', id: string, description: string][] = [
  ['skill', 'code-review', 'Use when reviewing the current diff or a pull request for correctness bugs.'],
  ['skill', 'security-review', 'Use when checking the pending changes of a branch for security vulnerabilities.'],
  ['skill', 'simplify', 'Use when tidying recently changed code or functions to be simpler, with less duplication.'],
  ['skill', 'batch', 'Use when one mechanical edit must be repeated across many files, in parallel worktrees.'],
  ['skill', 'loop', 'Use when repeating a prompt or slash command at an interval while the session stays open.'],
  ['skill', 'debug', 'Use when Claude Code itself misbehaves and its session debug log must be read.'],
  ['skill', 'doctor', 'Use when diagnosing a broken Claude Code installation.'],
  ['skill', 'init', 'Use when generating the first CLAUDE.md of a repository.'],
  ['skill', 'run', 'Use when launching the app locally to watch it running.'],
  ['skill', 'verify', 'Use when confirming that a code change behaves as intended in the running app.'],
  ['skill', 'claude-api', 'Use when writing code that calls the Claude API through the Anthropic SDK.'],
  [
    'agent',
    'Explore',
    'Use when searching or exploring a codebase, read-only, to find files or where a function is defined or called.',
  ],
  ['agent', 'Plan', 'Use when drafting an implementation plan for a code change before editing any file.'],
  ['agent', 'statusline-setup', 'Use when configuring the Claude Code status line.'],
  ['agent', 'claude-code-guide', 'Use when answering questions on how a Claude Code feature or setting works.'],
];

const ABOUT_CLAUDE_CODE = /\bclaude\b|\b(slash commands?|sub-?agents?|status ?line|(pre|post)tooluse)\b/i;

export function builtInTools(settings: unknown[]): KnownTool[] {
  const denied = settings.flatMap((file) => textsAt(file, 'permissions', 'deny'));
  const isOff = (kind: string, id: string): boolean =>
    kind === 'agent'
      ? denied.includes(`Agent(${id})`) || denied.includes(`Task(${id})`)
      : denied.includes(`Skill(${id})`) || settingOf(settings, 'skillOverrides', id) === 'off';
  return BUILT_INS.filter(([kind, id]) => !isOff(kind, id)).map(([kind, id, description]) => ({
    id,
    kind,
    description,
    keywords: [],
    onlyFor: /Claude Code/.test(description) ? ABOUT_CLAUDE_CODE : undefined,
    place: { type: 'built-in' },
  }));
}

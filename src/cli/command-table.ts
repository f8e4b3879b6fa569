import type { Command, OptionValues } from 'commander';
import type { Context } from './context.ts';

/** What a file in `commands/` exports. */
export interface CommandFile {
  /** What each line does. */
  examples: Record<string, string>;
  withFlags(command: Command): Command;
  /** `words` are the arguments that are no flags. Returns the exit status. */
  run(context: Context, flags: OptionValues, words: string[]): Promise<number>;
}

export type CommandRow = [name: string, summary: string, load: () => Promise<CommandFile>];

/** By job. A command's file is loaded only when the command is chosen. */
// biome-ignore format: a row to a line
export const COMMANDS: Record<string, CommandRow[]> = {
  Survey: [
    ['gaps', 'review only what is missing, and save the answers', () => import('./commands/gaps.ts')],
    ['make derived', 'recover sources from maps, beautify bundles, unpack an asar', () => import('./commands/make-derived.ts')],
  ],
  'Hand over': [
    ['run', 'have the packets studied, by one headless agent each', () => import('./commands/run.ts')],
    ['launch', 'start a coding agent, kept from what is off-limits', () => import('./commands/launch.ts')],
    ['diff', 'show what was changed in a copy', () => import('./commands/diff.ts')],
    ['apply', "bring a copy's changes into your project, or take that back", () => import('./commands/apply.ts')],
    ['status', 'list the packets, and the copies with their changes', () => import('./commands/status.ts')],
    ['discard', 'remove a copy', () => import('./commands/discard.ts')],
    ['make packets', 'cut the dispatch mapping into work that one agent can hold', () => import('./commands/make-packets.ts')],
    ['make copy', 'make or refresh a copy without what is off-limits', () => import('./commands/make-copy.ts')],
    ['mcp', 'serve agents over MCP, on standard input and output', () => import('./commands/mcp.ts')],
  ],
  'Look after agent tooling': [
    ['tools', 'list the skills, agents, commands, hooks and other tooling', () => import('./commands/tools.ts')],
    ['sync', "keep the list of tools in CLAUDE.md or AGENTS.md true", () => import('./commands/sync.ts')],
    ['usage', "find what to automate or remove, from Claude Code's history", () => import('./commands/usage.ts')],
    ['scout', 'name the skill that a task lacks, and how to install it', () => import('./commands/scout.ts')],
  ],
};

export const COMMAND_ROWS = Object.values(COMMANDS).flat();

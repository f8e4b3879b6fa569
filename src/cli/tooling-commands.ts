import { type Command, InvalidArgumentError, Option } from 'commander';
import { ARTIFACT_KINDS } from '../tooling/catalog/artifact.ts';
import { withCommonFlags } from './common-flags.ts';
import type { Context } from './context.ts';
import type { ScoutFlags } from './scout.ts';
import type { SyncFlags } from './sync.ts';
import type { ToolsFlags } from './tools.ts';
import type { UsageFlags } from './usage.ts';

function withToolingFlags(command: Command): Command {
  return withCommonFlags(command).option(
    '--workspace <dir>',
    "keep to the exclusions there (default: the project's workspace)",
  );
}

function withCatalogFlag(command: Command): Command {
  return command.option(
    '--catalog <path|url>',
    'also search this marketplace, folder of skills, JSON list or git URL (repeatable)',
    (path: string, earlier: string[] = []) => [...earlier, path],
  );
}

function addKinds(list: string, earlier: string[] = []): string[] {
  const kinds = list.split(',').map((kind) =>
    kind
      .trim()
      .toLowerCase()
      .replace(/(?<!instruction|setting)s$/, ''),
  );
  if (kinds.every((kind) => ARTIFACT_KINDS.some((known) => known === kind))) return [...earlier, ...kinds];
  throw new InvalidArgumentError(`Choose from ${ARTIFACT_KINDS.join(', ')}.`);
}

function positiveCount(text: string): number {
  if (/^0*[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 up.');
}

/** The commands about a project's agent tooling. `finish` gets the exit status of the one that ran. */
export function addToolingCommands(program: Command, context: Context, finish: (status: number) => void): void {
  withToolingFlags(program.command('tools'))
    .description('list the skills, agents, commands, hooks and other agent tooling')
    .option('--kind <kinds>', `only these, comma-separated: ${ARTIFACT_KINDS.join(', ')}`, addKinds)
    .addOption(
      new Option('--category <name>', 'A: plugin files, B: project configuration, F: memory, both: A and B').choices([
        'A',
        'B',
        'F',
        'both',
      ]),
    )
    .option('--check', "name the project's tooling that cannot work, and exit 1 if there is any")
    .option('--no-user', 'leave out your own folder, installed plugins and memory')
    .action(async (flags: ToolsFlags) => finish(await (await import('./tools.ts')).tools(context, flags)));

  withToolingFlags(program.command('sync'))
    .description("show how CLAUDE.md's list of tools differs from the real ones, and mend it")
    .option('--check', 'change nothing, and exit 1 if it differs (also without a terminal)')
    .option('-y, --yes', 'mend it without asking')
    .option('--undo', 'take back the last change')
    .option('--nudge', 'for a hook: one line if there are more than three discrepancies, and otherwise nothing')
    .action(async (flags: SyncFlags) => finish(await (await import('./sync.ts')).sync(context, flags)));

  withCatalogFlag(withToolingFlags(program.command('usage')))
    .description("find what to automate and what to remove, from Claude Code's transcripts")
    .option('--max-sessions <n>', 'read only the newest sessions (default: all)', positiveCount)
    .option('--all-projects', "read every project's transcripts")
    .option(
      '--apply <id...>',
      'show the change that carries out a suggestion, and ask; "bloat" names all that is unused',
    )
    .option('-y, --yes', 'apply it without asking')
    .option('--undo', 'take back the last change')
    .action(async (flags: UsageFlags) => finish(await (await import('./usage.ts')).usage(context, flags)));

  withCatalogFlag(withToolingFlags(program.command('scout')))
    .description('name the skill that a task lacks, and print how to install it')
    .argument('[task...]', 'what you want to do, in your own words')
    .option('--pick <id>', 'the verdict and the install command for the one that you choose')
    .option('--list', 'list what is installed, and what the catalogs hold')
    .option('--audit <file>', 'judge a task on each line, and add the gaps to skill-gaps.jsonl')
    .option('--verify', 'check every line and id of skill-gaps.jsonl, and exit 1 if one is wrong')
    .option('--log-procedure <text>', 'add the steps that were done to .discover/automation-gaps.md')
    .option(
      '--verdict <verdict>',
      'for --log-procedure: covered-installed, covered-catalog, covered-agent, proposed-accepted or proposed-declined',
    )
    .action(async (words: string[], flags: ScoutFlags) =>
      finish(await (await import('./scout.ts')).scout(context, words, flags)),
    );
}

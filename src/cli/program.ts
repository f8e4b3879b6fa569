import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { UsageError, UserError } from '../system/errors.ts';
import { ARTIFACT_KINDS } from '../tooling/artifacts/artifact.ts';
import { asLines, type Context, EXIT, notify } from './context.ts';
import { type SurveyFlags, withSurveyFlags } from './survey-flags.ts';

const EXAMPLES = `
Examples:
  discover                              the wizard, on this folder
  discover ../api --yes                 no prompts
  discover --off-limits vendor/ --reason "Not ours" --off-limits port:5432
  discover --yes --web --json           look it up online, and print the JSON
  discover gaps                         review what is missing
  discover tools                        browse the skills, agents and hooks here
  discover scout "verify a webhook"     which skill does this task lack?
  discover --check                      in CI: is the inventory still true?

Exit status: 0 done, 1 failed or out of date, 2 bad arguments, 130 interrupted.`;

function withCommonFlags(command: Command): Command {
  return command
    .option('--project <dir>', 'the folder whose agent tooling is meant (default: this one)')
    .option('--json', 'print the result as JSON');
}

function withCatalogFlag(command: Command): Command {
  return command.option(
    '--catalog <path>',
    'also search this marketplace, folder of skills or JSON list (repeatable)',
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

/** Runs one command line, and returns its exit status. Each command's code is loaded only when it is chosen. */
export async function runCommand(args: string[], context: Context): Promise<number> {
  let status: number = EXIT.done;
  const program = new Command('discover')
    .exitOverride()
    .enablePositionalOptions()
    .helpCommand(false)
    .showHelpAfterError('Run discover --help to see what it takes.')
    .configureOutput({
      writeOut: context.stdout,
      writeErr: context.stderr,
      outputError: (text, write) =>
        write(
          asLines(
            text
              .replace(/^error:/, 'discover:')
              .trimEnd()
              .split('\n'),
          ),
        ),
    });

  withCommonFlags(withSurveyFlags(program))
    .description(
      'Finds what there is to learn from in a codebase, what is off-limits and what is missing, and writes workspace/inventory.md.',
    )
    .option('-y, --yes', 'ask nothing (also without a terminal, and with --json)')
    .option('--check', 'write nothing; list what changed, and exit 1 if anything did')
    .version(manifest.version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .addHelpText('after', EXAMPLES)
    .action(async (target: string, flags: SurveyFlags) => {
      status = await (await import('./survey.ts')).survey(context, target, flags);
    });

  withCommonFlags(withSurveyFlags(program.command('gaps')))
    .description('review only the gaps, and save the answers')
    .option('-y, --yes', 'only list them (also without a terminal, and with --json)')
    .action(async (target: string, flags: SurveyFlags) => {
      status = await (await import('./gaps.ts')).gaps(context, target, flags);
    });

  withCommonFlags(program.command('tools'))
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
    .option('--no-user', 'leave out your own folder, installed plugins and memory')
    .action(async (flags) => {
      status = await (await import('./tools.ts')).tools(context, flags);
    });

  withCommonFlags(program.command('sync'))
    .description("show how CLAUDE.md's list of tools differs from the real ones, and mend it")
    .option('--check', 'change nothing, and exit 1 if it differs (also without a terminal)')
    .option('-y, --yes', 'mend it without asking')
    .option('--undo', 'take back the last change')
    .action(async (flags) => {
      status = await (await import('./sync.ts')).sync(context, flags);
    });

  withCatalogFlag(withCommonFlags(program.command('usage')))
    .description("find what to automate and what to remove, from Claude Code's transcripts")
    .option('--max-sessions <n>', 'read only the newest sessions (default: all)', positiveCount)
    .option('--all-projects', "read every project's transcripts")
    .action(async (flags) => {
      status = await (await import('./usage.ts')).usage(context, flags);
    });

  withCatalogFlag(withCommonFlags(program.command('scout')))
    .description('name the skill that a task lacks, and print how to install it')
    .argument('[task...]', 'what you want to do, in your own words')
    .option('--audit <file>', 'judge a task on each line, and add the gaps to skill-gaps.jsonl')
    .option('--verify', 'check every line and id of skill-gaps.jsonl, and exit 1 if one is wrong')
    .option('--log-procedure <text>', 'add the steps that were done to .discover/automation-gaps.md')
    .option(
      '--verdict <verdict>',
      'for --log-procedure: covered-installed, covered-catalog, covered-agent, proposed-accepted or proposed-declined',
    )
    .action(async (words: string[], flags) => {
      status = await (await import('./scout.ts')).scout(context, words, flags);
    });

  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badArguments;
    if (!(error instanceof UserError)) throw error;
    notify(context, error.message);
    return error instanceof UsageError ? EXIT.badArguments : EXIT.failed;
  }
}

import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { ArgumentError, UserError } from '../system/errors.ts';
import { passFlagsDown, withCommonFlags } from './common-flags.ts';
import { asLines, contextIn, EXIT, type Surroundings } from './context.ts';
import { HAND_OVER_HELP, withHandOverCommand } from './hand-over-commands.ts';
import { type SurveyFlags, withSurveyFlags } from './survey-flags.ts';
import { addToolingCommands } from './tooling-commands.ts';

const EXAMPLES = `
Examples:
  discover                              the wizard, on this folder
  discover ../api --yes                 no prompts
  discover npm:degit@2.8.4              a published package; or a git URL, or an archive
  discover --off-limits vendor/ --reason "Not ours" --off-limits port:5432
  discover --yes --web --json           look it up online, and print the JSON
  discover launch claude                hand the inventory to an agent
  discover gaps                         review what is missing
  discover tools                        browse the skills, agents and hooks here
  discover sync                         keep CLAUDE.md's list of them true
  discover usage                        what to automate, and what to remove
  discover scout "verify a webhook"     which skill does this task lack?
  discover --check                      in CI: is the inventory still true?

Exit status: 0 done, 1 failed or out of date, 2 bad arguments, 130 interrupted.`;

/** Runs one command line, and returns its exit status. Each command's code is loaded only when it is chosen. */
export async function runCommand(args: string[], surroundings: Surroundings): Promise<number> {
  const context = contextIn(surroundings);
  let status: number = EXIT.done;
  const finish = (result: number): void => {
    status = result;
  };
  const program = new Command('discover')
    .exitOverride()
    .enablePositionalOptions()
    .helpCommand(false)
    .hook('preSubcommand', passFlagsDown)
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
    .option('--mcp', 'serve agents over MCP, on standard input and output; the other flags set what they may do')
    .option('--remote', 'with --mcp: let agents name git URLs and packages')
    .version(manifest.version, '-V, --version', 'print the version')
    .helpOption('-h, --help', 'print this help')
    .addHelpText('after', `${HAND_OVER_HELP}\n${EXAMPLES}`)
    .action(async (target: string, flags: SurveyFlags) =>
      finish(await (await import('./survey.ts')).survey(context, target, flags)),
    );

  withCommonFlags(withSurveyFlags(program.command('gaps')))
    .description('review only the gaps, and save the answers')
    .option('-y, --yes', 'only list them (also without a terminal, and with --json)')
    .action(async (target: string, flags: SurveyFlags) =>
      finish(await (await import('./gaps.ts')).gaps(context, target, flags)),
    );

  addToolingCommands(program, context, finish);

  try {
    await program.parseAsync(withHandOverCommand(program, args, context, finish), { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badArguments;
    if (!(error instanceof UserError)) throw error;
    context.notify(error.withFlags);
    return error instanceof ArgumentError ? EXIT.badArguments : EXIT.failed;
  }
}

import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { ArgumentError, UserError } from '../system/errors.ts';
import { COMMAND_ROWS, type CommandFile } from './command-table.ts';
import { asLines, contextIn, EXIT, type Surroundings } from './context.ts';
import { examplesHelp, folderHint, helpArguments, needsMore, noSuchCommand, PROGRAM_HELP } from './help.ts';
import { withHandOverFlags } from './shared-flags.ts';
import { type SurveyFlags, withSurveyFlags } from './survey-flags.ts';

type Runner = (file: Pick<CommandFile, 'run'>, command: Command) => Promise<void>;

/** A command's flags may come before its name. Any other flag there would be silently lost. */
function passFlagsDown(parent: Command, command: Command): void {
  for (const option of parent.options) {
    const key = option.attributeName();
    if (parent.getOptionValueSource(key) !== 'cli') continue;
    if (!command.options.some((own) => own.attributeName() === key))
      throw new ArgumentError(
        `The command "${command.name()}" does not take ${option.long}. ${folderHint(command.name())}`,
      );
    command.setOptionValueWithSource(key, parent.getOptionValue(key), 'cli');
  }
  command.opts<Partial<SurveyFlags>>().items?.push(...parent.opts<SurveyFlags>().items);
}

function addCommands(program: Command, run: Runner): void {
  const loaders = new Map<Command, () => Promise<CommandFile>>();
  const prepare = async (parent: Command, command: Command): Promise<void> => {
    const file = await loaders.get(command)?.();
    file?.withFlags(command).action(() => run(file, command));
    if (file) command.addHelpText('after', examplesHelp(file.examples));
    passFlagsDown(parent, command);
  };
  const add = (parent: Command, word: string, name = word): Command => {
    const hint = name === word ? ` ${folderHint(name)}` : '';
    return parent.command(word).showHelpAfterError(`Run discover ${name} --help to see what it takes.${hint}`);
  };
  /** The first of two words, such as `make`. */
  const addGroup = (word: string): Command => {
    const group = withHandOverFlags(add(program, word)).usage('<command> [options]').argument('[words...]');
    return group.hook('preSubcommand', prepare).action(([typed]: string[]) => {
      const choices = group.commands.map((command) => command.name());
      throw typed === undefined ? needsMore(word, choices) : noSuchCommand(`${word} ${typed}`, choices);
    });
  };
  for (const [name, summary, load] of COMMAND_ROWS) {
    const [first = name, second] = name.split(' ');
    const parent = second ? (program.commands.find((group) => group.name() === first) ?? addGroup(first)) : program;
    loaders.set(add(parent, second ?? first, name).description(summary), load);
    if (second) parent.addHelpText('after', `${parent.commands.length === 1 ? '\nExamples:\n' : ''}  discover ${name}`);
  }
  // Last, or the commands would inherit it. The program's own help lists them by job.
  program.hook('preSubcommand', prepare).configureHelp({ visibleCommands: () => [] });
}

/** Runs one command line, and returns its exit status. */
export async function runCommand(args: string[], surroundings: Surroundings): Promise<number> {
  const context = contextIn(surroundings);
  let status: number = EXIT.done;
  const run: Runner = async (file, command) => {
    status = await file.run(context, command.opts(), command.args);
  };
  const program = new Command('discover')
    .exitOverride()
    .enablePositionalOptions()
    .helpOption('-h, --help', 'print this help')
    .showHelpAfterError('Run discover --help to see what it takes.')
    .configureOutput({
      writeOut: context.stdout,
      writeErr: context.stderr,
      outputError: (text) => context.stderr(asLines(text.replace(/^error:/, 'discover:').match(/.+/g) ?? [])),
    });
  withSurveyFlags(program)
    .usage('[options] [target]\n       discover <command> [options]')
    .description(
      'Finds what there is to learn from in a codebase, what is off-limits and what is missing, and writes workspace/inventory.md.',
    )
    .option('-y, --yes', 'ask nothing (also without a terminal, and with --json)')
    .option('--check', 'write nothing; list what changed, and exit 1 if anything did')
    .option('--mcp', 'the same as discover mcp')
    .option('--remote', 'with --mcp: let agents name git URLs and packages')
    .version(manifest.version, '-V, --version', 'print the version')
    .addHelpText('after', PROGRAM_HELP)
    .action(async (_, { mcp }: SurveyFlags) =>
      run(await (mcp ? import('./commands/mcp.ts') : import('./survey.ts')), program),
    );
  addCommands(program, run);

  try {
    await program.parseAsync(args[0] === 'help' ? helpArguments(args) : args, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badArguments;
    if (!(error instanceof UserError)) throw error;
    context.notify(error.withFlags);
    return error instanceof ArgumentError ? EXIT.badArguments : EXIT.failed;
  }
}

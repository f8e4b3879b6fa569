import type { Command } from 'commander';
import { ArgumentError } from '../system/errors.ts';
import type { SurveyFlags } from './survey-flags.ts';

export function withCommonFlags(command: Command): Command {
  return command
    .option('--project <dir>', 'the folder whose agent tooling is meant (default: this one)')
    .option('--json', 'print the result as JSON');
}

/** A command's flags may come before its name. Any other flag there would be silently lost. */
export function passFlagsDown(program: Command, command: Command): void {
  for (const option of program.options) {
    const key = option.attributeName();
    if (program.getOptionValueSource(key) !== 'cli') continue;
    if (!command.options.some((own) => own.attributeName() === key)) {
      const name = command.name();
      throw new ArgumentError(
        `The command "${name}" does not take ${option.long}. To survey a folder of that name, write ./${name}.`,
      );
    }
    command.setOptionValue(key, program.getOptionValue(key));
  }
  command.opts<Partial<SurveyFlags>>().items?.push(...program.opts<SurveyFlags>().items);
}

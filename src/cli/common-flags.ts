import type { Command } from 'commander';
import { UsageError } from '../system/errors.ts';

export function withCommonFlags(command: Command): Command {
  return command
    .option('--project <dir>', 'the folder whose agent tooling is meant (default: this one)')
    .option('--json', 'print the result as JSON');
}

/** A switch or `--project` may come before the command's name. Any other flag there would be silently lost. */
export function passFlagsDown(program: Command, command: Command): void {
  for (const option of program.options) {
    const key = option.attributeName();
    if (program.getOptionValueSource(key) !== 'cli') continue;
    const isShared = command.options.some((own) => own.attributeName() === key);
    if (!isShared || (option.required && key !== 'project')) {
      const name = command.name();
      const advice = isShared ? `Put it after "${name}"` : `To survey a folder of that name, write ./${name}`;
      throw new UsageError(`${option.long} does not work before the command "${name}". ${advice}.`);
    }
    command.setOptionValue(key, program.getOptionValue(key));
  }
}

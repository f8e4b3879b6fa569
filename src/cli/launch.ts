import { type LaunchResult, launch as prepare } from '../hand-over/launch/command.ts';
import type { LaunchOptions } from '../session/options.ts';
import { asJson } from '../text/json.ts';
import { shellWord } from '../text/printable.ts';
import { asLines, type Context, EXIT } from './context.ts';

export type LaunchFlags = LaunchOptions & { json?: boolean; print?: boolean };

function shellLine({ command, cwd, env }: LaunchResult): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${shellWord(value)}`);
  return `cd ${shellWord(cwd)} && ${[...variables, ...command.map(shellWord)].join(' ')}`;
}

/** `discover launch AGENT` */
export async function launch(context: Context, flags: LaunchFlags): Promise<number> {
  const result = await prepare(context, flags, !flags.print);
  const { command, cwd, env, open } = result;
  const where = flags.inPlace ? 'the target itself' : 'the allowed copy';
  context.notify(
    `${command[0]} ${flags.print ? 'would start' : 'starts'} in ${where}, ${cwd}`,
    open.length > 0 ? `Not stopped: ${open.join(' ')}` : 'What is off-limits is closed to its tools and its commands.',
  );
  if (!flags.print) return context.system.foreground(command, { cwd, env });
  context.stdout(flags.json ? asJson(result) : asLines([shellLine(result)]));
  return EXIT.done;
}

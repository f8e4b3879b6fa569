// `discover make` and `discover launch` alone survey a folder of that name, so these commands have two words.

import { Command, InvalidArgumentError } from 'commander';
import { BUDGET_ADVICE, parseBudget } from '../decisions/budget.ts';
import { ArgumentError } from '../system/errors.ts';
import { withCommonFlags } from './common-flags.ts';
import type { Context } from './context.ts';
import type { LaunchFlags } from './launch.ts';
import type { MakeFlags } from './make.ts';

export const HAND_OVER_HELP = `
Handing over (each takes --help):
  launch <agent> [-- args...]  start claude, codex, gemini or opencode, kept from what is off-limits
  make packets                 cut the dispatch mapping into work that one agent can hold
  make copy [folder]           make or refresh a copy without what is off-limits
  make derived                 recover sources from maps, beautify bundles, unpack an asar`;

function tokenCount(typed: string): number {
  const count = parseBudget(typed);
  if (count) return count;
  throw new InvalidArgumentError(BUDGET_ADVICE);
}

function commands(program: Command, context: Context, finish: (status: number) => void): Command[] {
  const command = (name: string, description: string): Command =>
    withCommonFlags(new Command(name).copyInheritedSettings(program))
      .description(description)
      .option('--workspace <dir>', 'the folder that holds the inventory (default: ./workspace)');
  return [
    command('launch', 'Starts a coding agent in the allowed copy, with rules that close the original.')
      .usage('<agent> [options] [-- args...]')
      .argument('<agent>', 'claude, codex, gemini or opencode')
      .argument('[args...]', 'for the agent, in place of the opening prompt')
      .option('--in-place', 'start it in the target itself, with the strongest rules that it has')
      .option('--pipeline <name>', "greenfield: start that plugin's analysis on this plan (claude only)")
      .option('--packet <id>', 'start it on this one packet')
      .option('--print', 'prepare everything and print the command, but start nothing')
      .action(async (agent: string, args: string[], flags: LaunchFlags) =>
        finish(await (await import('./launch.ts')).launch(context, { ...flags, agent, args })),
      ),
    command('make packets', 'Cuts the dispatch mapping into packets that one agent can hold, each with a brief.')
      .option('--budget <tokens>', 'the most tokens in a packet; remembered (default: 100,000)', tokenCount)
      .action(async (flags: MakeFlags) => finish(await (await import('./make.ts')).makePackets(context, flags))),
    command('make derived', 'Recovers sources from maps, beautifies minified files and unpacks an asar.').action(
      async (flags: MakeFlags) => finish(await (await import('./make.ts')).makeDerived(context, flags)),
    ),
    command('make copy', 'Makes or refreshes a copy of the target without what is off-limits.')
      .argument('[folder]', 'where (default: in your cache folder)')
      .action(async (folder: string | undefined, flags: MakeFlags) =>
        finish(await (await import('./make.ts')).makeCopy(context, { ...flags, folder })),
      ),
  ];
}

/** Adds the command that the arguments name, if they name one. Returns them with its name as one word. */
export function withHandOverCommand(
  program: Command,
  args: string[],
  context: Context,
  finish: (status: number) => void,
): string[] {
  if (!args.includes('make') && !args.includes('launch')) return args;
  const all = commands(program, context, finish);
  const takesValue = (arg: string | undefined): boolean =>
    [program, ...all].some(({ options }) => options.some(({ long, required }) => required && long === arg));
  const [first, second] = args.flatMap((arg, at) => (arg.startsWith('-') || takesValue(args[at - 1]) ? [] : at));
  if (first === undefined || second === undefined) return args;
  const name = args[first] === 'make' ? `make ${args[second]}` : args[first];
  const chosen = all.find((command) => command.name() === name);
  if (!chosen && args[first] === 'make') {
    const known = all.flatMap((command) => command.name().split(' ')[1] ?? []);
    throw new ArgumentError(`There is no "discover ${name}". Choose from: ${known.join(', ')}.`);
  }
  if (!chosen) return args;
  program.addCommand(chosen);
  return name === args[first] ? args : args.with(first, chosen.name()).toSpliced(second, 1);
}

import type { Command } from 'commander';
import { LAUNCHABLE_AGENTS } from '../../agents/agents.ts';
import { absoluteFor } from '../../command/caller.ts';
import { changesIn } from '../../hand-over/changes/changes.ts';
import { changedFiles } from '../../hand-over/copy/base.ts';
import { findCopy } from '../../hand-over/copy/register.ts';
import { type LaunchResult, launch as prepare } from '../../hand-over/launch/command.ts';
import { commandFor } from '../../hand-over/next-command.ts';
import type { LaunchOptions } from '../../hand-over/options.ts';
import { realPathOf } from '../../system/files.ts';
import { shellWord } from '../../text/printable.ts';
import { counted, shortList } from '../../text/wording.ts';
import { type Context, finish } from '../context.ts';
import { needsMore } from '../help.ts';
import { review } from '../review.ts';
import { withHandOverFlags } from '../shared-flags.ts';

export const examples = {
  'discover launch claude': 'start Claude Code in the allowed copy',
  'discover launch claude --task "Fix the login"': 'have a task done in a copy of its own',
  'discover launch codex --print': 'print the command, and start nothing',
};

const PROGRAMS = LAUNCHABLE_AGENTS.map(({ program }) => program);

export const withFlags = (command: Command): Command =>
  withHandOverFlags(command)
    .usage('<agent> [options] [-- args...]')
    .argument('[agent]', PROGRAMS.join(', '))
    .argument('[args...]', 'for the agent, in place of the opening prompt')
    .option('--task <text>', 'start it on this task, in a copy of its own')
    .option('--copy <name>', "the name for the task's copy, or the copy to go back to")
    .option('--in-place', 'start it in the target itself, with what is off-limits hidden')
    .option('--no-sandbox', 'start it without the sandbox, and say what that leaves open')
    .option('--pipeline <name>', "greenfield: start that plugin's analysis on this plan (claude only)")
    .option('--packet <id>', 'start it on this one packet')
    .option('--full-history', 'take the time to copy every commit of a long history')
    .option('--print', 'prepare everything and print the command, but start nothing');

type LaunchFlags = Omit<LaunchOptions, 'agent'> & { json?: boolean; print?: boolean; sandbox?: boolean };

function shellLine({ command, cwd, env }: LaunchResult): string {
  const variables = Object.entries(env).map(([name, value]) => `${name}=${shellWord(value)}`);
  return `cd ${shellWord(cwd)} && ${[...variables, ...command.map(shellWord)].join(' ')}`;
}

function outcome(context: Context, flags: LaunchFlags, agent: string, name: string): string[] {
  const { system } = context;
  const folder = realPathOf(system.files, absoluteFor(context, flags.workspace ?? 'workspace'));
  const changed = changedFiles(system, findCopy(system, { folder }, name)).map(({ place }) => place);
  const next = (command: string): string => commandFor(command, name, flags);
  if (changed.length > 0)
    return [
      `${counted(changed.length, 'file')} changed in the copy ${name}: ${shortList(changed, 5)}`,
      `To review: ${next('diff')}`,
      `To bring it into your files: ${next('apply')}`,
    ];
  if ((flags.task ?? flags.copy) === undefined) return [];
  return [
    `Nothing has changed in the copy ${name}.`,
    `To go on: ${next(`launch ${agent} --copy`)}`,
    `To remove it: ${next('discard')}`,
  ];
}

export async function run(context: Context, flags: LaunchFlags, [agent, ...args]: string[]): Promise<number> {
  if (agent === undefined) throw needsMore('launch', PROGRAMS);
  const result = await prepare(context, { ...flags, agent, args, noSandbox: flags.sandbox === false }, !flags.print);
  const { command, cwd, env, open } = result;
  const where = flags.inPlace ? 'the target itself' : 'the allowed copy';
  context.notify(
    `${agent} ${flags.print ? 'would start' : 'starts'} in ${where}, ${cwd}`,
    open.length > 0 ? `Not stopped: ${open.join(' ')}` : 'What is off-limits is closed to its tools and its commands.',
  );
  if (flags.print) return finish(context, flags.json ? result : [shellLine(result)]);
  const status = await context.system.foreground(command, { cwd, env });
  if (result.copy === undefined) return status;
  if (context.terminal && !flags.json) {
    const changes = await changesIn(context, { workspace: flags.workspace, project: flags.project, copy: result.copy });
    if (changes.files.length > 0) return (await review(context, context.terminal, changes, flags)) || status;
  }
  context.notify(...outcome(context, flags, agent, result.copy));
  return status;
}

import type { Commands } from '../../../knowledge/manifest.ts';
import { RUNNERS } from '../shell/declared-tasks.ts';
import { areOfOneEcosystem } from './claims.ts';
import type { CommandPattern } from './usage-gap.ts';

/** Safe in a shell and in Markdown. */
const PLAIN_COMMAND = /^[\w./][\w .:/+=@,-]{0,199}$/;
const TYPE_CHECKER = /^(tsc|mypy|pyright|phpstan)\b/;

/** What the project's own files say can be run. */
export interface DeclaredCommands {
  /** The names of the scripts and targets of the project and its packages. */
  tasks: ReadonlySet<string>;
  /** Those at its top, each after its runner: `make lint`. */
  topTasks: ReadonlySet<string>;
  /** The commands at its top, the project's own tasks first. */
  commands: Commands[];
  hasFile(path: string): boolean;
}

function taskOf({ pattern }: CommandPattern): { runner: string; name: string } | undefined {
  const [, runner = '', name = ''] = /^(\S+) (?:run |task )?(\S+)$/.exec(pattern) ?? [];
  return RUNNERS.has(runner) ? { runner, name } : undefined;
}

/** The line that does this at the project's top, as the project declares it. No word of it is a transcript's. */
export function declaredLine(
  command: CommandPattern,
  { topTasks, commands, hasFile }: DeclaredCommands,
): string | undefined {
  const { pattern, purpose, worksAtTop, isUnlisted } = command;
  const task = taskOf(command);
  if (task && topTasks.has(`${task.runner} ${task.name}`)) return pattern;
  const isPlainJob = !task || task.name === purpose;
  const job = TYPE_CHECKER.test(pattern) ? 'typecheck' : purpose;
  const declared = commands
    .flatMap((jobs) => Object.entries(jobs).flatMap(([name, line]) => (isPlainJob && name === job ? line : [])))
    .find((line) => PLAIN_COMMAND.test(line) && areOfOneEcosystem(line, pattern));
  return declared ?? (worksAtTop && !task && (!isUnlisted || hasFile(pattern)) ? pattern : undefined);
}

/** What a skill may call it: a declared line, a well-known program, or one of the project's scripts. */
export function nameFor(command: CommandPattern, declared: DeclaredCommands): string | undefined {
  const { pattern, purpose, isUnlisted } = command;
  const task = taskOf(command);
  const isOurs = task
    ? declared.tasks.has(task.name) || (purpose === 'install' && !pattern.includes('*'))
    : !/^mcp__|\*/.test(pattern) && (!isUnlisted || declared.hasFile(pattern.replace(/^\S+ /, '')));
  return declaredLine(command, declared) ?? (isOurs ? pattern : undefined);
}

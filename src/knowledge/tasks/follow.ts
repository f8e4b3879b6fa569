// Follows a typed command through the project's tasks to the programs that it runs in the end.
import { posix } from 'node:path';
import { commandsIn } from '../../text/shell.ts';
import { type Invocation, invocationsOf, unwrapped } from './invocations.ts';
import type { Task, TasksIn } from './task.ts';

/** One program with its arguments. */
export interface Run {
  /** Without what wraps the program: `pytest -q` for `uv run pytest -q`. */
  line: string;
  /** Undefined after a change to a folder that cannot be told. */
  folder: string | undefined;
}

const DEEPEST = 20;
/** A package manager's own commands win over a script of the same name, unless it is asked for with `run`. */
const BUILT_IN = /^(npm|pnpm|yarn|bun|composer|pdm|pipenv|pixi|hatch|mise) (install|ci|i|add|update|publish|pack)( |$)/;

/** Where `cd` leads. Undefined when that is outside the checkout, or not known. */
export function moved(folder: string | undefined, to: string | undefined): string | undefined {
  if (folder === undefined || to === undefined || /^[-/~]|^\w:|[$`{*]/.test(to)) return undefined;
  const path = posix.join(folder, to, './');
  return path.startsWith('../') ? undefined : path.replace(/^\.\/$/, '');
}

function isAskedFor({ runner, name, isDefault }: Task, invocation: Invocation, wanted: string | undefined): boolean {
  if (runner !== invocation.runner) return false;
  if (wanted === undefined) return isDefault === true;
  return wanted.endsWith('*') ? name.startsWith(wanted.replace(/\*+$/, '')) : name === wanted;
}

/** The declared tasks that an unwrapped line starts, with their folder and arguments. */
function callIn(line: string, tasksIn: TasksIn, from: string | undefined) {
  for (const invocation of BUILT_IN.test(line) ? [] : invocationsOf(line)) {
    const folder = moved(from, invocation.folder);
    const declared = folder === undefined ? [] : tasksIn(folder);
    const names = invocation.names.length > 0 ? invocation.names : [undefined];
    const tasks = names.flatMap((name) => declared.filter((task) => isAskedFor(task, invocation, name)));
    if (folder !== undefined && tasks.length > 0) return { tasks, folder, args: invocation.args };
  }
  return undefined;
}

/** The declared tasks that a command starts itself, however it is spelled: `yarn lint` or `npm run -s lint`. */
export function tasksStartedBy(script: string, tasksIn: TasksIn, folder = ''): Task[] {
  return commandsIn(script).flatMap(({ words }) => callIn(unwrapped(words), tasksIn, folder)?.tasks ?? []);
}

class Follower {
  readonly runs: Run[] = [];
  private readonly seen = new Set<Task>();

  constructor(private readonly tasksIn: TasksIn) {}

  script(script: string, start: string | undefined, callers: readonly Task[], args: string[] = []): void {
    let folder = start;
    const commands = commandsIn(script);
    for (const [place, { words }] of commands.entries()) {
      const line = unwrapped(place === commands.length - 1 ? [...words, ...args] : words);
      const inline = /^(?:ba|z)?sh -\w*c (\S*(?:\u00a0\S*)*)/.exec(line)?.[1];
      const call = callIn(line, this.tasksIn, folder);
      if (/^(cd|pushd|popd)$/.test(words[0] ?? '')) folder = moved(folder, words[1]);
      else if (inline) this.script(inline.replaceAll('\u00a0', ' '), folder, callers);
      // An alias may wrap the built-in task of its own name.
      else if (!call || call.tasks.some((task) => callers.includes(task))) this.runs.push({ line, folder });
      else for (const task of call.tasks) this.task(task, call.folder, callers, call.args);
    }
  }

  task(task: Task, folder: string, callers: readonly Task[], args: string[] = []): void {
    if (this.seen.has(task) || callers.length > DEEPEST) return;
    this.seen.add(task);
    const chain = [...callers, task];
    for (const need of task.needs ?? []) {
      const needed = this.tasksIn(folder).find(({ runner, name }) => runner === task.runner && name === need);
      if (needed) this.task(needed, folder, chain);
      // It is a file, or is declared where we do not read.
      else this.runs.push({ line: `${task.runner} ${need}`, folder });
    }
    if (!task.body) this.runs.push({ line: unwrapped(task.command.split(' ')), folder });
    for (const [place, step] of task.body?.entries() ?? [])
      this.script(step, folder, chain, place + 1 === task.body?.length ? args : []);
  }
}

/** What a shell script or a task runs in the end, in order. A task that is reached twice counts once. */
export function follow(start: string | Task, tasksIn: TasksIn = () => [], folder = ''): Run[] {
  const follower = new Follower(tasksIn);
  if (typeof start === 'string') follower.script(start, folder, []);
  else follower.task(start, folder, []);
  return follower.runs;
}

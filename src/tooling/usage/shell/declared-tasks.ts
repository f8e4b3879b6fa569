import { join } from 'node:path';
import type { Guard } from '../../../file-index/guard.ts';
import { attempt } from '../../../system/files.ts';
import { parseJson, parseToml, parseYaml } from '../../../text/formats.ts';
import { words } from '../../../text/lists.ts';
import { captures, keysAt } from '../../../text/loose-data.ts';
import { textIn } from '../bodies.ts';

const MOST_FOLDERS = 200;
const TASK_NAME = /^\w[\w:./+-]{0,59}$/;

const TASK_FILES: [runners: string, name: RegExp, tasksIn: (text: string) => string[]][] = [
  ['npm pnpm yarn bun', /^package\.json$/, (text) => keysAt(parseJson(text), 'scripts')],
  ['composer', /^composer\.json$/, (text) => keysAt(parseJson(text), 'scripts')],
  ['deno', /^deno\.jsonc?$/, (text) => keysAt(parseJson(text), 'tasks')],
  ['make', /^(GNU)?makefile$|\.mk$/i, (text) => captures(text, /^(\w[\w ./+-]{0,200}):(?!:?=)/gm).flatMap(words)],
  ['just', /^\.?justfile$/i, (text) => captures(text, /^@?(\w[\w-]*)(?: [^:\n]{0,200})?:(?!=)/gm)],
  ['mise', /^\.?mise(\.\w+)?\.toml$/, (text) => keysAt(parseToml(text), 'tasks')],
  ['task', /^taskfile\.ya?ml$/i, (text) => keysAt(parseYaml(text), 'tasks')],
];
/** The runners whose tasks are read. */
export const RUNNERS = new Set(TASK_FILES.flatMap(([runners]) => words(runners)));
/** Each script in one of these is a task of mise's. */
const TASK_FOLDERS = words('mise-tasks .mise-tasks mise/tasks .mise/tasks .config/mise/tasks');

/** The scripts and targets that the project and its packages declare. Such a name is no secret, so a pattern may show it. */
export function declaredTasks(guard: Guard, packages: string[]): Record<'tasks' | 'topTasks', Set<string>> {
  const { files, project } = guard;
  const namesIn = (folder: string): string[] =>
    guard.hides(folder) ? [] : (attempt(() => files.list(folder)) ?? []).map(({ name }) => name);
  const inFiles = [project, ...packages.slice(0, MOST_FOLDERS)].flatMap((folder) =>
    namesIn(folder).flatMap((file) => {
      const [runners = '', , tasksIn] = TASK_FILES.find(([, pattern]) => pattern.test(file)) ?? [];
      const names = attempt(() => tasksIn?.(textIn(guard, join(folder, file)))) ?? [];
      return names.map((name) => ({ name, runners: folder === project ? words(runners) : [] }));
    }),
  );
  const scripts = TASK_FOLDERS.flatMap((folder) => namesIn(join(project, folder)));
  const all = [...inFiles, ...scripts.map((file) => ({ name: file.replace(/\.\w+$/, ''), runners: ['mise'] }))].filter(
    ({ name }) => TASK_NAME.test(name),
  );
  return {
    tasks: new Set(all.map(({ name }) => name)),
    topTasks: new Set(all.flatMap(({ name, runners }) => runners.map((runner) => `${runner} ${name}`))),
  };
}

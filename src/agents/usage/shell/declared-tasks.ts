import { join } from 'node:path';
import type { Guard } from '../../../file-index/guard.ts';
import { attempt } from '../../../system/files.ts';
import { parseJson, parseToml, parseYaml } from '../../../text/formats.ts';
import { words } from '../../../text/lists.ts';
import { captures, keysAt } from '../../../text/loose-data.ts';
import { textIn } from '../bodies.ts';

const MOST_FOLDERS = 200;
const TASK_NAME = /^\w[\w:./+-]{0,59}$/;

const TASK_FILES: [name: RegExp, tasksIn: (text: string) => string[]][] = [
  [/^(package|composer)\.json$/, (text) => keysAt(parseJson(text), 'scripts')],
  [/^deno\.jsonc?$/, (text) => keysAt(parseJson(text), 'tasks')],
  [/^(GNU)?makefile$|\.mk$/i, (text) => captures(text, /^(\w[\w ./+-]{0,200}):(?!:?=)/gm).flatMap(words)],
  [/^\.?justfile$/i, (text) => captures(text, /^@?(\w[\w-]*)(?: [^:\n]{0,200})?:(?!=)/gm)],
  [/^\.?mise(\.\w+)?\.toml$/, (text) => keysAt(parseToml(text), 'tasks')],
  [/^taskfile\.ya?ml$/i, (text) => keysAt(parseYaml(text), 'tasks')],
];
/** Each script in one of these is a task of mise's. */
const TASK_FOLDERS = words('mise-tasks .mise-tasks mise/tasks .mise/tasks .config/mise/tasks');

/** The scripts and targets that the project and its packages declare. Such a name is no secret, so a pattern may show it. */
export function declaredTasks(guard: Guard, packages: string[]): Set<string> {
  const { files, project } = guard;
  const namesIn = (folder: string): string[] =>
    guard.hides(folder) ? [] : (attempt(() => files.list(folder)) ?? []).map(({ name }) => name);
  const inFiles = [project, ...packages.slice(0, MOST_FOLDERS)].flatMap((folder) =>
    namesIn(folder).flatMap((name) => {
      const tasksIn = TASK_FILES.find(([pattern]) => pattern.test(name))?.[1];
      return attempt(() => tasksIn?.(textIn(guard, join(folder, name)))) ?? [];
    }),
  );
  const scripts = TASK_FOLDERS.flatMap((folder) => namesIn(join(project, folder)));
  return new Set([...inFiles, ...scripts.map((name) => name.replace(/\.\w+$/, ''))].filter((it) => TASK_NAME.test(it)));
}

// A Python project's own tasks, in whichever runner it keeps them.

import { parseToml } from '../../../text/formats.ts';
import { at, captures, keysAt } from '../../../text/loose-data.ts';
import { scanCalls } from '../../build-code/scan.ts';
import { tasksByName } from '../../job-names.ts';
import type { Commands, ManifestSource } from '../../manifest.ts';
import { fileAt } from '../../tree.ts';
import type { Environment } from './environment.ts';

function toxTasks({ folder, head, parsed }: ManifestSource, settings: unknown, tox: string): Commands {
  const ini = head(fileAt(folder, 'tox.ini'));
  const table = parsed(fileAt(folder, 'tox.toml'), parseToml) ?? at(settings, 'tox');
  const names = [...captures(ini, /^\[testenv:([\w-]+)\]/gm), ...keysAt(table, 'env')];
  const base =
    /^\[testenv\]\s*$((?:\n(?!\[).*)*)/m.exec(ini.replaceAll('\r', ''))?.[1] ??
    JSON.stringify(at(table, 'env_run_base') ?? '');
  // `py` is whichever interpreter runs tox. One with conditions on its commands may run none.
  const runsTests = /\bcommands\b[^:]*?\b(py\.?test|unittest|\w*tests?\b)|"commands".*pytest/.test(base);
  return { ...(runsTests && { test: `${tox} -e py` }), ...tasksByName(names, (name) => `${tox} -e ${name}`) };
}

function noxSessions({ folder, head }: ManifestSource): string[] {
  const { body } = scanCalls(head(fileAt(folder, 'noxfile.py')), 'python');
  return body.flatMap((decorator, index) => {
    if (!/^@(nox\.)?session$/.test(decorator.path)) return [];
    return decorator.setting('name') ?? body.slice(index).find(({ path }) => path === 'def')?.next?.name ?? [];
  });
}

export function tasksOf(source: ManifestSource, settings: unknown, { runnerOf, manager }: Environment): Commands {
  const started = (name: string, command = name): string => (runnerOf(name) ?? '') + command;
  const listed = (command: string, ...path: string[]): Commands =>
    tasksByName(keysAt(settings, ...path), (name) => `${command} ${name}`);
  const beside = (file: string, key: string): string[] =>
    keysAt(source.parsed(fileAt(source.folder, file), parseToml), key);
  // A task called `setup` here is as often about a database as about packages.
  const { install: _, ...tasks } = {
    ...toxTasks(source, settings, started('tox')),
    ...tasksByName(noxSessions(source), (name) => `${started('nox')} -s ${name}`),
    ...listed('hatch run', 'hatch', 'envs', 'default', 'scripts'),
    ...listed('pdm run', 'pdm', 'scripts'),
    ...listed('pixi run', 'pixi', 'tasks'),
    ...listed(started('taskipy', 'task'), 'taskipy', 'tasks'),
    ...listed(started('poethepoet', 'poe'), 'poe', 'tasks'),
    ...tasksByName(
      [...beside('pixi.toml', 'tasks'), ...beside('Pipfile', 'scripts')],
      (name) => `${manager} run ${name}`,
    ),
  };
  return tasks;
}

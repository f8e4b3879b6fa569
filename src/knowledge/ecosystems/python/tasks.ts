// A Python project's own tasks, in whichever runner it keeps them.

import { parseToml } from '../../../text/formats.ts';
import { at, entriesAt, isRecord, listAt, textAt, textsAt } from '../../../text/loose-data.ts';
import { scanCalls } from '../../build-code/scan.ts';
import type { ManifestSource } from '../../manifest.ts';
import type { Task } from '../../tasks/task.ts';
import { fileAt } from '../../tree.ts';
import type { Environment } from './environment.ts';

type Steps = [name: string, body: string[] | undefined];

/** `py` is whichever interpreter runs tox, with the commands that all environments share. */
function toxEnvironments({ folder, head, parsed }: ManifestSource, settings: unknown): Steps[] {
  // Neither a comment nor an empty line ends a value.
  const ini = head(fileAt(folder, 'tox.ini'))
    .split('\n')
    .map((line) => line.replace(/(^|\s)#.*/, '').trimEnd())
    .filter((line) => /^\s*[^\s;]/.test(line))
    .join('\n');
  const table = parsed(fileAt(folder, 'tox.toml'), parseToml) ?? at(settings, 'tox');
  const inIni = [...ini.matchAll(/^\[testenv(?::([\w-]+))?\]((?:\n(?!\[).*)*)/gm)].map(
    ([, name = 'py', section = '']): Steps => {
      const lines = /^commands[ \t]*=(.*(?:\n[ \t].*)*)/m.exec(section)?.[1]?.replaceAll('\\\n', ' ').split('\n');
      // A line with a condition runs only in some environments.
      return [name, lines?.map((line) => line.trim()).filter((line) => line && !/^[\w!,{}-]+: /.test(line))];
    },
  );
  const inTable = [['py', at(table, 'env_run_base')] as const, ...entriesAt(table, 'env')].flatMap(
    ([name, environment]): Steps[] => {
      const lines = listAt(environment, 'commands').map((command) => textsAt(command).join(' '));
      return environment ? [[name, lines.length > 0 ? lines : undefined]] : [];
    },
  );
  return [...inIni, ...inTable].map(([name, body]) => [
    name,
    body?.map((line) => line.replace(/\{env_?python\}/, 'python').replace(/\{posargs:?([^{}]*)\}/g, '$1')),
  ]);
}

function noxSessions({ folder, head }: ManifestSource): Steps[] {
  const { body } = scanCalls(head(fileAt(folder, 'noxfile.py')), 'python');
  return body.flatMap((decorator, index): Steps[] => {
    if (!/^@(nox\.)?session$/.test(decorator.path)) return [];
    const name = decorator.setting('name') ?? body.slice(index).find(({ path }) => path === 'def')?.next?.name;
    return name ? [[name, undefined]] : [];
  });
}

/** A task is a line, a list of steps, or a table with either. In a list, a step may be another task's name. */
function tasksInTable(table: unknown, runner: string): Steps[] {
  return entriesAt(table).map(([name, task]) => {
    const stepsOf = (one: unknown): string[] => {
      if (Array.isArray(one)) return one.flatMap(stepsOf);
      if (!isRecord(one)) {
        const line = textAt(one) ?? '';
        const [first = ''] = line.split(' ');
        return [first !== name && one !== task && at(table, first) ? `${runner} run ${line}` : line];
      }
      const line = textsAt(one.cmd ?? one.shell).join(' ');
      return [...stepsOf(one['depends-on'] ?? one.deps ?? one.sequence ?? one.composite ?? one.ref ?? []), line];
    };
    const body = stepsOf(task).filter(Boolean);
    return [name, body.length > 0 ? body : undefined];
  });
}

/** Where two runners have a task for one job, the earlier is preferred. */
export function tasksOf(source: ManifestSource, settings: unknown, { runnerOf }: Environment): Task[] {
  const started = (name: string, command = name): string => (runnerOf(name) ?? '') + command;
  const typed = (runner: string, start: string, all: Steps[]): Task[] =>
    all.map(([name, body]) => ({ runner, name, command: `${start} ${name}`, body, isDefault: name === 'py' }));
  const listed = (runner: string, table: unknown, start = `${runner} run`): Task[] =>
    typed(runner, start, tasksInTable(table, runner));
  const beside = (file: string, key: string): unknown => at(source.parsed(fileAt(source.folder, file), parseToml), key);
  return [
    ...listed('pipenv', beside('Pipfile', 'scripts')),
    ...listed('poe', at(settings, 'poe', 'tasks'), started('poethepoet', 'poe')),
    ...listed('taskipy', at(settings, 'taskipy', 'tasks'), started('taskipy', 'task')),
    ...listed('pixi', beside('pixi.toml', 'tasks') ?? at(settings, 'pixi', 'tasks')),
    ...listed('pdm', at(settings, 'pdm', 'scripts')),
    ...listed('hatch', at(settings, 'hatch', 'envs', 'default', 'scripts')),
    ...typed('nox', `${started('nox')} -s`, noxSessions(source)),
    ...typed('tox', `${started('tox')} -e`, toxEnvironments(source, settings)),
  ];
}

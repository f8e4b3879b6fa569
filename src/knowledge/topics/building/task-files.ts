import { parseToml, parseYaml } from '../../../text/formats.ts';
import { at, captures, entriesAt, isRecord, listAt, textAt, textsAt } from '../../../text/loose-data.ts';
import type { TaskFormat } from '../../schema.ts';
import type { Task } from '../../tasks/task.ts';
import { logicalLines, readMakefile } from './makefile.ts';

/** A template's blank becomes a variable, so that the line stays shell. */
const withoutBlanks = (step: string): string => step.replace(/\{\{[^{}]*\}\}/g, '$$BLANK');

function readJust(text: string): Task[] {
  const recipes: Task[] = [];
  let body: string[] = [];
  // What is not a recipe may go on over several lines.
  let isInSetting = false;
  for (const [place, line] of logicalLines(text).entries()) {
    if (/^(\s|$)/.test(line)) {
      if (line.trim()) body.push(withoutBlanks(line.replace(/^[\s@-]+/, '')));
      continue;
    }
    // A default value may hold spaces and colons.
    const plain = line.replace(/"[^"]*"|'[^']*'|`[^`]*`|\([^()]*\)(?=.*:)|#.*/g, '');
    const [, name, parameters = '', needs = ''] = /^@?([\w-]+)((?:\s[^:]*)?):(?!=)(.*)/.exec(plain) ?? [];
    body = [];
    isInSetting = !name && (isInSetting || /:=|^(\[|(set|import|mod|unexport)\b)/.test(line));
    if (!name && !isInSetting && plain.trim()) throw new Error(`not a valid justfile at line ${place + 1}`);
    if (!name) continue;
    recipes.push({
      runner: 'just',
      name,
      command: `just ${name}`,
      body,
      needs: captures(needs, /([\w-]+)/g),
      needsArgument: captures(parameters, /(\S+)/g).some((parameter) => !/^\*|=/.test(parameter)),
      isDefault: recipes.length === 0,
    });
  }
  return recipes;
}

function readTaskfile(text: string): Task[] {
  return entriesAt(parseYaml(text), 'tasks').map(([name, task]) => {
    const steps = isRecord(task) ? [...listAt(task, 'cmds'), ...listAt(task, 'cmd')] : listAt(task);
    const folder = textAt(task, 'dir');
    return {
      runner: 'task',
      name,
      command: `task ${name}`,
      body: steps.flatMap((step) => {
        const [script, called] = [textAt(step) ?? textAt(step, 'cmd'), textAt(step, 'task')];
        if (script) return withoutBlanks(folder ? `cd ${folder}\n${script}` : script);
        return called ? `task ${called}` : [];
      }),
      needs: listAt(task, 'deps').flatMap((need) => textAt(need) ?? textAt(need, 'task') ?? []),
      needsArgument: at(task, 'internal') === true || listAt(task, 'requires', 'vars').length > 0,
      isDefault: name === 'default',
    };
  });
}

function readMise(text: string): Task[] {
  return entriesAt(parseToml(text), 'tasks').map(([name, task]) => {
    const steps = isRecord(task) ? [...textsAt(task, 'run'), ...textsAt(task, 'file')] : textsAt(task);
    return {
      runner: 'mise',
      name,
      command: `mise run ${name}`,
      body: steps.map(withoutBlanks),
      needs: [...textsAt(task, 'depends'), ...listAt(task, 'run').flatMap((step) => textAt(step, 'task') ?? [])],
      needsArgument: /^\s*arg "<(?!.*default)|\{\{\s*arg\((?![^)]*default)/m.test(
        [textAt(task, 'usage'), ...steps].join('\n'),
      ),
    };
  });
}

/** For a file whose tasks are read with the manifest beside it, which passes over a broken one. */
function checkedWith(parse: (text: string) => unknown): TaskFormat['read'] {
  return (text) => {
    parse(text);
    return [];
  };
}

export const TASK_FORMATS: readonly TaskFormat[] = [
  { files: ['GNUmakefile', 'makefile', 'Makefile'], read: readMakefile },
  { files: ['{,.}{justfile,Justfile,JUSTFILE}'], read: readJust },
  { files: ['{T,t}askfile{,.dist}.{yml,yaml}'], read: readTaskfile },
  { files: ['{,.}mise.toml'], read: readMise },
  { files: ['tox.toml'], read: checkedWith(parseToml) },
  { files: ['melos.yaml'], read: checkedWith(parseYaml) },
];

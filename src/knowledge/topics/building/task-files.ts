import { parseToml, parseYaml } from '../../../text/formats.ts';
import { words } from '../../../text/lists.ts';
import { at, captures, entriesAt, isRecord, listAt, textAt, textsAt } from '../../../text/loose-data.ts';
import type { Commands } from '../../manifest.ts';
import type { TaskFormat } from '../../schema.ts';
import { commandsOf, compiles, type Task } from './jobs.ts';

const joinedLines = (text: string): string[] => text.replace(/\\\r?\n/g, ' ').split(/\r?\n/);

const ASKS_FOR_VARIABLE =
  /\$\(error\b|\$\{\w+:\?|MAKECMDGOALS|\bcheck_defined\b|(test|\[) -[nz] "?\$[({]\w+[)}].*\b(exit|false)\b/;

function makeTargets(text: string): Task[] {
  const targets = new Map<string, Task>();
  let current: Task[] = [];
  let isDefinition = false;
  for (const line of joinedLines(text)) {
    if (/^(define|endef)\b/.test(line)) isDefinition = line.startsWith('define');
    if (isDefinition) continue;
    const [, names, needs = '', inline = ''] = /^([^\s#:=][^#:=]*)::?(?![:=])([^#;]*)(?:;(.*))?/.exec(line) ?? [];
    if (names) {
      // With `=`, the line only sets a variable for the target.
      if (/^[^$]*=/.test(needs)) continue;
      current = words(names).map((name) => {
        const target = targets.get(name) ?? { name, script: '', needs: [], needsArgument: false };
        targets.set(name, target);
        target.needs = target.needs.concat(captures(needs, /(\S+)/g));
        target.needsArgument ||= /\b(guard|require)-[A-Z]/.test(needs);
        return target;
      });
    } else if (/^[\w.]/.test(line) && !/^(if|else|endif)/.test(line)) current = [];
    const step = names ? inline : line;
    if (!names && (!/^\s|^\$\(error/.test(line) || /^\s*@?#/.test(line))) continue;
    for (const target of current) {
      target.script += `${step}\n`;
      target.needsArgument ||= ASKS_FOR_VARIABLE.test(step);
    }
  }
  return [...targets.values()];
}

export function readMakeTasks(text: string): Commands {
  // What a configure step wrote is not there in a fresh checkout.
  if (/^#.*generated (by|file|automatically)/im.test(text.slice(0, 300))) return {};
  const targets = makeTargets(text);
  const commands = commandsOf('make', targets);
  const goal =
    /^\.DEFAULT_GOAL\s*[:?]?=\s*(\S+)/m.exec(text)?.[1] ?? targets.find(({ name }) => !/^\.|%/.test(name))?.name;
  return !commands.build && goal && compiles(targets, goal) ? { ...commands, build: 'make' } : commands;
}

function readJust(text: string): Commands {
  const recipes: Task[] = [];
  let current: Task | undefined;
  for (const line of joinedLines(text)) {
    if (/^(\s|$)/.test(line)) {
      if (current) current.script += `${line}\n`;
      continue;
    }
    // A default value may hold spaces and colons.
    const plain = line.replace(/"[^"]*"|'[^']*'|`[^`]*`|\([^()]*\)(?=.*:)|#.*/g, '');
    const [, name, parameters = '', needs = ''] = /^@?([\w-]+)((?:\s[^:]*)?):(?!=)(.*)/.exec(plain) ?? [];
    const needsArgument = captures(parameters, /(\S+)/g).some((parameter) => !/^\*|=/.test(parameter));
    current = name ? { name, script: '', needs: captures(needs, /([\w-]+)/g), needsArgument } : undefined;
    if (current) recipes.push(current);
  }
  // A recipe that another calls is given its arguments there.
  return commandsOf(
    'just',
    recipes.filter(({ needsArgument }) => !needsArgument),
  );
}

function readTaskfile(text: string): Commands {
  const tasks = entriesAt(parseYaml(text), 'tasks').map(([name, task]): Task => {
    const steps = isRecord(task) ? [...listAt(task, 'cmds'), ...listAt(task, 'cmd')] : listAt(task);
    return {
      name,
      script: steps.flatMap((step) => textAt(step) ?? textAt(step, 'cmd') ?? []).join('\n'),
      needs: [
        ...textsAt(task, 'deps'),
        ...[...listAt(task, 'deps'), ...steps].flatMap((step) => textAt(step, 'task') ?? []),
      ],
      needsArgument: at(task, 'internal') === true || listAt(task, 'requires', 'vars').length > 0,
    };
  });
  return commandsOf(
    'task',
    tasks.filter(({ needsArgument }) => !needsArgument),
  );
}

function readMise(text: string): Commands {
  const tasks = entriesAt(parseToml(text), 'tasks').map(([name, task]): Task => {
    const script = (isRecord(task) ? [...textsAt(task, 'run'), ...textsAt(task, 'file')] : textsAt(task)).join('\n');
    return {
      name,
      script,
      needs: [...textsAt(task, 'depends'), ...listAt(task, 'run').flatMap((step) => textAt(step, 'task') ?? [])],
      needsArgument: /^\s*arg "<(?!.*default)|\{\{\s*arg\((?![^)]*default)/m.test(
        `${textAt(task, 'usage') ?? ''}\n${script}`,
      ),
    };
  });
  return commandsOf('mise run', tasks);
}

export const TASK_FORMATS: readonly TaskFormat[] = [
  { files: ['GNUmakefile', 'makefile', 'Makefile'], read: readMakeTasks },
  { files: ['{,.}{justfile,Justfile,JUSTFILE}'], read: readJust },
  { files: ['{T,t}askfile{,.dist}.{yml,yaml}'], read: readTaskfile },
  { files: ['{,.}mise.toml'], read: readMise },
];

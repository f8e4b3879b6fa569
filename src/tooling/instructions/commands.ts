// Holds the commands that instructions give against what the project declares.
import { dirname, join } from 'node:path';
import { isInside } from '../../file-index/guard.ts';
import { spellings } from '../../knowledge/names.ts';
import { type Invocation, invocationsOf, unwrapped } from '../../knowledge/tasks/invocations.ts';
import { TASK_FORMATS } from '../../knowledge/topics/building/task-files.ts';
import { attempt } from '../../system/files.ts';
import { cached } from '../../text/cached.ts';
import { parseJson } from '../../text/formats.ts';
import { unique } from '../../text/lists.ts';
import { captures, keysAt, textAt } from '../../text/loose-data.ts';
import { commandsIn } from '../../text/shell.ts';
import type { Claim } from './claims.ts';
import { PLACEHOLDER } from './paths.ts';
import type { ProjectFiles } from './project-files.ts';

export interface CommandFault {
  kind: 'missing-task' | 'wrong-package-manager';
  line: number;
  message: string;
  mend: string;
}

interface TaskFile {
  names: string[];
  /** Undefined when the file may have tasks that we do not see. */
  tasksIn(text: string): string[] | undefined;
}

function scriptsIn(name: string, key: string): TaskFile {
  return { names: spellings(name), tasksIn: (text) => keysAt(parseJson(text), key) };
}

function formatOf(name: string, isOpenEnded: RegExp): TaskFile {
  const format = TASK_FORMATS.find(({ files }) => files.flatMap(spellings).includes(name));
  return {
    names: format?.files.flatMap(spellings) ?? [],
    tasksIn: (text) => (isOpenEnded.test(text) ? undefined : format?.read(text).map((task) => task.name)),
  };
}

/** Rake, mise and the like take tasks from code, folders and plugins, so that a missing one proves nothing. */
const TASK_FILES: Record<string, TaskFile> = {
  npm: scriptsIn('package.json', 'scripts'),
  composer: scriptsIn('composer.json', 'scripts'),
  make: formatOf(
    'Makefile',
    /^ *[-s]?include\s|^(%|\.DEFAULT) *:|^[^\s#:=]*[\w-]%[^\s:=]* *:|^%-|^[^\s#:=]*\$[^:=\n]*:(?!=)|\$\(eval|^#.*generated/im,
  ),
  just: formatOf('justfile', /^(import|mod|alias|set fallback)\b/m),
  task: formatOf('Taskfile.yml', /^includes:|\baliases:|^\s+\S*\*\S*:/m),
};
const LOCKS: Record<string, string[]> = {
  npm: ['package-lock.json', 'npm-shrinkwrap.json'],
  pnpm: ['pnpm-lock.yaml'],
  yarn: ['yarn.lock'],
  bun: ['bun.lock', 'bun.lockb'],
};
/** Without `npm run`, a name may be the manager's own command or a dependency's program. These are neither. */
const SURELY_SCRIPT = /:|^(test|build|dev|lint|format|typecheck|type-check|e2e)(-|$)/;
const INSTALLS = /^\w+ (install|ci|i|add)( |$)/;

function namesAskedFor(line: string, { runner, names }: Invocation): string[] {
  const plain = names.filter((name) => /^\w[\w:-]*\w$/.test(name) && !PLACEHOLDER.test(name));
  // After the first, the words may be arguments.
  if (runner === 'just') return plain.filter((name) => name === names[0]);
  if (runner === 'composer') return /^composer run/.test(line) ? plain : [];
  if (runner !== 'npm') return plain;
  if (/--if-present| run(-script)?$/.test(line) || !/^(p?npm|yarn|bun) /.test(line)) return [];
  return /^(npm run|pnpm run|npm test$)/.test(line)
    ? plain
    : plain.filter((name) => !line.startsWith('npm') && SURELY_SCRIPT.test(name));
}

export class CommandCheck {
  private readonly declared = new Map<string, string[] | undefined>();

  constructor(private readonly files: ProjectFiles) {}

  /** `folder` is the one that the text speaks of. */
  faultsIn(claims: Claim[], folder: string): CommandFault[] {
    const faults: CommandFault[] = [];
    const blamed = new Set<string>();
    let [from, lastBlock]: [string | undefined, number | undefined] = [folder, undefined];
    for (const { form, text, line, block } of claims) {
      if (form !== 'code' && form !== 'shell') continue;
      if (block === undefined || block !== lastBlock) from = folder;
      lastBlock = block;
      if (/[<{[]|\.\.\.|…|\|\|/.test(text) && !/^cd /.test(text)) continue;
      for (const { words } of commandsIn(text)) {
        if (words[0] === 'cd') from = this.entered([from ?? folder, folder], words[1]);
        if (!from) continue;
        const command = unwrapped(words);
        const manager = this.wrongManager(command, from);
        if (manager && !blamed.has(manager.message)) faults.push({ ...manager, line });
        if (manager) blamed.add(manager.message);
        const [invocation] = invocationsOf(command);
        const where = invocation && (invocation.folder === '.' ? from : this.entered([from], invocation.folder));
        // A sentence in a block with no language may start with "make" or "just".
        if (!where || /^\w+ (sure|an?|the|it)\b| -w\b|^(make|just|task)( [a-z]+){3}/.test(command)) continue;
        for (const name of namesAskedFor(command, invocation)) {
          const fault = this.missingTask(invocation.runner, name, where);
          if (fault) faults.push({ ...fault, line });
        }
      }
    }
    return faults;
  }

  private entered(bases: string[], to: string | undefined): string | undefined {
    if (!to || !/^[\w.][\w./-]*$/.test(to)) return undefined;
    const { files } = this;
    const places = bases.flatMap((base) => files.upward(base)).map((base) => join(base, to, '.'));
    return places.find((it) => isInside(it, files.root) && files.finder.isFolder(it));
  }

  /** The nearest first. A text may mean a command to be typed at the root, or in a package below. */
  private *around(folder: string, names: string[]): Generator<string> {
    const { files } = this;
    for (const above of files.upward(folder))
      yield* names.map((name) => join(above, name)).filter((it) => !files.lacks(it));
    yield* names.flatMap((name) => files.named(name)).filter((it) => isInside(dirname(it), folder));
  }

  private missingTask(runner: string, name: string, folder: string): Omit<CommandFault, 'line'> | undefined {
    const { finder } = this.files;
    const format = TASK_FILES[runner];
    let nearest: { file: string; tasks: string[] } | undefined;
    for (const file of format ? this.around(folder, format.names) : []) {
      const tasks = cached(this.declared, file, () => {
        const { content } = finder.text(file);
        return content ? attempt(() => format?.tasksIn(content)) : undefined;
      });
      if (!tasks || tasks.includes(name)) return undefined;
      if (isInside(folder, dirname(file))) nearest ??= { file, tasks };
    }
    if (!nearest || this.files.hidesFolderIn(folder)) return undefined;
    // Make builds a file from its source with no rule.
    if (runner === 'make' && ['', '.c', '.cpp'].some((it) => !this.files.lacks(join(folder, name + it))))
      return undefined;
    const parts = name.split(/[:_-]/);
    const alike = nearest.tasks.filter((task) => /^[\w:.-]+$/.test(task) && parts.every((part) => task.includes(part)));
    return {
      kind: 'missing-task',
      message: `${finder.shown(nearest.file)} has no task ${name}.`,
      mend:
        alike.length === 1
          ? `Write ${alike[0]} if that is meant, or remove the command.`
          : 'Name one that it has, or remove the command.',
    };
  }

  private wrongManager(command: string, folder: string): Omit<CommandFault, 'line'> | undefined {
    const [used = '', ...rest] = command.split(' ');
    const { files } = this;
    const isInstall =
      INSTALLS.test(command) &&
      (rest.slice(1).every((it) => it[0] === '-') || / (-D|--save-dev|--dev)\b/.test(command));
    const isRun =
      used === 'bun'
        ? /^bun run [\w:-]+$/.test(command)
        : /^(run|start)$/.test(rest[0] ?? '') || SURELY_SCRIPT.test(rest[0] ?? '');
    if (!Object.hasOwn(LOCKS, used) || !(isInstall || isRun) || / (-g|--global|--prefix)\b/.test(command))
      return undefined;
    const chosenIn = (above: string): string[] => {
      const declared = textAt(files.finder.json(join(above, 'package.json')).content, 'packageManager');
      const locked = Object.keys(LOCKS).filter((name) => LOCKS[name]?.some((it) => files.finder.has(join(above, it))));
      return declared ? captures(declared, /^(npm|pnpm|yarn|bun)@/g) : locked;
    };
    const [chosen, another] = unique(
      files
        .upward(folder)
        .map(chosenIn)
        .find((it) => it.length > 0) ?? [],
    );
    if (!chosen || another || chosen === used) return undefined;
    const below = LOCKS[used]?.flatMap((name) => files.named(name)) ?? [];
    if (below.some((it) => dirname(it) !== folder && isInside(it, folder))) return undefined;
    return {
      kind: 'wrong-package-manager',
      message: `It says to use ${used}, but the project uses ${chosen}.`,
      mend: `Write the file's ${used} commands for ${chosen}.`,
    };
  }
}

// The scripts that a hook or server runs, in the settings of any agent.
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import type { Adapter } from '../../agents/adapter.ts';
import { AGENTS } from '../../agents/agents.ts';
import { isInside } from '../../file-index/guard.ts';
import { present } from '../../text/lists.ts';
import { at, captures, textAt, textsAt } from '../../text/loose-data.ts';
import { redact } from '../../text/secrets/redact.ts';
import { commandsIn } from '../../text/shell.ts';
import type { MatchedFile } from './entry.ts';
import { located } from './located.ts';
import { commandOf } from './what-runs.ts';

const INTERPRETER = /(^|\/)((ba|z|da)?sh|node|bun|tsx|ts-node|deno|python[\d.]*|uv|npx|ruby|perl|php|pwsh)$/;
/** What may stand between an interpreter and its script. Any other flag may take a value, or change the folder. */
const BEFORE_SCRIPT =
  /^(run|-[uyA]|-File|-NoProfile|--(yes|no-warnings|(allow|experimental|enable|env-file)[\w-]*=.*|allow-\w+))$/;
const SCRIPT = /\.(sh|bash|zsh|[cm]?[jt]s|py|rb|pl|php|ps1)$|\/hooks\/[\w-]+$/;
/** It looks before it runs the script, runs it somewhere else, or has a Windows path, which a shell would misread. */
const WARY = /(^|[\s;&(])(\[\[?|test|if|cd|pushd|command -v|which)\s|\|\||\\\w/;
const MADE_BY_INSTALLING = /(^|[\\/])(node_modules|\.?venv|vendor|target|dist|build)[\\/]/;
const FOLDER_AT_START = /^(?:~|\$\{?(\w+)(?::-[^}]*)?\}?)(?=\/|$)/;
const GIT_ROOT = /\$\(git rev-parse --show-toplevel\)/g;

export interface Script {
  /** Absolute. */
  path: string;
  /** It is not there, and what runs it surely fails for that. */
  isMissing: boolean;
}

/** Which of the words is the file that is run. */
function positionOfScript(words: string[]): number {
  const [program = ''] = words;
  if (!INTERPRETER.test(program)) return program.includes('/') && !/\s/.test(program) ? 0 : -1;
  const position = words.findIndex((word) => !INTERPRETER.test(word) && !BEFORE_SCRIPT.test(word));
  const word = words[position] ?? '';
  // The name of a package may end in `.js` too.
  const isPackage =
    words
      .slice(0, position)
      .findLast((it) => INTERPRETER.test(it))
      ?.endsWith('npx') && !/^[./$~]/.test(word);
  return SCRIPT.test(word) && !isPackage ? position : -1;
}

/** The scripts that a hook or server names, where their place can be told. */
export function scriptsOf(match: MatchedFile, declared: unknown): Script[] {
  const { finder, file, isInstalled, home, pluginRoot, agent = 'claude-code' } = match;
  const [written, ...args] = [...commandOf(declared), ...textsAt(declared, 'args')];
  if (!written || commandOf(declared).length === 0) return [];
  const command = written.replace(GIT_ROOT, '$GIT_ROOT');
  // The source of a plugin runs in other people's projects.
  const project = isInstalled || !pluginRoot ? finder.guard.project : undefined;
  const { projectVariables = [] }: Adapter = AGENTS[agent];
  const folders = new Map([
    ...projectVariables.map((name) => [name, project] as const),
    ['CLAUDE_PLUGIN_ROOT', pluginRoot],
    ['HOME', home],
    [
      'GIT_ROOT',
      project && command !== written && finder.guard.files.stat(join(project, '.git')) ? project : undefined,
    ],
  ]);
  const placeOf = (word: string, from: string | undefined): string | undefined => {
    const [start = '', name = 'HOME'] = FOLDER_AT_START.exec(word) ?? [];
    const [folder, rest] = start ? [folders.get(name), `.${word.slice(start.length)}`] : [from, word];
    return folder && !/[$`*?%\\=:<{]|^[-~]|^\/\//.test(rest) ? resolve(folder, rest) : undefined;
  };
  const cwd = placeOf(textAt(declared, 'cwd') ?? textAt(declared, 'working_directory') ?? '.', project);
  const isThere = (path?: string): boolean => path !== undefined && (finder.hides(path) || finder.has(path));
  const isOneCommand =
    args.length > 0 ||
    Array.isArray(at(declared, 'command')) ||
    (/^\S*\/.* /.test(command) && isThere(placeOf(command, cwd)) && !finder.hides(placeOf(command, cwd) ?? ''));
  const commands = isOneCommand ? [[command, ...args]] : commandsIn(command).map(({ words }) => words);
  const isWary = WARY.test(command.replace(/^cd "?\$\{?(\w+_PROJECT_DIR|GIT_ROOT)\}?"? *&&/, ''));
  return commands.flatMap((words) => {
    const run = positionOfScript(words);
    return words.flatMap((word, position): Script | [] => {
      const isRun = position === run;
      const path = (SCRIPT.test(word) || (isRun && !isAbsolute(word))) && placeOf(word, cwd);
      if (!path) return [];
      const isNeeded = isRun && !isWary && !MADE_BY_INSTALLING.test(word);
      // Some agents have counted a path from the folder of their settings.
      const isBesideSettings = (): boolean => agent !== 'claude-code' && isThere(placeOf(word, dirname(file)));
      return { path, isMissing: isNeeded && !isThere(path) && !isBesideSettings() && !isInSubmodule(match, path) };
    });
  });
}

/** A checkout for CI seldom has the files of its submodules. */
function isInSubmodule({ finder }: MatchedFile, path: string): boolean {
  const { project } = finder.guard;
  const list = join(project, '.gitmodules');
  const folders = finder.has(list) ? captures(finder.text(list).content, /^[ \t]*path *= *(.+)$/gm) : [];
  return folders.some((folder) => isInside(path, join(project, folder.trim())));
}

/** The warning for each missing script, by the script's path. `key` is what it is declared under. */
export function missingScripts(match: MatchedFile, key: string, scripts: Script[]): Map<string, string> {
  const warningOf = (path: string): string =>
    `The script ${redact(match.finder.shown(path))} does not exist. Restore it, or correct the path.`;
  return new Map(
    present(scripts.map(({ path, isMissing }) => isMissing && path)).map((path) => [
      path,
      located(match, warningOf(path), key, basename(path)),
    ]),
  );
}

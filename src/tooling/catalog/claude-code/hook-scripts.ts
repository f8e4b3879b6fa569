import { isAbsolute, resolve } from 'node:path';
import { textAt, textsAt } from '../../../text/loose-data.ts';
import { commandsIn } from '../../../text/shell.ts';
import type { ArtifactOrigin } from '../entry.ts';

const INTERPRETER = /(^|\/)((ba|z|da)?sh|node|bun|tsx|deno|python[\d.]*|uv|npx|ruby|perl|php|pwsh)$/;
const SCRIPT = /\.(sh|bash|zsh|[cm]?[jt]s|py|rb|pl|php|ps1)$|\/hooks\/[\w-]+$/;
/** The hook looks before it runs the script, or runs it somewhere else. */
const WARY = /(^|[\s;&(])(\[\[?|test|if|cd|pushd|command -v|which)\s|\|\|/;
const MADE_BY_INSTALLING = /(^|[\\/])(node_modules|\.?venv|vendor|target|dist|build)[\\/]/;

export interface HookScript {
  /** Absolute. */
  path: string;
  /** The hook surely fails without it. */
  isNeeded: boolean;
}

/** The scripts that a hook names, where their place can be told. */
export function scriptsOf({ finder, isInstalled, home, pluginRoot }: ArtifactOrigin, handler: unknown): HookScript[] {
  const command = textAt(handler, 'command');
  if (!command) return [];
  const args = textsAt(handler, 'args');
  // The source of a plugin runs in other people's projects.
  const project = isInstalled || !pluginRoot ? finder.guard.project : undefined;
  const folders = new Map(Object.entries({ CLAUDE_PROJECT_DIR: project, CLAUDE_PLUGIN_ROOT: pluginRoot, HOME: home }));
  const placeOf = (word: string): string | undefined => {
    const [start = '', name = 'HOME'] = /^(?:~|\$\{?(\w+)(?::-[^}]*)?\}?)(?=\/)/.exec(word) ?? [];
    const [folder, rest] = start ? [folders.get(name), `.${word.slice(start.length)}`] : [project, word];
    return folder && !/[$`*?%\\=:]|^[-~]|^\/\//.test(rest) ? resolve(folder, rest) : undefined;
  };
  const commands = args.length > 0 ? [[command, ...args]] : commandsIn(command).map(({ words }) => words);
  const isWary = WARY.test(command.replace(/^cd "?\$\{?CLAUDE_PROJECT_DIR\}?"? *&&/, ''));
  return commands.flatMap((words) => {
    const [program = ''] = words;
    const run = INTERPRETER.test(program) ? (words[1] === 'run' ? 2 : 1) : 0;
    return words.flatMap((word, at): HookScript | [] => {
      const isRun = at === run && (at === 0 ? word.includes('/') : SCRIPT.test(word));
      const path = (SCRIPT.test(word) || (isRun && !isAbsolute(word))) && placeOf(word);
      return path ? { path, isNeeded: isRun && !isWary && !MADE_BY_INSTALLING.test(word) } : [];
    });
  });
}

import { words } from '../../../text/lists.ts';
import { captures, entriesAt, textAt, textsAt } from '../../../text/loose-data.ts';
import type { Commands, Job, ManifestSource } from '../../manifest.ts';
import type { Task } from '../../tasks/task.ts';
import { hasFile } from '../../tree.ts';
import { scriptCommand } from './package-manager.ts';

export type Scripts = ReadonlyMap<string, string>;

export { RUN_SCRIPTS } from '../../tasks/choose.ts';

const TEST_SCRIPTS = words('test tests test:unit unit test:all test:ci test:e2e e2e');
/** `npm init` writes a test script that only fails, and people write others that do nothing. */
const PLACEHOLDER = /no test specified|^(echo\b[^&|;>]*((&&|;) *exit \d)?|exit \d|true|:)$/;

/** The first that is installed and, where it needs to be, configured. */
const TOOL_COMMANDS: readonly [job: Job, dependency: string, command: string, config?: RegExp][] = [
  ['test', 'vitest', 'vitest run', /^vitest\.config\./],
  ['test', 'jest', 'jest', /^jest\.config\./],
  ['test', 'mocha', 'mocha', /^\.mocharc/],
  ['test', '@playwright/test', 'playwright test', /^playwright\.config\./],
  ['lint', 'eslint', 'eslint .', /^(eslint\.config\.|\.eslintrc)/],
  ['lint', '@biomejs/biome', 'biome lint .'],
  ['lint', 'oxlint', 'oxlint'],
  ['format', 'prettier', 'prettier --write .'],
  ['format', '@biomejs/biome', 'biome format --write .'],
  ['typecheck', 'vue-tsc', 'vue-tsc --noEmit', /^tsconfig\.json$/],
  ['typecheck', 'svelte-check', 'svelte-check'],
  ['typecheck', 'typescript', 'tsc --noEmit', /^tsconfig\.json$/],
];

/** Those that do something. Deno may put a task's command in an object. */
export function scriptsAt(data: unknown, key: string): Scripts {
  const all = entriesAt(data, key).map(([name, body]) => [name, textAt(body) ?? textAt(body, 'command')] as const);
  return new Map(all.flatMap(([name, body]) => (body && !PLACEHOLDER.test(body) ? [[name, body]] : [])));
}

/** Every script, with the hooks that run before and after it. */
export function tasksAt(data: unknown, key: string, manager: string | undefined): Task[] {
  const runner = key === 'tasks' ? 'deno' : 'npm';
  const hook = (name: string): string[] => (runner === 'npm' && textAt(data, key, name) ? [name] : []);
  return entriesAt(data, key).map(([name, script]) => ({
    runner,
    name,
    command: scriptCommand(name, manager),
    body: [
      textAt(script) ?? textAt(script, 'command') ?? '',
      ...hook(`post${name}`).map((after) => `npm run ${after}`),
    ],
    needs: [...hook(`pre${name}`), ...textsAt(script, 'dependencies')],
  }));
}

/** The test script, with the scripts that it calls. */
export function testScriptOf(scripts: Scripts): string | undefined {
  const reached = new Set(TEST_SCRIPTS.filter((name) => scripts.has(name)).slice(0, 1));
  for (const name of reached)
    for (const word of captures(scripts.get(name) ?? '', /([\w:-]+)/g)) if (scripts.has(word)) reached.add(word);
  return [...reached].map((name) => scripts.get(name)).join('\n') || undefined;
}

/** For the tools that a package installs itself, as not every package manager lets it run its workspace's. */
export function toolCommands({ folder, head }: ManifestSource, dependencies: string[], runner: string): Commands {
  const commands: Commands = {};
  for (const [job, dependency, command, config] of TOOL_COMMANDS)
    if (dependencies.includes(dependency) && (!config || hasFile(folder, config))) commands[job] ??= runner + command;
  // Without `-b`, settings that only refer to others check nothing.
  if (
    commands.typecheck &&
    /"references"\s*:\s*\[\s*\{/.test(head(folder.files.find(({ name }) => name === 'tsconfig.json')))
  )
    commands.typecheck = commands.typecheck.replace('--noEmit', '-b');
  return commands;
}

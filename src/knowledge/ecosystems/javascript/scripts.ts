import { words } from '../../../text/lists.ts';
import { captures, entriesAt, textAt } from '../../../text/loose-data.ts';
import type { Commands, Job, ManifestSource } from '../../manifest.ts';
import { hasFile } from '../../tree.ts';

export type Scripts = ReadonlyMap<string, string>;

export const RUN_SCRIPTS = words('start dev serve develop start:dev');
const SCRIPT_NAMES: { [Name in Job]?: string[] } = {
  build: words('build compile build:all build:prod'),
  test: words('test tests test:unit unit test:all test:ci test:e2e e2e'),
  run: RUN_SCRIPTS,
  lint: words('lint lint:check lint:all lint:js lint:eslint eslint check:lint lint:fix'),
  format: words('format fmt format:write format:fix prettier prettier:write prettier:fix fix:format prettify'),
  typecheck: words('typecheck type-check check-types check:types types:check test:types lint:types tscheck tsc'),
};
/** What shows the job of a script that is called something else, when it is all that the script does. */
const SCRIPT_BODIES: { [Name in Job]?: RegExp } = {
  lint: /^(eslint|oxlint|biome (check|lint)|xo|standard)( [^&|;]*)?$/,
  format: /^(prettier|biome format)\b[^&|;]* --write\b[^&|;]*$/,
  typecheck: /^(svelte-kit sync && )?((vue-)?tsc\b[^&|;]* --noEmit|svelte-check|astro check|nux[it] typecheck)[^&|;]*$/,
};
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

export function tasksAmong(scripts: Scripts, commandFor: (script: string) => string): Commands {
  const tasks: Commands = {};
  for (const [job, names] of Object.entries(SCRIPT_NAMES) as [Job, string[]][]) {
    const script =
      names.find((name) => scripts.has(name)) ??
      [...scripts].find(
        ([name, body]) => /^(?!pre|post)[\w:-]+$/.test(name) && SCRIPT_BODIES[job]?.test(body) && !/watch/.test(body),
      )?.[0];
    if (script) tasks[job] = commandFor(script);
  }
  return tasks;
}

/** The test script, with the scripts that it calls. */
export function testScriptOf(scripts: Scripts): string | undefined {
  const reached = new Set(SCRIPT_NAMES.test?.filter((name) => scripts.has(name)).slice(0, 1));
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

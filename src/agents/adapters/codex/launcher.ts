import type { System } from '../../../system/system.ts';
import type { Closure } from '../closure.ts';
import type { Launch, Launcher } from '../launcher.ts';
import { flagsAmong, openHistory } from '../sandbox.ts';

const PROFILE = 'discover';
const VOIDING_FLAGS = ['--sandbox', '-s', '--dangerously-bypass-approvals-and-sandbox', '--yolo', '--approve-for-me'];
/** A key with one of these is a glob. */
const WILDCARD = /[*?[\]]/;

function literal(path: string): string {
  return path.replace(/[*?[{}]/g, '[$&]').replaceAll('\\', '?');
}

/** Codex matches a glob against files only, so a folder needs `/**`. */
function globKeys(glob: string): string[] {
  if (glob.endsWith('/')) return [`${glob}**`];
  return glob.endsWith('**') ? [glob] : [glob, `${glob}/**`];
}

function keysFor(closure: Closure): string[] {
  if (closure.kind === 'glob') return globKeys(literal(closure.base) + closure.pattern);
  if (closure.kind !== 'path') return [];
  return WILDCARD.test(closure.path) ? globKeys(literal(closure.path)) : [closure.path.replace(/\/$/, '')];
}

function profile({ closures, findings, rulesFolder }: Launch): string {
  const access = new Map([
    [findings, 'write'],
    [rulesFolder, 'read'],
    ...closures.flatMap(keysFor).map((key) => [key, 'deny'] as const),
  ]);
  const entries = [...access].map(([key, value]) => `${JSON.stringify(key)}="${value}"`);
  return `{extends=":workspace",filesystem={${entries.join(',')}}}`;
}

function whatIsOpen(system: System, launch: Launch): string[] {
  return [
    ...flagsAmong(launch, VOIDING_FLAGS).map((flag) => `Your ${flag} replaces our rules: none of them holds.`),
    ...openHistory(system, launch),
  ];
}

export const launchCodex: Launcher = (system, launch) => ({
  // A profile on the command line needs neither a file nor trust in the project.
  args: [
    ...['-c', `default_permissions="${PROFILE}"`, '-c', `permissions.${PROFILE}=${profile(launch)}`],
    // A trusted project's settings could start MCP servers, which run outside the sandbox.
    ...['-c', `projects={${JSON.stringify(launch.cwd)}={trust_level="untrusted"}}`],
    ...(launch.prompt === undefined ? [] : [launch.prompt]),
    ...launch.args,
  ],
  env: {},
  files: {},
  open: whatIsOpen(system, launch),
});

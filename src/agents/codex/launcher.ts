import type { System } from '../../system/system.ts';
import { forwardSlashes } from '../../target/target.ts';
import { unique } from '../../text/lists.ts';
import type { Closure } from '../closure.ts';
import { fitted } from '../fitting.ts';
import type { Launch, Launcher } from '../launcher.ts';
import { closesNetwork, flagsAmong, openHistory, openWorkTree } from '../sandbox.ts';

const PROFILE = 'discover';
/** Its time to start a command grows faster than the list, which must also fit into one argument. */
const MOST_PATHS = 400;
const VOIDING_SETTING = /^(?:-c|--config=)?(default_permissions|sandbox_mode|permissions)(?:\.discover[^=]*)?\s*=/;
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

/** Codex starts no command if a closed path is a link that it could change, so what the link leads to is closed. */
function pastLinks({ files }: System, closure: Closure): Closure[] {
  if (closure.kind !== 'path') return [closure];
  const real = files.realPath(closure.path.replace(/\/$/, ''));
  if (real !== undefined)
    return [{ kind: 'path', path: forwardSlashes(real) + (closure.path.endsWith('/') ? '/' : '') }];
  return files.linkTarget(closure.path) === undefined ? [closure] : [];
}

function profile(system: System, launch: Launch): string {
  const closures = fitted(system.files, launch, MOST_PATHS).flatMap((closure) => pastLinks(system, closure));
  const entries = unique(closures.flatMap(keysFor)).map((key) => `${JSON.stringify(key)}="deny"`);
  return `{extends=":workspace",filesystem={${entries.join(',')}}}`;
}

function whatIsOpen(system: System, launch: Launch): string[] {
  const [voiding] = [
    ...flagsAmong(launch, VOIDING_FLAGS),
    ...launch.args.flatMap((arg) => VOIDING_SETTING.exec(arg)?.[1] ?? []),
  ];
  if (voiding) return [`Your ${voiding} can replace our rules: count on none of them.`];
  return [
    ...(system.platform === 'win32' ? ["Codex's sandbox on Windows may let a command read off-limits files."] : []),
    ...openWorkTree(launch, ['--worktree']),
    ...openHistory(system, launch),
    ...(closesNetwork(launch)
      ? ['Web search and your own MCP servers are not kept from off-limits ports and hosts.']
      : []),
  ];
}

export const launchCodex: Launcher = (system, launch) => {
  // On the command line these need neither a file nor trust in the project.
  const settings = [
    `default_permissions="${PROFILE}"`,
    `permissions.${PROFILE}=${profile(system, launch)}`,
    // A trusted project's settings could start MCP servers, which run outside the sandbox.
    `projects={${JSON.stringify(launch.cwd)}={trust_level="untrusted"}}`,
    // No command leaves the sandbox. Left alone, Codex would ask before every command in an untrusted project.
    'approval_policy="never"',
  ];
  return {
    args: [
      ...settings.flatMap((setting) => ['-c', setting]),
      ...['--add-dir', launch.findings],
      ...(launch.prompt === undefined ? [] : [launch.prompt]),
      ...launch.args,
    ],
    env: {},
    files: {},
    open: whatIsOpen(system, launch),
  };
};

import type { System } from '../../system/system.ts';
import { forwardSlashes } from '../../target/target.ts';
import { unique } from '../../text/lists.ts';
import type { Launch, Launcher } from '../launcher.ts';
import { withinPathLimit } from '../path-limit.ts';
import type { Restriction } from '../restriction.ts';
import { closesNetwork, flagsPassedOn, historyWarnings, workTreeWarnings } from '../sandbox.ts';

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

function keysFor(restriction: Restriction): string[] {
  if (restriction.kind === 'glob') return globKeys(literal(restriction.base) + restriction.pattern);
  if (restriction.kind !== 'path') return [];
  return WILDCARD.test(restriction.path) ? globKeys(literal(restriction.path)) : [restriction.path.replace(/\/$/, '')];
}

/** Codex starts no command if a closed path is a link that it could change, so what the link leads to is closed. */
function pastLinks({ files }: System, restriction: Restriction): Restriction[] {
  if (restriction.kind !== 'path') return [restriction];
  const real = files.realPath(restriction.path.replace(/\/$/, ''));
  if (real !== undefined)
    return [{ kind: 'path', path: forwardSlashes(real) + (restriction.path.endsWith('/') ? '/' : '') }];
  return files.linkTarget(restriction.path) === undefined ? [restriction] : [];
}

function profile(system: System, launch: Launch): string {
  const restrictions = withinPathLimit(system.files, launch, MOST_PATHS).flatMap((restriction) =>
    pastLinks(system, restriction),
  );
  const entries = unique(restrictions.flatMap(keysFor)).map((key) => `${JSON.stringify(key)}="deny"`);
  return `{extends=":workspace",filesystem={${entries.join(',')}}}`;
}

function whatIsOpen(system: System, launch: Launch): string[] {
  const [voiding] = [
    ...flagsPassedOn(launch, VOIDING_FLAGS),
    ...launch.args.flatMap((arg) => VOIDING_SETTING.exec(arg)?.[1] ?? []),
  ];
  if (voiding) return [`Your ${voiding} can replace our rules: count on none of them.`];
  return [
    ...(system.platform === 'win32' ? ["Codex's sandbox on Windows may let a command read off-limits files."] : []),
    ...workTreeWarnings(launch, ['--worktree']),
    ...historyWarnings(system, launch),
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

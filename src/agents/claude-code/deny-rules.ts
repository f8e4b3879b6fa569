import { unique } from '../../text/lists.ts';
import type { Restriction } from '../restriction.ts';

/** On Linux no command starts past about 3,000 mounts, and some of those are Claude Code's own. */
export const MOST_PATHS = 2000;

const LOOPBACK = ['localhost', '127.0.0.1', '0.0.0.0', '[::1]'];
const HISTORY_COMMANDS = [
  'log',
  'show',
  'blame',
  'annotate',
  'reflog',
  'shortlog',
  'whatchanged',
  'rev-list',
  'cat-file',
];
/** What may follow a port in a command. A bare `*` would close 45678 along with 4567. */
const AFTER_PORT = ['', ' *', '/*', '"*', "'*", '?*', '#*'];

/** As Claude Code spells an absolute path: `//home/x`, or `//c/x` on Windows. */
function rooted(absolute: string): string {
  return `/${absolute.replace(/^([A-Za-z]):/, (_, drive: string) => `/${drive.toLowerCase()}`)}`;
}

/** The file tools and the sandbox read a backslash differently, so `?` stands in for what `[…]` cannot escape. */
function literal(text: string): string {
  return text.replaceAll('[', '[[]').replace(/[\\*]|\s(?=\/|$)/g, '?');
}

function whole(pattern: string): string {
  return pattern.endsWith('/') ? `${pattern}**` : pattern;
}

/** What stands between the parentheses of a rule for this file, or for this folder if it ends in a slash. */
export function pathPattern(absolute: string): string {
  return whole(literal(rooted(absolute)));
}

function fileRules(pattern: string): string[] {
  return [`Read(${pattern})`, `Edit(${pattern})`];
}

function portRules(host: string, port: number): string[] {
  return AFTER_PORT.map((rest) => `Bash(*${host}:${port}${rest})`);
}

function rulesFor(restriction: Restriction): string[] {
  switch (restriction.kind) {
    case 'path':
      return fileRules(pathPattern(restriction.path));
    case 'glob': {
      const pattern = restriction.pattern.replace(/\\(.)/g, (_, escaped: string) => literal(escaped));
      return fileRules(whole(literal(rooted(restriction.base)) + pattern));
    }
    case 'port':
      return LOOPBACK.flatMap((host) => portRules(host, restriction.port));
    case 'host':
      return restriction.port === undefined
        ? [`WebFetch(domain:${restriction.host})`]
        : portRules(restriction.host, restriction.port);
    case 'git-history':
      // Git's own options, such as `-C x` and `--no-pager`, come before the command.
      return HISTORY_COMMANDS.flatMap((command) => [
        `git ${command} *`,
        `git -* ${command}`,
        `git -* ${command} *`,
      ]).map((command) => `Bash(${command})`);
  }
}

export interface ClaudeSettings {
  permissions: { deny: string[]; allow?: string[]; additionalDirectories?: string[] };
  sandbox: {
    enabled: true;
    failIfUnavailable: true;
    allowUnsandboxedCommands: false;
    autoAllowBashIfSandboxed?: false;
    network?: { deniedDomains: string[] };
  };
}

/** Deny rules alone let `grep -r` through. The sandbox takes them over, and holds every command to them. */
export function claudeSettings(restrictions: Restriction[]): ClaudeSettings {
  const hosts = restrictions.flatMap((restriction) =>
    restriction.kind === 'host'
      ? [restriction.port === undefined ? restriction.host : `${restriction.host}:${restriction.port}`]
      : [],
  );
  return {
    permissions: { deny: unique(restrictions.flatMap(rulesFor)) },
    sandbox: {
      enabled: true,
      // Otherwise a sandbox that cannot start is only a warning.
      failIfUnavailable: true,
      allowUnsandboxedCommands: false,
      // Turning the sandbox on must not approve commands that the user would have been asked about.
      autoAllowBashIfSandboxed: false,
      ...(hosts.length > 0 && { network: { deniedDomains: unique(hosts) } }),
    },
  };
}

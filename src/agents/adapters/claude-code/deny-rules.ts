import { unique } from '../../../text/lists.ts';
import type { Closure } from '../closure.ts';

/** As Claude Code spells an absolute path: `//home/x`, or `//c/x` on Windows. */
function rooted(absolute: string): string {
  return `/${absolute.replace(/^([A-Za-z]):/, (_, drive: string) => `/${drive.toLowerCase()}`)}`;
}

/** In gitignore syntax, which deny rules use. */
function literalPattern(absolute: string): string {
  return rooted(absolute).replace(/[\\[\]*?]| $/g, '\\$&');
}

function fileRules(pattern: string): string[] {
  const whole = pattern.endsWith('/') ? `${pattern}**` : pattern;
  return [`Read(${whole})`, `Edit(${whole})`];
}

function rulesFor(closure: Closure): string[] {
  switch (closure.kind) {
    case 'path':
      return fileRules(literalPattern(closure.path));
    case 'glob':
      return fileRules(literalPattern(closure.base) + closure.pattern);
    case 'port':
      return ['localhost', '127.0.0.1', '[::1]'].map((host) => `Bash(*${host}:${closure.port}*)`);
    case 'host':
      return [`WebFetch(domain:${closure.host})`];
    case 'git-history':
      return ['log', 'show', 'blame'].map((command) => `Bash(git ${command} *)`);
  }
}

/** Rules for `permissions.deny` in Claude Code's settings. */
export function denyRules(closures: Closure[]): string[] {
  return unique(closures.flatMap(rulesFor));
}

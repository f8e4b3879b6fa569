import { join } from 'node:path';
import { forwardSlashes } from '../../target/target.ts';
import { asJson } from '../../text/json.ts';
import type { Launcher } from '../launcher.ts';
import { claudeSettings, pathPattern } from './deny-rules.ts';

const SETTINGS = 'claude-settings.json';
const HEADLESS = '-p --output-format stream-json --verbose --permission-mode acceptEdits'.split(' ');

function folderRule(tool: 'Read' | 'Edit', folder: string): string {
  return `${tool}(${pathPattern(forwardSlashes(join(folder, '/')))})`;
}

export const launchClaudeCode: Launcher = ({ platform }, launch) => {
  const { cwd, findings, readable, readOnly = [], rulesFolder, restrictions, isSandboxed, args } = launch;
  const isAddress = ({ kind }: { kind: string }): boolean => kind === 'host' || kind === 'port';
  const { deny } = claudeSettings(isSandboxed ? restrictions.filter(isAddress) : restrictions).permissions;
  const settings = {
    permissions: {
      deny: [...deny, ...readOnly.map((file) => `Edit(${pathPattern(forwardSlashes(file))})`)],
      allow: [
        ...[cwd, findings].map((it) => folderRule('Edit', it)),
        // A link, as from the copy to the findings, is followed only if both its ends are allowed.
        ...[...(launch.isHeadless ? [cwd] : []), ...readable].map((it) => folderRule('Read', it)),
      ],
      additionalDirectories: [findings],
    },
    // On macOS one sandbox cannot start inside another.
    ...(isSandboxed && platform === 'darwin' && { sandbox: { enabled: false } }),
  };
  const replacesRules = deny.length > 0 && args.some((arg) => /^--settings(=|$)/.test(arg));
  return {
    args: [
      // Nobody is there to allow a search, which goes through the shell. Without our sandbox it gets no shell.
      ...(launch.isHeadless ? ['--allowedTools', isSandboxed ? 'Bash' : 'Grep,Glob', ...HEADLESS] : []),
      // The target's own settings could run hooks or start MCP servers.
      ...['--setting-sources', 'user'],
      ...['--settings', join(rulesFolder, SETTINGS)],
      ...(launch.prompt === undefined ? [] : [launch.prompt]),
      ...args,
    ],
    env: {},
    files: { [SETTINGS]: asJson(settings) },
    open: replacesRules ? ['Your --settings replaces our deny rules.'] : [],
  };
};

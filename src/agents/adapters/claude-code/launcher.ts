import { join, sep } from 'node:path';
import type { System } from '../../../system/system.ts';
import { asJson } from '../../../text/json.ts';
import type { Launch, Launcher } from '../launcher.ts';
import { flagsAmong, openHistory } from '../sandbox.ts';
import { type ClaudeSettings, claudeSettings, pathPattern } from './deny-rules.ts';

const SETTINGS = 'claude-settings.json';

function folderRule(tool: 'Read' | 'Edit', folder: string): string {
  return `${tool}(${pathPattern(join(folder, '/').replaceAll(sep, '/'))})`;
}

function settingsFor({ cwd, closures, findings, readable, rulesFolder }: Launch): ClaudeSettings {
  const { permissions, sandbox } = claudeSettings(closures);
  return {
    permissions: {
      deny: [...permissions.deny, folderRule('Edit', rulesFolder)],
      allow: [
        folderRule('Edit', cwd),
        folderRule('Edit', findings),
        ...readable.map((folder) => folderRule('Read', folder)),
      ],
      additionalDirectories: [findings],
    },
    sandbox,
  };
}

function whyNoSandbox({ platform, programs }: System): string | undefined {
  if (platform === 'darwin') return undefined;
  if (platform !== 'linux') return 'Claude Code has no sandbox on this system';
  const missing = ['bwrap', 'socat'].filter((name) => !programs.isInstalled(name));
  return missing.length > 0 ? `Without ${missing.join(' and ')} there is no sandbox` : undefined;
}

function whatIsOpen(system: System, launch: Launch): string[] {
  const noSandbox = whyNoSandbox(system);
  return [
    ...flagsAmong(launch, ['--settings']).map((flag) => `Your ${flag} replaces our rules: none of them holds.`),
    ...(noSandbox ? [`${noSandbox}: a search or script can read off-limits files.`] : []),
    ...openHistory(system, launch),
  ];
}

export const launchClaudeCode: Launcher = (system, launch) => ({
  args: [
    // The target's own settings could run hooks, start MCP servers or exempt commands from the sandbox.
    ...['--setting-sources', 'user'],
    ...['--settings', join(launch.rulesFolder, SETTINGS)],
    ...(launch.prompt === undefined ? [] : [launch.prompt]),
    ...launch.args,
  ],
  env: {},
  files: { [SETTINGS]: asJson(settingsFor(launch)) },
  open: whatIsOpen(system, launch),
});

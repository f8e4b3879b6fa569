import { join } from 'node:path';
import type { System } from '../../system/system.ts';
import { forwardSlashes } from '../../target/target.ts';
import { asJson } from '../../text/json.ts';
import type { Launch, Launcher } from '../launcher.ts';
import { withinPathLimit } from '../path-limit.ts';
import { closesNetwork, flagsPassedOn, historyWarnings, workTreeWarnings } from '../sandbox.ts';
import { type ClaudeSettings, claudeSettings, MOST_PATHS, pathPattern } from './deny-rules.ts';

const SETTINGS = 'claude-settings.json';

function folderRule(tool: 'Read' | 'Edit', folder: string): string {
  return `${tool}(${pathPattern(forwardSlashes(join(folder, '/')))})`;
}

function settingsFor({ files }: System, launch: Launch): ClaudeSettings {
  const { cwd, findings, readable, readOnly = [], rulesFolder } = launch;
  const { permissions, sandbox } = claudeSettings(withinPathLimit(files, launch, MOST_PATHS));
  return {
    permissions: {
      deny: [
        ...permissions.deny,
        folderRule('Edit', rulesFolder),
        ...readOnly.map((file) => `Edit(${pathPattern(forwardSlashes(file))})`),
      ],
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
  if (flagsPassedOn(launch, ['--settings']).length > 0)
    return ['Your --settings replaces our rules: none of them holds.'];
  const noSandbox = whyNoSandbox(system);
  const files = launch.isInPlace ? 'off-limits files' : 'off-limits files in the original';
  return [
    ...(noSandbox ? [`${noSandbox}: a search or script can read ${files}.`] : []),
    ...(noSandbox && launch.readOnly ? ['A script can also change the inventory and the decisions.'] : []),
    ...flagsPassedOn(launch, ['--setting-sources'])
      .filter(() => launch.isInPlace)
      .map((flag) => `Your ${flag} can load the target's hooks, which run outside the sandbox.`),
    ...workTreeWarnings(launch, ['--worktree', '-w']),
    ...historyWarnings(system, launch),
    ...(closesNetwork(launch)
      ? [`${noSandbox ? 'Scripts and your' : 'Your'} own MCP servers can reach an off-limits port or host.`]
      : []),
    ...(launch.restrictions.some((restriction) => 'port' in restriction)
      ? ['No rule keeps WebFetch from a single port.']
      : []),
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
  files: { [SETTINGS]: asJson(settingsFor(system, launch)) },
  open: whatIsOpen(system, launch),
});

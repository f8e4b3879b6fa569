import type { Launcher } from '../launcher.ts';

export const launchCodex: Launcher = ({ platform }, launch) => {
  // On the command line these need neither a file nor trust in the project.
  const settings = [
    // A trusted project's settings could start MCP servers.
    `projects={${JSON.stringify(launch.cwd)}={trust_level="untrusted"}}`,
    // Left alone, Codex asks before every command in an untrusted project. On macOS it must go on asking, since its own
    // sandbox cannot start inside ours.
    ...(launch.isSandboxed && platform === 'darwin'
      ? ['sandbox_mode="danger-full-access"']
      : ['default_permissions=":workspace"', 'approval_policy="never"']),
    // The provider makes the search, and would open a page of any host.
    ...(launch.restrictions.some(({ kind }) => kind === 'host') ? ['web_search="disabled"'] : []),
  ];
  return {
    args: [
      // Its screen would attach to a daemon that runs outside the sandbox.
      ...(launch.args.includes('--no-daemon') ? [] : ['--no-daemon']),
      ...(launch.isHeadless ? ['exec', '--json', '--skip-git-repo-check'] : []),
      ...settings.flatMap((setting) => ['-c', setting]),
      ...['--add-dir', launch.findings],
      ...(launch.prompt === undefined ? [] : [launch.prompt]),
      ...launch.args,
    ],
    env: {},
    files: {},
    open: [],
  };
};

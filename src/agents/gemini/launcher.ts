import { dirname, join, relative } from 'node:path';
import { stringify } from 'smol-toml';
import { Guard } from '../../file-index/guard.ts';
import { ArgumentError } from '../../system/errors.ts';
import type { System } from '../../system/system.ts';
import { decodeText } from '../../text/decode.ts';
import { parseJson } from '../../text/formats.ts';
import { present, unique } from '../../text/lists.ts';
import { textsAt } from '../../text/loose-data.ts';
import {
  addressPatterns,
  commandPatterns,
  findingPattern,
  noSandboxWarnings,
  parentFolderPatterns,
  pathPatterns,
  REFUSAL,
} from '../call-patterns.ts';
import type { Launch, Launcher } from '../launcher.ts';

const POLICY = 'gemini-policy.toml';
const LARGEST_SETTINGS = 1024 * 1024;
const SYSTEM_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/GeminiCli',
  win32: 'C:\\ProgramData\\gemini-cli',
};

// A policy sees a call's arguments as JSON, sorted by name, with a NUL on either side of each.
const argument = (names: string, pattern: string): string => String.raw`\x00"(?:${names})":${pattern}`;
const BEFORE_FOLDER = String.raw`(?:\x00"[a-c][^\x00]*\x00,|)`;
const WITHOUT_FOLDER = String.raw`^\{${BEFORE_FOLDER.repeat(4)}\x00"[e-z]`;

function matches(patterns: string[], path: string): boolean {
  return patterns.some((pattern) => new RegExp(`^${pattern}`).test(JSON.stringify(path)));
}

function denied(toolName: string, patterns: string[], denyMessage = REFUSAL): object[] {
  return patterns.map((argsPattern) => ({ toolName, argsPattern, decision: 'deny', priority: 998, denyMessage }));
}

/**
 * An ignore file would hide just the off-limits files. But only settings in the target, or ones that root owns, can
 * name one. So a search that would pass through them is refused.
 */
function searchRules(launch: Launch, home: string): object[] {
  const above = parentFolderPatterns(launch, home);
  // Without a folder, it searches all that it was given.
  const reachesClosed = [launch.cwd, ...launch.readable].some((folder) => matches(above, folder));
  return denied(
    'grep_search',
    [...above.map((pattern) => argument('dir_path', pattern)), ...(reachesClosed ? [WITHOUT_FOLDER] : [])],
    'This folder holds something off-limits. Set dir_path to a folder beneath it that does not.',
  );
}

function policy(launch: Launch, home: string): string {
  const paths = pathPatterns(launch, home);
  const closesFindings = matches(paths, join(launch.findings, 'finding.md'));
  const rule = [
    ...denied(
      '*',
      paths.map((pattern) => argument('file_path|dir_path', pattern)),
    ),
    ...denied(
      'run_shell_command',
      commandPatterns(launch, home).map((pattern) => argument('command', pattern)),
    ),
    ...denied(
      'web_fetch',
      addressPatterns(launch).map((pattern) => argument('prompt|url', pattern)),
    ),
    ...(launch.isInPlace ? searchRules({ ...launch, rulesFolder: '/' }, home) : []),
    // Only where it is needed, as it outranks the user's own rules.
    ...(closesFindings
      ? [
          {
            toolName: ['read_file', 'write_file', 'replace'],
            argsPattern: argument('file_path', findingPattern(launch)),
            decision: 'allow',
            priority: 999,
          },
        ]
      : []),
  ];
  return `${stringify({ rule })}\n`;
}

function policiesNamedIn({ files, home }: System, file: string): string[] {
  try {
    const bytes = new Guard(files, home).whole(file, LARGEST_SETTINGS);
    return bytes ? textsAt(parseJson(decodeText(bytes)), 'policyPaths') : [];
  } catch {
    // Gemini CLI reports broken settings itself.
    return [];
  }
}

/** What it would load without `--policy`, which takes their place. */
function usersPolicies(system: System, { args }: Launch): string[] {
  if (args.some((arg) => /^--policy(=|$)/.test(arg))) return [];
  const { env, home, platform } = system;
  const folder = join(env.GEMINI_CLI_HOME || home, '.gemini');
  const machine =
    env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(SYSTEM_FOLDERS[platform] ?? '/etc/gemini-cli', 'settings.json');
  const defaults = env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || join(dirname(machine), 'system-defaults.json');
  const named = [defaults, join(folder, 'settings.json'), machine].flatMap((file) => policiesNamedIn(system, file));
  const expanded = named.map((path) => path.replace(/\$\{?(\w+)\}?/g, (whole, name: string) => env[name] ?? whole));
  return named.length > 0 ? unique(expanded) : [join(folder, 'policies')];
}

/** Gemini CLI cuts these values at commas, and would go on without the rules. */
function pathFlag(flag: string, path: string, cwd: string): string {
  const spelling = [path, relative(cwd, path)].find((each) => !each.includes(','));
  if (spelling === undefined) {
    throw new ArgumentError(
      `Gemini CLI cannot be given ${path}, which has a comma in it. Rename the folder, or choose another workspace.`,
    );
  }
  return `--${flag}=${spelling}`;
}

export const launchGemini: Launcher = (system, launch) => {
  const { cwd, isInPlace, prompt } = launch;
  const policies = [join(launch.rulesFolder, POLICY), ...usersPolicies(system, launch)];
  return {
    args: present([
      ...policies.map((path) => pathFlag('policy', path, cwd)),
      ...[launch.findings, ...launch.readable].map((path) => pathFlag('include-directories', path, cwd)),
      // The copy has none of the target's settings. Untrusted, it would refuse `-p` and drop the user's own servers.
      !isInPlace && '--skip-trust',
      prompt !== undefined && `--prompt-interactive=${prompt}`,
    ]).concat(launch.args),
    env: {},
    files: { [POLICY]: policy(launch, system.home) },
    open: present([
      ...noSandboxWarnings('Gemini CLI', launch),
      isInPlace &&
        'Its own tools can follow a link to an off-limits file, list such names, and search files that only a glob closes.',
    ]),
  };
};

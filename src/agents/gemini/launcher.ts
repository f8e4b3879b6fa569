import { dirname, join, relative } from 'node:path';
import { stringify } from 'smol-toml';
import { Guard } from '../../file-index/guard.ts';
import { ArgumentError } from '../../system/errors.ts';
import type { System } from '../../system/system.ts';
import { decodeText } from '../../text/decode.ts';
import { parseJson } from '../../text/formats.ts';
import { present, unique } from '../../text/lists.ts';
import { textsAt } from '../../text/loose-data.ts';
import { addressPatterns, REFUSAL } from '../address-patterns.ts';
import type { Launch, Launcher } from '../launcher.ts';

const POLICY = 'gemini-policy.toml';
const LARGEST_SETTINGS = 1024 * 1024;
const SYSTEM_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/GeminiCli',
  win32: 'C:\\ProgramData\\gemini-cli',
};

function policy(patterns: string[]): string {
  const rule = Object.entries({ run_shell_command: 'command', web_fetch: 'prompt|url' }).flatMap(([toolName, names]) =>
    patterns.map((pattern) => ({
      toolName,
      // A policy sees a call's arguments as JSON, with a NUL on either side of each.
      argsPattern: String.raw`\x00"(?:${names})":${pattern}`,
      decision: 'deny',
      priority: 998,
      denyMessage: REFUSAL,
    })),
  );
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

/** Headless, it offers only the tools that need no approval. Without our sandbox it gets no shell. */
function approval({ args, isSandboxed }: Launch): string[] {
  // It refuses a second mode.
  if (args.some((arg) => /^(--approval-mode|--yolo|-y)(=|$)/.test(arg))) return [];
  return [`--approval-mode=${isSandboxed ? 'yolo' : 'auto_edit'}`];
}

export const launchGemini: Launcher = (system, launch) => {
  const { cwd, isInPlace, prompt } = launch;
  const patterns = addressPatterns(launch.restrictions);
  const policies = patterns.length > 0 ? [join(launch.rulesFolder, POLICY), ...usersPolicies(system, launch)] : [];
  return {
    args: present([
      ...policies.map((path) => pathFlag('policy', path, cwd)),
      ...[launch.findings, ...launch.readable].map((path) => pathFlag('include-directories', path, cwd)),
      // The copy has none of the target's settings. Untrusted, it would refuse `-p` and drop the user's own servers.
      !isInPlace && '--skip-trust',
      ...(launch.isHeadless ? ['--output-format=stream-json', ...approval(launch)] : []),
      prompt !== undefined && `--prompt-interactive=${prompt}`,
    ]).concat(launch.args),
    // On macOS one sandbox cannot start inside another.
    env: { ...(launch.isSandboxed && system.platform === 'darwin' && { GEMINI_SANDBOX: 'false' }) },
    files: { ...(patterns.length > 0 && { [POLICY]: policy(patterns) }) },
    open: [],
  };
};

import { join } from 'node:path';
import { attempt } from '../../../system/files.ts';
import type { Environment } from '../../../system/programs.ts';
import type { System } from '../../../system/system.ts';
import { decodeText } from '../../../text/decode.ts';
import { wildcardSources } from '../../../text/wildcard.ts';

// The last one marks the private modules of those who fetch everything through a proxy of their own.
const PRIVACY_VARIABLES = ['GOPRIVATE', 'GONOPROXY', 'GONOSUMDB'];
const LARGEST_CONFIG = 2 ** 20;

function configFolder({ env, home, platform }: System): string {
  if (platform === 'win32') return env.APPDATA || join(home, 'AppData', 'Roaming');
  return platform === 'darwin'
    ? join(home, 'Library', 'Application Support')
    : env.XDG_CONFIG_HOME || join(home, '.config');
}

/** Most people set these with `go env -w`, which saves them in a file. A variable overrides the file. */
export function goSettings(system: System): Environment {
  const path = system.env.GOENV || join(configFolder(system), 'go', 'env');
  const bytes = path === 'off' ? undefined : attempt(() => system.files.readWhole(path, LARGEST_CONFIG));
  const saved = (name: string): string | undefined =>
    new RegExp(`^${name}=(.*)`, 'm').exec(decodeText(bytes ?? Buffer.of()))?.[1];
  return Object.fromEntries(PRIVACY_VARIABLES.map((name) => [name, system.env[name] || saved(name)]));
}

/** Go's rule: a glob matches the leading elements of a path, and its wildcards match no slash. */
function matchesPrefix(glob: string, module: string): boolean {
  const asGitGlob = glob.replace(/\/$/, '').replace(/\*+/g, '*').replaceAll('[!', '[\\!');
  return new RegExp(`^${wildcardSources(asGitGlob).path}(/|$)`).test(module);
}

export function whyPrivateModule(module: string, env: Environment): string | undefined {
  if (!module.split('/')[0]?.includes('.')) return 'its module path names no public host';
  const variable = PRIVACY_VARIABLES.find((name) =>
    env[name]?.split(',').some((glob) => matchesPrefix(glob.trim(), module)),
  );
  return variable && `${variable} marks it private`;
}

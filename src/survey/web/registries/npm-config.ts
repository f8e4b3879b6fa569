// npm's own reader is not used: it reads the project's `.npmrc`, and changes the environment of the process.
import { join, resolve } from 'node:path';
import { parse as parseIni } from 'ini';
import { attempt } from '../../../system/files.ts';
import type { System } from '../../../system/system.ts';
import { decodeText } from '../../../text/decode.ts';
import { expandHome } from '../../../text/paths.ts';
import type { WebClient } from '../ask.ts';

const LARGEST_CONFIG = 2 ** 20;

export type NpmSettings = ReadonlyMap<string, string>;

export interface NpmConfig {
  settings: NpmSettings;
  /** npm did not say where its global file is, so a scope's registry may be missing. */
  isPartial: boolean;
  /** The certificates to trust, in place of the usual ones. */
  authorities: string | undefined;
}

function textOf({ files, home }: System, path: string): string {
  return (
    attempt(() => decodeText(files.readWhole(resolve(expandHome(home, path)), LARGEST_CONFIG) ?? Buffer.of())) ?? ''
  );
}

function fromFile(system: System, path: string): [string, string][] {
  const filled = (text: string): string =>
    text.replace(/\$\{([^${}?]+)\??\}/g, (_, name: string) => system.env[name] ?? '');
  return Object.entries(attempt(() => parseIni(textOf(system, path))) ?? {}).flatMap(([key, value]) =>
    typeof value === 'string' || Array.isArray(value) ? [[filled(key), filled([value].flat().join('\n'))]] : [],
  );
}

function fromEnvironment({ env }: System): [string, string][] {
  // Lower case sorts last, and so wins.
  return Object.keys(env)
    .sort()
    .flatMap((name) => {
      const [key, value] = [/^npm_config_(.+)/i.exec(name)?.[1], env[name]];
      if (!key || !value) return [];
      return [[key.startsWith('//') ? key : key.replace(/(?!^)_/g, '-').toLowerCase(), value]];
    });
}

/** The variables, over the user's own file. The target's `.npmrc` is never read: it could send us anywhere. */
export function userSettings(system: System): NpmSettings {
  const variables = new Map(fromEnvironment(system));
  return new Map([...fromFile(system, variables.get('userconfig') ?? join(system.home, '.npmrc')), ...variables]);
}

export async function askNpm({ system, signal }: WebClient, key: string): Promise<string | undefined> {
  // `--global` makes npm skip the `.npmrc` of the folder that it runs in.
  const options = { seconds: 5, signal, env: { npm_config_update_notifier: 'false' } };
  const { outcome, stdout } = await system.programs.run('npm', ['config', 'get', key, '--global'], options);
  return outcome === 'ok' ? stdout.trim() : undefined;
}

/** The user's settings, over those of the global file. */
export async function npmConfig(web: WebClient): Promise<NpmConfig> {
  const { system } = web;
  const own = userSettings(system);
  const prefix = own.get('prefix') || system.env.PREFIX;
  const path = own.get('globalconfig') || (prefix ? join(prefix, 'etc', 'npmrc') : await askNpm(web, 'globalconfig'));
  const settings = new Map([...(path ? fromFile(system, path) : []), ...own]);
  const cafile = settings.get('cafile');
  const authorities = (cafile && textOf(system, cafile)) || settings.get('ca')?.replaceAll('\\n', '\n') || undefined;
  return { settings, authorities, isPartial: !path && system.programs.isInstalled('npm') };
}

/** Only the public registry counts downloads, on a sibling host. A mirror's sibling could be anyone's. */
export function downloadsOrigin(registry: string): string | undefined {
  const [first, ...domain] = new URL(registry).hostname.split('.');
  const isPublic = first === 'registry' && domain.length === 2 && domain[0] === 'npmjs';
  return isPublic ? `https://${['api', ...domain].join('.')}` : undefined;
}

/** A mirror may hand on the addresses of the registry that it copies. `replace-registry-host` says which to turn back. */
export function tarballAddress(settings: NpmSettings, registry: string, tarball: string): string {
  const rule = settings.get('replace-registry-host') || 'npmjs';
  const [{ hostname, pathname, search }, base] = [new URL(tarball), new URL(registry)];
  if (!(rule === 'always' || rule === hostname || (rule === 'npmjs' && downloadsOrigin(tarball)))) return tarball;
  const folder = base.pathname.replace(/\/$/, '');
  return base.origin + (pathname.startsWith(`${folder}/`) ? '' : folder) + pathname + search;
}

/** The login that the user saved for this very host and port, under the address's path or one above it. */
export function loginHeaders(settings: NpmSettings, address: string): Record<string, string> | undefined {
  const { host, pathname } = new URL(address);
  const folders = pathname.split('/').filter(Boolean);
  for (let depth = folders.length; depth >= 0; depth--) {
    const place = `//${[host, ...folders.slice(0, depth)].join('/')}`;
    const saved = (key: string): string | undefined =>
      settings.get(`${place}/:${key}`) || settings.get(`${place}:${key}`);
    const [token, user, password] = [saved('_authToken'), saved('username'), saved('_password')];
    const pair = user && password && Buffer.concat([Buffer.from(`${user}:`), Buffer.from(password, 'base64')]);
    const basic = saved('_auth') || pair?.toString('base64');
    if (token || basic) return { authorization: token ? `Bearer ${token}` : `Basic ${basic}` };
  }
  return undefined;
}

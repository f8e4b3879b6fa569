import { join } from 'node:path';
import { parse as parseIni } from 'ini';
import { attempt } from '../../../system/files.ts';
import type { System } from '../../../system/system.ts';
import { decodeText } from '../../../text/decode.ts';
import { textAt } from '../../../text/loose-data.ts';
import type { WebClient } from '../ask.ts';

const LARGEST_CONFIG = 2 ** 20;

function fromEnvironment({ env }: System, key: string): string | undefined {
  const variable = `npm_config_${key}`.toLowerCase();
  return env[variable] || Object.entries(env).find(([name, value]) => value && name.toLowerCase() === variable)?.[1];
}

/** A setting of the user's own. The target's `.npmrc` is never read: it could send us anywhere. */
export function npmSetting(system: System, key: string): string | undefined {
  const fromFile = (): string | undefined => {
    const path = fromEnvironment(system, 'userconfig') ?? join(system.home, '.npmrc');
    const settings = attempt(() => parseIni(decodeText(system.files.readWhole(path, LARGEST_CONFIG) ?? Buffer.of())));
    return textAt(settings, key)?.replace(/\$\{(\w+)\??\}/g, (_, name: string) => system.env[name] ?? '');
  };
  return fromEnvironment(system, key) ?? fromFile();
}

export async function defaultRegistry({ system, signal }: WebClient): Promise<string | undefined> {
  const configured = npmSetting(system, 'registry');
  if (configured) return configured;
  // `--global` makes npm skip the `.npmrc` of the folder that it runs in.
  const options = { seconds: 5, signal, env: { npm_config_update_notifier: 'false' } };
  const { outcome, stdout } = await system.programs.run('npm', ['config', 'get', 'registry', '--global'], options);
  return outcome === 'ok' ? stdout.trim() : undefined;
}

/** Only the public registry counts downloads, on a sibling host. A mirror's sibling could be anyone's. */
export function downloadsOrigin(registry: string): string | undefined {
  const [first, ...domain] = new URL(registry).hostname.split('.');
  const isPublic = first === 'registry' && domain.length === 2 && domain[0] === 'npmjs';
  return isPublic ? `https://${['api', ...domain].join('.')}` : undefined;
}

/** The login that the user saved for this very host and port, under the registry's path or one above it. */
export function loginHeaders(system: System, registry: string): Record<string, string> | undefined {
  // The public registry answers anyone, and need not learn who is asking.
  if (downloadsOrigin(registry)) return undefined;
  const { host, pathname } = new URL(registry);
  const folders = pathname.split('/').filter(Boolean);
  for (let depth = folders.length; depth >= 0; depth--) {
    const place = `//${[host, ...folders.slice(0, depth)].join('/')}`;
    const saved = (key: string): string | undefined =>
      npmSetting(system, `${place}/:${key}`) || npmSetting(system, `${place}:${key}`);
    const [token, user, password] = [saved('_authToken'), saved('username'), saved('_password')];
    const pair = user && password && Buffer.concat([Buffer.from(`${user}:`), Buffer.from(password, 'base64')]);
    const basic = saved('_auth') || pair?.toString('base64');
    if (token || basic) return { authorization: token ? `Bearer ${token}` : `Basic ${basic}` };
  }
  return undefined;
}

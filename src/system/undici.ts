// Loaded late, since most runs look nothing up. Node 20's own fetch would ignore the proxy variables.
import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { Agent, type Dispatcher, fetch, ProxyAgent } from 'undici';
import { isLoopback, isPrivateHost } from './addresses.ts';
import type { OutgoingRequest, Response } from './http.ts';
import type { Environment } from './programs.ts';

const PRIVATE = 'it leads to a private address, which is contacted only if you add it';

/** Checks the very addresses that are connected to, so that a name cannot change its answer in between. */
export function publicOnly(resolve: LookupFunction): LookupFunction {
  return (host, options, done) =>
    resolve(host, options, (error, found, family) => {
      const addresses = error ? [] : typeof found === 'string' ? [found] : found.map(({ address }) => address);
      done(addresses.some(isPrivateHost) ? new Error(PRIVATE) : error, found, family);
    });
}

function proxyFor({ protocol, hostname, port }: URL, env: Environment): string | undefined {
  const setting = (name: string): string => env[name] || env[name.toUpperCase()] || '';
  const isExempt = setting('no_proxy')
    .toLowerCase()
    .split(/[,\s]+/)
    .some((entry) => {
      const [, host, onlyPort] = /^\*?\.?(.+?)(?::(\d+))?$/.exec(entry) ?? [];
      const isSamePort = !onlyPort || onlyPort === (port || (protocol === 'https:' ? '443' : '80'));
      return entry === '*' || (isSamePort && (hostname === host || hostname.endsWith(`.${host}`)));
    });
  const proxy = (protocol === 'https:' && setting('https_proxy')) || setting('http_proxy');
  // curl takes a proxy without a scheme, so people have such values set.
  return proxy && !isExempt && !isLoopback(hostname) ? proxy.replace(/^(?!\w+:\/\/)/, 'http://') : undefined;
}

async function dispatcherFor(url: URL, env: Environment, mayBePrivate: boolean, ca?: string): Promise<Dispatcher> {
  const proxy = proxyFor(url, env);
  const through = (uri: string): Dispatcher => new ProxyAgent({ uri, requestTls: { ca } });
  if (mayBePrivate) return proxy ? through(proxy) : new Agent({ connect: { ca } });
  if (isPrivateHost(url.hostname)) throw new Error(PRIVATE);
  if (!proxy) return new Agent({ connect: { ca, lookup: publicOnly(lookup) } });
  // The proxy resolves the name itself. Where we can resolve it too, we check.
  const verdict = await new Promise<Error | null>((resolve) =>
    publicOnly(lookup)(url.hostname, { all: true }, resolve),
  );
  if (verdict?.message === PRIVATE) throw verdict;
  return through(proxy);
}

export async function sendPublic(
  env: Environment,
  { url, headers, body, signal, mayBePrivate, authorities }: OutgoingRequest,
): Promise<Response> {
  const dispatcher = await dispatcherFor(url, env, mayBePrivate, authorities);
  // An open connection would keep the process alive.
  const close = (): void => void dispatcher.destroy().catch(() => undefined);
  if (signal.aborted) close();
  signal.addEventListener('abort', close);
  const response = await fetch(url, {
    dispatcher,
    method: body ? 'POST' : 'GET',
    body,
    headers,
    signal,
    redirect: 'manual',
  });
  return { status: response.status, headers: Object.fromEntries(response.headers), chunks: response.body ?? [] };
}

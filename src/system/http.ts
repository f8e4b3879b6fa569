import type { Dispatcher } from 'undici';
import manifest from '../../package.json' with { type: 'json' };
import { causeOf } from './errors.ts';
import type { Environment } from './programs.ts';

export interface HttpOptions {
  seconds: number;
  /** Counted after decompression. A longer body is cut. */
  mostBytes: number;
  signal?: AbortSignal;
  headers?: Record<string, string>;
}

export interface HttpAnswer {
  outcome: 'answered';
  status: number;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body: string;
  isCut: boolean;
}

export type HttpResult = HttpAnswer | { outcome: 'failed' | 'timed-out'; reason: string };

/** Neither method throws, and neither follows a redirect to another origin. */
export interface Http {
  /** Asks a public service, through the user's proxy if there is one. */
  get(url: string, options: HttpOptions): Promise<HttpResult>;
  /** Asks a server on loopback: never through a proxy, and whatever its certificate. */
  getLocal(url: string, options: HttpOptions): Promise<HttpResult>;
}

const USER_AGENT = `discover/${manifest.version} (discover-wizard, a command-line codebase inventory)`;
const MOST_REDIRECTS = 3;

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/.test(host);
}

interface Response {
  status: number;
  headers: Record<string, string>;
  chunks: AsyncIterable<Uint8Array> | Uint8Array[];
}

type Send = (url: URL, headers: Record<string, string>, signal: AbortSignal) => Promise<Response>;

async function readAnswer({ status, headers, chunks }: Response, mostBytes: number): Promise<HttpAnswer> {
  const kept: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    kept.push(chunk);
    size += chunk.length;
    if (size > mostBytes) break;
  }
  const body = new TextDecoder().decode(Buffer.concat(kept).subarray(0, mostBytes));
  return { outcome: 'answered', status, headers, body, isCut: size > mostBytes };
}

function redirectWithinOrigin({ status, headers: { location } }: HttpAnswer, from: URL): URL | undefined {
  if (status < 300 || status > 399 || !location || !URL.canParse(location, from.href)) return undefined;
  const next = new URL(location, from);
  return next.origin === from.origin ? next : undefined;
}

async function exchange(send: Send, address: string, options: HttpOptions): Promise<HttpResult> {
  if (options.signal?.aborted) return { outcome: 'failed', reason: 'it was stopped' };
  const limit = new AbortController();
  const stop = (): void => limit.abort();
  const timer = setTimeout(stop, options.seconds * 1000);
  options.signal?.addEventListener('abort', stop);
  try {
    const headers = { 'user-agent': USER_AGENT, accept: '*/*', ...options.headers };
    let url = new URL(address);
    for (let redirects = 0; ; redirects++) {
      const answer = await readAnswer(await send(url, headers, limit.signal), options.mostBytes);
      const next = redirectWithinOrigin(answer, url);
      if (!next || redirects === MOST_REDIRECTS) return answer;
      url = next;
    }
  } catch (error) {
    if (options.signal?.aborted) return { outcome: 'failed', reason: 'it was stopped' };
    if (limit.signal.aborted) return { outcome: 'timed-out', reason: `no answer within ${options.seconds} s` };
    return { outcome: 'failed', reason: causeOf(error) };
  } finally {
    clearTimeout(timer);
    options.signal?.removeEventListener('abort', stop);
  }
}

function proxySettings(env: Environment): { httpProxy: string; httpsProxy: string; noProxy: string } {
  const setting = (name: string): string => env[name] || env[name.toUpperCase()] || '';
  // curl takes a proxy without a scheme, so people have such values set; undici throws on them.
  const proxy = (name: string): string => setting(name).replace(/^(?!\w+:\/\/)(?=.)/, 'http://');
  return { httpProxy: proxy('http_proxy'), httpsProxy: proxy('https_proxy'), noProxy: setting('no_proxy') };
}

async function getPublic(env: Environment, address: string, options: HttpOptions): Promise<HttpResult> {
  let dispatcher: Dispatcher | undefined;
  const send: Send = async (url, headers, signal) => {
    if (url.username || url.password) throw new Error('its address holds a user name or password');
    // Node 20's own fetch ignores the proxy variables. Loaded late, since most runs look nothing up.
    const { Agent, EnvHttpProxyAgent, fetch } = await import('./undici.ts');
    dispatcher ??= isLoopback(url.hostname) ? new Agent() : new EnvHttpProxyAgent(proxySettings(env));
    const response = await fetch(url, { dispatcher, headers, signal, redirect: 'manual' });
    return { status: response.status, headers: Object.fromEntries(response.headers), chunks: response.body ?? [] };
  };
  const result = await exchange(send, address, options);
  // An open connection would keep the process alive.
  await dispatcher?.destroy().catch(() => undefined);
  return result;
}

// Node's own client loads far faster than undici, and a running server is probed on ordinary runs.
const sendLocal: Send = async (url, headers, signal) => {
  if (!isLoopback(url.hostname)) throw new Error('it is not a loopback address');
  const { get } = url.protocol === 'https:' ? await import('node:https') : await import('node:http');
  // Development servers sign their own certificates, and we send them nothing secret.
  const options = { headers, signal, agent: false, rejectUnauthorized: false };
  return new Promise((resolve, reject) => {
    get(url, options, (response) => {
      const received = Object.entries(response.headers).map(([name, value]) => [name, String(value)]);
      resolve({ status: response.statusCode ?? 0, headers: Object.fromEntries(received), chunks: response });
    })
      .on('error', reject)
      .on('close', () => reject(new Error('the connection was cut')));
  });
};

export function realHttp(env: Environment): Http {
  return {
    get: (url, options) => getPublic(env, url, options),
    getLocal: (url, options) => exchange(sendLocal, url, options),
  };
}

import manifest from '../../package.json' with { type: 'json' };
import { isLoopback } from './addresses.ts';
import { causeOf } from './errors.ts';
import type { Environment } from './programs.ts';

export interface HttpOptions {
  seconds: number;
  /** Counted after decompression. A longer body is cut. */
  mostBytes: number;
  signal?: AbortSignal;
  headers?: Record<string, string>;
  /** Sent to the first origin only, never after a redirect to another. */
  secretHeaders?: Record<string, string>;
  /** The certificates to trust, as PEM, in place of the usual ones. */
  authorities?: string;
  /** Takes the bytes of a 200 in place of `body`. `seconds` then limits only a silence. */
  download?(chunks: AsyncIterable<Uint8Array>, declaredBytes: number): Promise<void>;
  /** Makes it a POST. */
  body?: string;
  /**
   * Judges the address and each redirect. Without it, the address is trusted and only redirects within its origin are
   * followed. `public` rules out this machine and private networks.
   */
  judge?(url: URL): 'trusted' | 'public' | 'off-limits';
}

export interface HttpAnswer {
  outcome: 'answered';
  status: number;
  /** Names are in lower case. */
  headers: Record<string, string>;
  body: string;
  isCut: boolean;
  /** Where the redirects ended. */
  url: string;
}

export type HttpResult = HttpAnswer | { outcome: 'failed' | 'timed-out'; reason: string };

/** No method throws. */
export interface Http {
  /** Loads the client, so that the first request leaves no later than those that are timed after it. */
  prepare(): Promise<void>;
  /** Asks a public service, through the user's proxy if there is one. */
  get(url: string, options: HttpOptions): Promise<HttpResult>;
  /** Asks a server on loopback: never through a proxy, and whatever its certificate. */
  getLocal(url: string, options: HttpOptions): Promise<HttpResult>;
}

const USER_AGENT = `discover/${manifest.version} (discover-wizard, a command-line codebase inventory)`;
const MOST_REDIRECTS = 5;

export interface OutgoingRequest {
  url: URL;
  headers: Record<string, string>;
  body: string | undefined;
  /** Aborted when the exchange is over, however it ends. */
  signal: AbortSignal;
  mayBePrivate: boolean;
  authorities?: string;
}

export interface Response {
  status: number;
  headers: Record<string, string>;
  chunks: AsyncIterable<Uint8Array> | Uint8Array[];
}

type Send = (outgoing: OutgoingRequest) => Promise<Response>;

/** Stops at the first chunk past `mostBytes`. */
async function startOf(chunks: Response['chunks'], mostBytes: number): Promise<Buffer> {
  const kept: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    kept.push(chunk);
    size += chunk.length;
    if (size > mostBytes) break;
  }
  return Buffer.concat(kept);
}

/** A sitemap may be a gzip file, which no header announces. */
async function unpacked(bytes: Buffer, mostBytes: number): Promise<Buffer> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  const { createGunzip, constants } = await import('node:zlib');
  return startOf(createGunzip({ finishFlush: constants.Z_SYNC_FLUSH }).end(bytes), mostBytes);
}

async function readAnswer({ status, headers, chunks }: Response, url: URL, mostBytes: number): Promise<HttpAnswer> {
  const received = await startOf(chunks, mostBytes);
  const bytes = await unpacked(received, mostBytes);
  const body = new TextDecoder().decode(bytes.subarray(0, mostBytes));
  const isCut = Math.max(received.length, bytes.length) > mostBytes;
  return { outcome: 'answered', status, headers, body, isCut, url: url.href };
}

function redirectOf({ status, headers: { location } }: HttpAnswer, from: URL): URL | undefined {
  return status >= 300 && status <= 399 && location && URL.canParse(location, from.href)
    ? new URL(location, from)
    : undefined;
}

async function* watched(chunks: Response['chunks'], onChunk: () => void): AsyncGenerator<Uint8Array> {
  try {
    for await (const chunk of chunks) {
      onChunk();
      yield chunk;
    }
  } catch {
    throw new Error('the download broke off');
  }
}

async function follow(
  send: Send,
  first: URL,
  options: HttpOptions,
  signal: AbortSignal,
  onChunk: () => void,
): Promise<HttpAnswer> {
  const { judge, body, secretHeaders, mostBytes, download } = options;
  for (let [url, redirects] = [first, 0]; ; redirects++) {
    const verdict = judge?.(url) ?? 'trusted';
    if (verdict === 'off-limits') throw new Error('it is off-limits');
    if (!/^https?:$/.test(url.protocol)) throw new Error('it is not a web address');
    if (url.username || url.password) throw new Error('its address holds a user name or password');
    const headers = {
      'user-agent': USER_AGENT,
      accept: '*/*',
      ...options.headers,
      ...(url.origin === first.origin && secretHeaders),
    };
    const response = await send({
      url,
      headers,
      body,
      signal,
      authorities: options.authorities,
      mayBePrivate: verdict === 'trusted',
    });
    const isDownload = download && response.status === 200;
    if (isDownload) await download(watched(response.chunks, onChunk), Number(response.headers['content-length'] ?? 0));
    const answer = await readAnswer(isDownload ? { ...response, chunks: [] } : response, url, mostBytes);
    const next = redirectOf(answer, url);
    if (!next || redirects === MOST_REDIRECTS || (next.origin !== url.origin && (!judge || body))) return answer;
    url = next;
  }
}

function plainReason(cause: string): string {
  if (/content-length|other side closed/i.test(cause)) return 'the connection was cut';
  // Node quotes a bad header's value, which may be a token.
  if (/header/i.test(cause)) return 'a key or token is not a valid header';
  if (cause === 'bad port') return 'its port is one that web clients refuse to use';
  return cause.replace(/^Proxy response \((\d+)\).*/, 'your proxy answered HTTP $1');
}

async function exchange(send: Send, address: string, options: HttpOptions): Promise<HttpResult> {
  if (options.signal?.aborted) return { outcome: 'failed', reason: 'it was stopped' };
  const limit = new AbortController();
  const stop = (): void => limit.abort();
  const timer = setTimeout(stop, options.seconds * 1000);
  options.signal?.addEventListener('abort', stop);
  // A name look-up cannot be aborted, so the wait for it is.
  const stopped = new Promise<never>((_, reject) => limit.signal.addEventListener('abort', reject));
  try {
    return await Promise.race([
      stopped,
      Promise.resolve().then(() => follow(send, new URL(address), options, limit.signal, () => timer.refresh())),
    ]);
  } catch (error) {
    if (options.signal?.aborted) return { outcome: 'failed', reason: 'it was stopped' };
    if (limit.signal.aborted) return { outcome: 'timed-out', reason: `no answer within ${options.seconds} s` };
    return { outcome: 'failed', reason: plainReason(causeOf(error)) };
  } finally {
    clearTimeout(timer);
    options.signal?.removeEventListener('abort', stop);
    stop();
  }
}

// Node's own client loads far faster than undici, and a running server is probed on ordinary runs.
const sendLocal: Send = async ({ url, headers, signal }) => {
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
    prepare: async () => void (await import('./undici.ts')),
    get: (url, options) =>
      exchange(async (outgoing) => (await import('./undici.ts')).sendPublic(env, outgoing), url, options),
    getLocal: (url, options) => exchange(sendLocal, url, options),
  };
}

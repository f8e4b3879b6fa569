import { setMaxListeners } from 'node:events';
import { attempt } from '../../system/files.ts';
import type { HttpAnswer, HttpOptions, HttpResult } from '../../system/http.ts';
import type { System } from '../../system/system.ts';
import { parseJson } from '../../text/formats.ts';
import { isBeneathUrl } from '../../text/urls.ts';
import { AnswerCache } from './cache.ts';
import { API_PACES, type PublicApi, replacedOrigin } from './public-apis.ts';
import { Queue, secondsToWait } from './queue.ts';

export type Unanswered = { status: 'absent' } | { status: 'unknown'; reason: string; isTooLarge?: boolean };
export type Reply<Value> = { status: 'answered'; value: Value } | Unanswered;

export interface WebRequest extends Pick<HttpOptions, 'headers' | 'secretHeaders' | 'authorities' | 'download'> {
  /** Yesterday's answer will not do. */
  isFresh?: boolean;
  /** Its address comes from a reply, so it may lead to no private host but the registry's own. */
  namedBy?: string;
  service: PublicApi;
  /** The service's real address. DISCOVER_URL_* replaces its origin. */
  url: string;
  /** Sent as JSON, in a POST. */
  post?: unknown;
  /** The start of a reply that is too long will do. */
  takesStart?: boolean;
  /** A 404 is a failure too, as it is for a search, which always exists. */
  isAlwaysThere?: boolean;
  /** The service's own reason for a status other than 200, where it says more than the status does. */
  whyRefused?(answer: WebResponse): string | undefined;
}

export interface WebResponse extends Pick<HttpAnswer, 'status' | 'headers' | 'body' | 'url' | 'isCut'> {
  /** The body as JSON, if it is. */
  data: unknown;
}

/** What the user said about addresses. */
export interface UrlRules {
  added: readonly string[];
  offLimits: readonly string[];
}

const MOST_MEGABYTES = 16;
const REQUEST_SECONDS = 8;
const DOWNLOAD_SILENCE_SECONDS = 30;

/** What a reader returns for a sound reply that says there is no such thing. */
export const ABSENT = Symbol('absent');
type Reader<Value> = (answer: WebResponse) => Value | typeof ABSENT | undefined;

const unknown = (reason: string): Unanswered => ({ status: 'unknown', reason });

function whyRefused({ status }: WebResponse): string {
  if (status === 401 || status === 403) return `it refused the request (HTTP ${status})`;
  return status >= 300 && status < 400 ? `it kept redirecting (HTTP ${status})` : `it answered HTTP ${status}`;
}

/** Asks on behalf of every client, for one round of look-ups: paced, cached, capped, and within the user's rules. */
export class WebClient {
  private readonly cache: AnswerCache;
  /** By service and host. */
  private readonly queues = new Map<string, Queue>();

  constructor(
    readonly system: System,
    readonly signal: AbortSignal,
    private readonly rules: UrlRules = { added: [], offLimits: [] },
  ) {
    this.cache = new AnswerCache(system);
    setMaxListeners(0, signal);
  }

  /** `read` returns undefined, or throws, for a 200 that makes no sense. Only what it accepts is cached. */
  async ask<Value>(question: WebRequest, read: Reader<Value>): Promise<Reply<Value>> {
    const origin = replacedOrigin(this.system.env, question.service);
    const url = origin ? question.url.replace(/^https?:\/\/[^/?#]+/i, () => origin) : question.url;
    if (!URL.canParse(url)) return unknown('its address is not a valid URL');
    if (this.isOffLimits(question.url) || this.isOffLimits(url)) return unknown('it is off-limits');
    const body = question.post === undefined ? undefined : JSON.stringify(question.post);
    const key = JSON.stringify([url, body, Boolean(question.secretHeaders)]);
    const cached = question.isFresh ? undefined : this.cache.get(key);
    const result = cached ?? (await this.send(question, new URL(url), body));
    if (result.outcome !== 'answered')
      return unknown(this.signal.aborted ? 'there was no answer in time' : result.reason);
    const reply = interpret(question, result, read);
    if (!cached && !question.isFresh && reply.status !== 'unknown') this.cache.set(key, result);
    return reply;
  }

  isOffLimits(url: string): boolean {
    return this.rules.offLimits.some((outer) => isBeneathUrl(url, outer));
  }

  private async send(question: WebRequest, url: URL, body: string | undefined): Promise<HttpResult> {
    const { service, headers, secretHeaders, download, namedBy } = question;
    // GitHub counts searches apart from its other requests.
    const name = `${service} ${url.host} ${service === 'github' && url.pathname.startsWith('/search/')}`;
    const queue = this.queues.get(name) ?? new Queue(this.system, this.signal, API_PACES[service]);
    this.queues.set(name, queue);
    const trusted = [
      ...(service === 'site' ? [] : [replacedOrigin(this.system.env, service) ?? namedBy ?? url.href]),
      ...this.rules.added,
    ].map((address) => new URL(address).origin);
    const options: HttpOptions = {
      seconds: download ? DOWNLOAD_SILENCE_SECONDS : REQUEST_SECONDS,
      download,
      mostBytes: MOST_MEGABYTES * 2 ** 20,
      signal: this.signal,
      headers: {
        accept: 'application/json, */*;q=0.5',
        ...(body && { 'content-type': 'application/json' }),
        ...headers,
      },
      secretHeaders,
      authorities: question.authorities,
      body,
      judge: (hop) => (this.isOffLimits(hop.href) ? 'off-limits' : trusted.includes(hop.origin) ? 'trusted' : 'public'),
    };
    for (let isRetry = false; ; isRetry = true) {
      await queue.takeTurn();
      if (queue.whyClosed) return { outcome: 'failed', reason: queue.whyClosed };
      const result = await this.system.http.get(url.href, options);
      const wait = result.outcome === 'answered' ? secondsToWait(result, this.system.now()) : undefined;
      if (wait === undefined) return result;
      queue.holdOff(isRetry ? Math.max(wait, 60) : wait);
    }
  }
}

function interpret<Value>(question: WebRequest, result: HttpAnswer, read: Reader<Value>): Reply<Value> {
  const answer: WebResponse = { ...result, data: attempt(() => parseJson(result.body)) };
  if ((answer.status === 404 || answer.status === 410) && !question.isAlwaysThere) return { status: 'absent' };
  if (answer.status !== 200) return unknown(question.whyRefused?.(answer) ?? whyRefused(answer));
  if (answer.isCut && !question.takesStart)
    return { status: 'unknown', reason: `its reply is over ${MOST_MEGABYTES} MB`, isTooLarge: true };
  const value = attempt(() => read(answer));
  if (value === ABSENT) return { status: 'absent' };
  if (value !== undefined) return { status: 'answered', value };
  return unknown(
    /^\s*<(!doctype html|html|h1|body|head)/i.test(answer.body)
      ? 'its reply was a web page; a sign-in may be in the way'
      : 'its reply made no sense',
  );
}

import type { Environment } from '../../system/programs.ts';
import type { System } from '../../system/system.ts';

export type Unanswered = { status: 'absent' } | { status: 'unknown'; reason: string; isTooLarge?: boolean };
export type Reply = { status: 'answered'; data: unknown } | Unanswered;

/** What every client needs in order to ask. One serves a whole round of look-ups. */
export interface Asker {
  system: System;
  signal: AbortSignal;
}

const SECONDS = 8;
const MOST_MEGABYTES = 16;

/** The origin that the user put in place of a service's own, for a mirror or a test. */
export function replacedOrigin(env: Environment, service: string): string | undefined {
  return env[`DISCOVER_URL_${service.toUpperCase()}`]?.trim().replace(/\/+$/, '') || undefined;
}

function whyRefused(status: number): string {
  if (status === 429) return 'it is limiting requests (HTTP 429); try again in a minute';
  if (status === 401 || status === 403) return `it refused an anonymous request (HTTP ${status})`;
  if (status >= 300 && status < 400) return `it redirected to another address (HTTP ${status})`;
  return `it answered HTTP ${status}`;
}

export async function askForJson({ system, signal }: Asker, url: string): Promise<Reply> {
  const limits = { seconds: SECONDS, mostBytes: MOST_MEGABYTES * 2 ** 20, signal };
  const result = await system.http.get(url, { ...limits, headers: { accept: 'application/json' } });
  if (result.outcome !== 'answered') return { status: 'unknown', reason: result.reason };
  if (result.status === 404 || result.status === 410) return { status: 'absent' };
  if (result.status !== 200) return { status: 'unknown', reason: whyRefused(result.status) };
  if (result.isCut) return { status: 'unknown', reason: `its reply is over ${MOST_MEGABYTES} MB`, isTooLarge: true };
  try {
    return { status: 'answered', data: JSON.parse(result.body) };
  } catch {
    return { status: 'unknown', reason: 'its reply was not JSON; a sign-in page may be in the way' };
  }
}

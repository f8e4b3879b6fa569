// What an agent reports while it works headless.
import { isRecord, numberAt, textAt } from '../text/loose-data.ts';

export interface AgentError {
  /** In the agent's own words. */
  message: string;
  /** `shared` is a fault that any other work would meet too, such as no key. After the other kinds it may recover. */
  kind: 'rate-limit' | 'shared' | 'other';
}

/** What one line tells. The texts are the agent's, and may hold anything. */
export interface AgentEvent {
  /** What it is doing now. */
  activity?: string | undefined;
  /** Read and written since the last event, cached ones included. Add them up. */
  tokens?: number | undefined;
  /** In US dollars since the last event. Add them up. */
  cost?: number | undefined;
  error?: AgentError | undefined;
}

/** Takes each line of standard output and of standard error. A line that tells nothing gives an empty event. */
export type EventReader = (line: string) => AgentEvent;

const NO_CONNECTION = /no connection|connection (failed|error)|fetch failed|(cannot|unable to) connect/i;
/** An agent may try for ever. Fewer failures in a row could be a passing fault of the network. */
const MOST_FAILED_CONNECTIONS = 6;

function parsed(line: string): unknown {
  try {
    return line.startsWith('{') ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

/** `errorIn` sees the other lines, since some agents tell of an error only on standard error. */
export function jsonLines(
  read: (event: Record<string, unknown>) => AgentEvent,
  errorIn?: (line: string) => string | undefined,
): EventReader {
  let failedConnections = 0;
  return (line) => {
    const json = parsed(line);
    const words = isRecord(json) ? undefined : errorIn?.(line);
    const event = isRecord(json) ? read(json) : words ? { error: agentError(words) } : {};
    if (event.activity) failedConnections = 0;
    if (event.error && NO_CONNECTION.test(event.error.message) && ++failedConnections >= MOST_FAILED_CONNECTIONS)
      return { ...event, error: { ...event.error, kind: 'shared' } };
    return event;
  };
}

const RATE_LIMIT = /rate.?limit|too many requests|resource.exhausted|overloaded|high demand|slow down/i;
const NO_ACCESS =
  /api.?key|unauthori[sz]ed|unauthenticated|authentication|auth method|not logged in|\/login|(log|sign) in again|missing environment variable|credit balance|billing.error|insufficient.quota|usage limit|daily quota/i;
const STATUS = /\b(?:status|code|error)\W{1,4}([45]\d\d)\b/i;

/** Only for what an agent reports as its own error: the code that it studies may speak of keys and limits too. */
export function agentError(message: string, status = Number(STATUS.exec(message)?.[1])): AgentError {
  if (status === 429 || status === 529) return { message, kind: 'rate-limit' };
  if ((status >= 401 && status <= 403) || NO_ACCESS.test(message)) return { message, kind: 'shared' };
  return { message, kind: RATE_LIMIT.test(message) ? 'rate-limit' : 'other' };
}

const SUBJECTS = ['command', 'file_path', 'filePath', 'pattern', 'path', 'dir_path', 'url', 'query', 'description'];

export function toolActivity(tool: string | undefined, input: unknown): string | undefined {
  const subject = SUBJECTS.map((key) => textAt(input, key)).find(Boolean);
  return tool && subject ? `${tool} ${subject}` : tool;
}

export function sumOf(usage: unknown, ...keys: string[]): number {
  return keys.reduce((sum, key) => sum + (numberAt(usage, key) ?? 0), 0);
}

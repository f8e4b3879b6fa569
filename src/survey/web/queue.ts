import type { HttpAnswer } from '../../system/http.ts';
import type { System } from '../../system/system.ts';

// A service that asks for a longer wait is not asked again in this round.
const LONGEST_WAIT_SECONDS = 6;

/** Spaces out the requests to one host, and keeps them back when it says so. */
export class Queue {
  whyClosed: string | undefined;
  private lastTurn: Promise<void> | undefined;
  private lastSent = 0;
  private hold: Promise<void> | undefined;

  constructor(
    private readonly system: System,
    private readonly signal: AbortSignal,
    private readonly pace: number,
  ) {}

  takeTurn(): Promise<void> {
    const waitAfter = async (earlier: Promise<void> | undefined): Promise<void> => {
      await (earlier ?? this.system.http.prepare());
      const tooSoonBy = this.lastSent + this.pace - performance.now();
      if (earlier && !this.whyClosed && tooSoonBy > 0) await this.system.pause(tooSoonBy, this.signal);
      await this.hold;
      this.lastSent = performance.now();
    };
    this.lastTurn = waitAfter(this.lastTurn);
    return this.lastTurn;
  }

  holdOff(seconds: number): void {
    if (seconds > LONGEST_WAIT_SECONDS)
      this.whyClosed = `it is limiting requests; try again in ${Math.ceil(seconds)} s`;
    else this.hold = this.system.pause(seconds * 1000, this.signal);
  }
}

const secondsUntil = (time: number, now: Date): number => (time - now.getTime()) / 1000;

function secondsAfter(header: string, now: Date): number {
  return /^\d+$/.test(header) ? Number(header) : secondsUntil(Date.parse(header), now);
}

/** GitHub and Hex give a time. Brave gives two spans, and the first is for the shorter limit. */
function secondsToReset(header: string, now: Date): number {
  const reset = Number.parseFloat(header);
  return reset > 1e9 ? secondsUntil(reset * 1000, now) : reset;
}

/** How long a throttled reply asks us to stay away. Undefined when it is not one. */
export function secondsToWait({ status, headers, body }: HttpAnswer, now: Date): number | undefined {
  const after = headers['retry-after'];
  const isSpent = headers['x-ratelimit-remaining'] === '0';
  // GitHub's secondary limit may come with nothing but a message. Its reset header is about the primary one.
  const isSecondary = (status === 403 || status === 429) && /secondary rate limit|abuse detection/i.test(body);
  if (isSecondary && after === undefined && !isSpent) return 60;
  if (status !== 429 && !((status === 403 || status === 503) && (after !== undefined || isSpent))) return undefined;
  const seconds =
    after === undefined ? secondsToReset(headers['x-ratelimit-reset'] ?? '', now) : secondsAfter(after, now);
  return Number.isNaN(seconds) ? 60 : Math.max(seconds, 1);
}

// Decides which packet starts when. It knows nothing of agents or files.
import { causeOf } from '../../system/errors.ts';
import { sum } from '../../text/lists.ts';
import type { PacketProgress, Run, RunEvent, RunResult } from './progress.ts';

export type Outcome =
  | { kind: 'done' | 'elsewhere' | 'cancelled' }
  /** `fault`: every packet would fail so. `limited`: a rate limit, so it is worth another try. */
  | { kind: 'failed' | 'fault' | 'limited'; error: string };

export interface Reporter {
  started(): void;
  /** Tokens and cost add to those reported before. */
  progressed(news: Pick<PacketProgress, 'activity' | 'tokens' | 'cost'>): void;
  /** The agent met a rate limit, and may yet get past it. */
  limited(): void;
}

export interface Work {
  /** In the order of work. */
  packets: (Pick<PacketProgress, 'id' | 'estimate' | 'finding' | 'log'> & { after: string[] })[];
  jobs: number;
  maxTokens?: number | undefined;
  /** The first wait after a rate limit. It doubles with each try. */
  backOffMs: number;
  tryPacket(id: string, signal: AbortSignal, reporter: Reporter): Promise<Outcome>;
  /** Called once, when no agent is left. */
  close(): Promise<void> | void;
}

const MOST_LIMITED_TRIES = 5;
const LOOK_AGAIN_MS = 250;

interface Entry {
  rank: number;
  progress: PacketProgress;
  /** How many of the packets that it waits for have not ended yet. */
  awaited: number;
  followers: Entry[];
  limitedTries: number;
  trying?: AbortController | undefined;
}

const added = (a: number | undefined, b: number | undefined): number | undefined =>
  b === undefined ? a : (a ?? 0) + b;

export function schedule(work: Work): Run {
  const entries = new Map<string, Entry>();
  for (const [rank, { after, ...packet }] of work.packets.entries()) {
    // Only earlier ones count, so no circle can hold the run up.
    const earlier = after.flatMap((id) => entries.get(id) ?? []);
    const progress: PacketProgress = { ...packet, state: 'waiting' };
    const entry: Entry = { rank, progress, awaited: earlier.length, followers: [], limitedTries: 0 };
    for (const other of earlier) other.followers.push(entry);
    entries.set(packet.id, entry);
  }
  /** The next to start is last. */
  const ready = [...entries.values()].filter(({ awaited }) => awaited === 0).reverse();
  const [active, elsewhere] = [new Set<Entry>(), new Set<Entry>()];
  const listeners = new Set<(event: RunEvent) => void>();
  let [jobs, notBefore, spent, isOver] = [work.jobs, 0, 0, false];
  let ending: Pick<RunResult, 'stopped' | 'error'> = {};
  let timer: NodeJS.Timeout | undefined;
  let onOver = (): void => {};

  const snapshot = (): PacketProgress[] => [...entries.values()].map(({ progress }) => progress);
  const emit = (event: RunEvent): void => {
    for (const listener of listeners) listener(event);
  };
  function update(entry: Entry, change: Partial<PacketProgress>): void {
    const isNewState = change.state !== undefined && change.state !== entry.progress.state;
    entry.progress = { ...entry.progress, ...change };
    emit({ kind: isNewState ? 'state' : 'activity', packet: entry.progress });
  }
  function enqueue(entry: Entry): void {
    let [low, high] = [0, ready.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ready[middle]?.rank ?? 0) > entry.rank) low = middle + 1;
      else high = middle;
    }
    if (ready[low] !== entry) ready.splice(low, 0, entry);
  }
  function settle(entry: Entry, state: 'done' | 'failed' | 'skipped', error?: string): void {
    update(entry, { state, error, activity: undefined, endedAt: Date.now() });
    for (const follower of entry.followers.splice(0)) if (--follower.awaited === 0) enqueue(follower);
  }
  function halt(why: typeof ending): void {
    if (!ending.stopped || ending.stopped === 'tokens') ending = why;
    for (const { trying } of active) trying?.abort();
    advance();
  }
  function slowDown(entry: Entry): void {
    const wait = work.backOffMs * 2 ** entry.limitedTries;
    if (Date.now() + wait / 2 < notBefore) return;
    [jobs, notBefore] = [Math.ceil(jobs / 2), Date.now() + wait];
    emit({ kind: 'slowed', packet: entry.progress, seconds: wait / 1000, jobs });
  }

  function conclude(entry: Entry, outcome: Outcome): void {
    const isSkipped = entry.progress.state === 'skipped';
    if (outcome.kind === 'done') {
      if (Date.now() > notBefore + work.backOffMs) jobs = Math.min(work.jobs, jobs + 1);
      settle(entry, 'done');
    } else if (isSkipped) return;
    else if (outcome.kind === 'elsewhere') {
      elsewhere.add(entry);
      if (entry.progress.state !== 'elsewhere') update(entry, { state: 'elsewhere' });
    } else if (!('error' in outcome)) {
      update(entry, { state: 'waiting', activity: undefined, startedAt: undefined });
      enqueue(entry);
    } else if (outcome.kind === 'limited' && entry.limitedTries + 1 < MOST_LIMITED_TRIES) {
      slowDown(entry);
      entry.limitedTries++;
      update(entry, { state: 'waiting', activity: outcome.error, startedAt: undefined });
      enqueue(entry);
    } else {
      settle(entry, 'failed', outcome.error);
      if (outcome.kind === 'fault') halt({ stopped: 'fault', error: outcome.error });
    }
  }

  async function start(entry: Entry): Promise<void> {
    entry.trying = new AbortController();
    const { signal } = entry.trying;
    active.add(entry);
    const outcome = await work
      .tryPacket(entry.progress.id, signal, {
        started: () =>
          update(entry, { state: 'running', startedAt: Date.now(), endedAt: undefined, activity: undefined }),
        progressed({ activity = entry.progress.activity, tokens, cost }) {
          spent += tokens ?? 0;
          const { progress } = entry;
          update(entry, { activity, tokens: added(progress.tokens, tokens), cost: added(progress.cost, cost) });
        },
        limited: () => slowDown(entry),
      })
      .catch((error): Outcome => ({ kind: 'fault', error: `Cannot go on: ${causeOf(error)}.` }));
    conclude(entry, outcome);
    active.delete(entry);
    advance();
  }

  function advance(): void {
    if (isOver) return;
    const isOpen = (entry: Entry): boolean => ['waiting', 'elsewhere'].includes(entry.progress.state);
    for (let next = ready.at(-1); next && !ending.stopped; next = ready.at(-1)) {
      if (!isOpen(next) || active.has(next)) ready.pop();
      else if (spent >= (work.maxTokens ?? Number.POSITIVE_INFINITY)) ending = { stopped: 'tokens' };
      else if (active.size >= jobs || Date.now() < notBefore) break;
      else void start(ready.pop() ?? next);
    }
    if (active.size === 0 && (ending.stopped || ready.length + elsewhere.size === 0)) {
      isOver = true;
      clearTimeout(timer);
      onOver();
    } else timer ??= setTimeout(lookAgain, LOOK_AGAIN_MS);
  }
  function lookAgain(): void {
    timer = undefined;
    for (const entry of elsewhere) enqueue(entry);
    elsewhere.clear();
    advance();
  }

  function result(): RunResult {
    const packets = snapshot().map(({ id, state, error, tokens, cost }) => ({ id, state, error, tokens, cost }));
    const total = (key: 'tokens' | 'cost'): number | undefined =>
      packets.some((packet) => packet[key] !== undefined) ? sum(packets, (packet) => packet[key] ?? 0) : undefined;
    return { formatVersion: 1, packets, tokens: total('tokens'), cost: total('cost'), ...ending };
  }

  timer = setTimeout(lookAgain);
  return {
    snapshot,
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    retry(id) {
      const entry = entries.get(id);
      if (isOver || !entry || !['failed', 'skipped'].includes(entry.progress.state)) return;
      entry.limitedTries = 0;
      update(entry, { state: 'waiting', error: undefined, startedAt: undefined, endedAt: undefined });
      if (entry.awaited === 0) enqueue(entry);
      advance();
    },
    skip(id) {
      const entry = entries.get(id);
      if (isOver || !entry || ['done', 'failed', 'skipped'].includes(entry.progress.state)) return;
      entry.trying?.abort();
      settle(entry, 'skipped');
      advance();
    },
    stop: () => halt({ stopped: 'interrupted' }),
    finished: new Promise<void>((resolve) => {
      onOver = resolve;
    })
      .then(() => work.close())
      .then(result),
  };
}

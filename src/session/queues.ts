export type Lane = 'scan' | 'probe' | 'lookUp' | 'fetch';

/** Work in one lane runs in turn, and the lanes side by side. Once the signal aborts, nothing more starts. */
export class Queues {
  private readonly ends = new Map<Lane, Promise<void>>();

  constructor(private readonly signal: AbortSignal) {}

  /** Resolves when what the lane holds by now is done. */
  endOf(lane: Lane): Promise<void> {
    return this.ends.get(lane) ?? Promise.resolve();
  }

  add(lane: Lane, work: () => Promise<void> | undefined, alsoAfter?: Promise<void>): Promise<void> {
    const end = Promise.all([this.endOf(lane), alsoAfter]).then(() => (this.signal.aborted ? undefined : work()));
    this.ends.set(lane, end);
    return end;
  }

  /** Holds the lane for work that is under way, and whose failure its own caller hears of. */
  hold(lane: Lane, work: Promise<unknown>): void {
    void this.add(lane, async () => void (await Promise.allSettled([work])));
  }

  /** Also waits for what is added meanwhile. */
  async emptied(): Promise<void> {
    for (;;) {
      const awaited = [...this.ends.values()];
      await Promise.all(awaited);
      if ([...this.ends.values()].every((end) => awaited.includes(end))) return;
    }
  }
}

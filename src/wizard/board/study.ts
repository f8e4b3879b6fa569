import type { PacketProgress, Run, RunResult } from '../../hand-over/run/progress.ts';
import { sum } from '../../text/lists.ts';

export type Row = Omit<PacketProgress, 'finding' | 'log'> & Partial<PacketProgress> & { after: string[] };

type Spending = Pick<PacketProgress, 'tokens' | 'cost'>;

/** What was reported in all. It stays unknown where no agent gave a figure. */
export function spentBy(all: readonly Spending[]): Spending {
  const total = (what: keyof Spending): number | undefined =>
    all.some((one) => one[what] !== undefined) ? sum(all, (one) => one[what] ?? 0) : undefined;
  return { tokens: total('tokens'), cost: total('cost') };
}

/** The packets of a board. A run is over with its last packet, so a retry after that gets a run of its own. */
export class Study {
  readonly rows: Row[];
  hasBegun = false;
  isStopping = false;
  /** How the last run came to its end. */
  ending: Pick<RunResult, 'stopped' | 'error'> = {};
  /** Until when a rate limit holds the packets back. */
  slowedUntil = 0;
  onChange = (): void => {};
  private readonly places: Map<string, number>;
  private readonly runOf = new Map<string, Run>();
  private readonly following = new Set<Promise<void>>();
  private readonly start: (only?: string) => Promise<Run>;

  constructor(packets: { id: string; tokens: number; after: string[] }[], start: (only?: string) => Promise<Run>) {
    this.rows = packets.map(({ id, tokens, after }) => ({ id, state: 'waiting', estimate: tokens, after }));
    this.places = new Map(packets.map(({ id }, place) => [id, place]));
    this.start = start;
  }

  get isOver(): boolean {
    return this.hasBegun && this.following.size === 0;
  }

  row(id: string): Row | undefined {
    return this.rows[this.places.get(id) ?? -1];
  }

  /** The packets that this one still waits for. */
  awaitedBy({ after }: Row): string[] {
    return after.filter((id) => ['waiting', 'running', 'elsewhere'].includes(this.row(id)?.state ?? ''));
  }

  private put(id: string, change: Partial<Row>): void {
    const row = this.row(id);
    if (row) this.rows[this.places.get(id) ?? 0] = { ...row, ...change };
  }

  private async follow(run: Run, only?: string): Promise<void> {
    const earlier = (only && this.row(only)) || {};
    const take = (packet: PacketProgress): void => this.put(packet.id, { ...packet, ...spentBy([earlier, packet]) });
    const packets = run.snapshot();
    // Somebody else has done it meanwhile.
    if (only && packets.length === 0) this.put(only, { state: 'done' });
    for (const packet of packets) {
      take(packet);
      this.runOf.set(packet.id, run);
    }
    run.subscribe((event) => {
      if (event.kind === 'slowed') this.slowedUntil = Date.now() + event.seconds * 1000;
      take(event.packet);
    });
    if (this.isStopping) run.stop();
    const { stopped, error } = await run.finished;
    this.ending = { stopped, error };
    for (const { id } of packets) this.runOf.delete(id);
  }

  async begin(only?: string): Promise<void> {
    const following = this.start(only).then((run) => this.follow(run, only));
    this.hasBegun = true;
    this.following.add(following);
    this.onChange();
    try {
      await following;
    } finally {
      this.following.delete(following);
      this.onChange();
    }
  }

  async retry(id: string): Promise<void> {
    const run = this.runOf.get(id);
    if (run) return run.retry(id);
    const before = this.row(id);
    this.put(id, { state: 'waiting', error: undefined, startedAt: undefined, endedAt: undefined });
    await this.begin(id).catch((error: unknown) => {
      this.put(id, { ...before });
      throw error;
    });
  }

  skip(id: string): void {
    this.runOf.get(id)?.skip(id);
  }

  /** Resolves once no agent is left. */
  async stop(): Promise<void> {
    this.isStopping = true;
    for (const run of new Set(this.runOf.values())) run.stop();
    await Promise.allSettled(this.following);
  }

  result(): RunResult {
    const packets = this.rows.map(({ id, state, error, tokens, cost }) => ({ id, state, error, tokens, cost }));
    return { formatVersion: 1, packets, ...spentBy(packets), ...this.ending };
  }
}

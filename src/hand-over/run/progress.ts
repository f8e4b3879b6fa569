// What a run shows of itself, to a screen or a program.

/** `elsewhere`: another run is at work on it. */
export type RunState = 'waiting' | 'running' | 'elsewhere' | 'done' | 'failed' | 'skipped';

export interface PacketProgress {
  id: string;
  state: RunState;
  /** The tokens of its files. */
  estimate: number;
  /** What its agent has reported, over all tries. The cost is in US dollars. */
  tokens?: number | undefined;
  cost?: number | undefined;
  /** Of the last try, in milliseconds since 1970. */
  startedAt?: number | undefined;
  endedAt?: number | undefined;
  /** What its agent is doing now, or why it waits. */
  activity?: string | undefined;
  error?: string | undefined;
  /** Absolute paths. */
  finding: string;
  log: string;
}

export interface RunResult {
  formatVersion: 1;
  packets: Pick<PacketProgress, 'id' | 'state' | 'error' | 'tokens' | 'cost'>[];
  /** Missing where the agent reports none. */
  tokens?: number | undefined;
  cost?: number | undefined;
  /** Why it ended early: it was told to, a fault that all packets would share, or the most tokens were spent. */
  stopped?: 'interrupted' | 'fault' | 'tokens' | undefined;
  /** That fault, in the agent's own words. */
  error?: string | undefined;
}

export type RunEvent =
  | { kind: 'state' | 'activity'; packet: PacketProgress }
  | { kind: 'slowed'; packet: PacketProgress; seconds: number; jobs: number };

export interface Run {
  /** In the order of work. A packet that changes is a new object. */
  snapshot(): readonly PacketProgress[];
  /** Returns the way to stop listening. The first packet starts only after the caller's turn. */
  subscribe(listener: (event: RunEvent) => void): () => void;
  /** Queues a failed or skipped packet again, as long as the run lasts. */
  retry(id: string): void;
  /** Gives up a packet that waits or runs. */
  skip(id: string): void;
  stop(): void;
  /** Resolves once no agent is left. */
  finished: Promise<RunResult>;
}

import { setImmediate, setTimeout } from 'node:timers/promises';

const BUSY_MILLISECONDS = 50;
const PROGRESS_MILLISECONDS = 500;

export interface ProgressOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((line: string) => void) | undefined;
}

/** Lets signals and timers in between the steps of long work, and says now and then how far it is. */
export class Progress {
  private restAt = 0;
  private reportAt = performance.now() + PROGRESS_MILLISECONDS;

  constructor(private readonly watcher: ProgressOptions) {}

  get isDue(): boolean {
    return performance.now() >= this.restAt;
  }

  async wait(line: string): Promise<void> {
    await setTimeout(BUSY_MILLISECONDS);
    await this.rest(line);
  }

  async rest(line: string): Promise<void> {
    if (performance.now() >= this.reportAt) {
      this.watcher.onProgress?.(line);
      this.reportAt = performance.now() + PROGRESS_MILLISECONDS;
    }
    await setImmediate();
    this.watcher.signal?.throwIfAborted();
    this.restAt = performance.now() + BUSY_MILLISECONDS;
  }
}

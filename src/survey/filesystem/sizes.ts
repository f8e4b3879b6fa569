import { setImmediate } from 'node:timers/promises';
import type { Reader } from '../../file-index/reader.ts';
import type { IndexedFile } from '../../file-index/tree.ts';
import { groupBy, sum } from '../../text/lists.ts';

const MOST_MEASURED = 3000;
const SAMPLE_PER_EXTENSION = 400;

/** Gives files their size. Measuring each file of a huge tree would cost more than walking it, so there it samples. */
export class Sizes {
  private readonly files: IndexedFile[] = [];

  constructor(private readonly reader: Reader) {}

  add(file: IndexedFile): void {
    if (file.bytes < 0) this.files.push(file);
  }

  /** True when some sizes are estimates. */
  async fill(): Promise<boolean> {
    const unmeasured = this.files.filter(({ bytes }) => bytes < 0);
    const isSampled = unmeasured.length > MOST_MEASURED;
    for (const alike of groupBy(unmeasured, ({ extension }) => extension).values()) {
      const step = isSampled ? Math.ceil(alike.length / SAMPLE_PER_EXTENSION) : 1;
      const sample = alike.filter((_, place) => place % step === 0);
      const mean = Math.round(sum(sample, (file) => this.reader.size(file)) / sample.length);
      for (const file of alike) if (file.bytes < 0) file.bytes = mean;
      await setImmediate();
    }
    return isSampled;
  }
}

import { setImmediate } from 'node:timers/promises';
import type { Reader } from '../../file-index/reader.ts';
import type { IndexedFile } from '../../file-index/tree.ts';

const MOST_MEASURED = 3000;
const MEASURED_BETWEEN_PAUSES = 500;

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
    const step = Math.ceil(unmeasured.length / MOST_MEASURED);
    const overall = { files: 0, bytes: 0 };
    const byExtension = new Map<string, typeof overall>();
    for (let at = 0; at < unmeasured.length; at += step) {
      const file = unmeasured[at] as IndexedFile;
      const sample = byExtension.get(file.extension) ?? { files: 0, bytes: 0 };
      byExtension.set(file.extension, sample);
      for (const tally of [sample, overall]) {
        tally.files++;
        tally.bytes += this.reader.size(file);
      }
      if (overall.files % MEASURED_BETWEEN_PAUSES === 0) await setImmediate();
    }
    for (const file of unmeasured) {
      if (file.bytes >= 0) continue;
      const sample = byExtension.get(file.extension) ?? overall;
      file.bytes = Math.round(sample.bytes / sample.files);
    }
    return step > 1;
  }
}

import { setImmediate } from 'node:timers/promises';
import type { Reader } from '../../file-index/reader.ts';
import { type Folder, type IndexedFile, isOwn } from '../../file-index/tree.ts';
import { cached } from '../../text/cached.ts';
import { sum } from '../../text/lists.ts';
import { isProse } from './detectors/docs.ts';

const MOST_MEASURED = 3000;
const SAMPLE_PER_EXTENSION = 400;
const FOLDERS_BETWEEN_PAUSES = 1000;

/** The unmeasured files with one extension. */
interface Group {
  files: number;
  passed: number;
  sampleFiles: number;
  sampleBytes: number;
}

/** Visits the code and prose whose size no read has shown. It keeps no list, as that would be a tenth of the memory. */
async function forEachUnmeasured(folders: Folder[], visit: (file: IndexedFile) => void): Promise<void> {
  for (const [place, { files }] of folders.entries()) {
    for (const file of files) if (file.bytes < 0 && isOwn(file.zone) && (file.language || isProse(file))) visit(file);
    if (place % FOLDERS_BETWEEN_PAUSES === FOLDERS_BETWEEN_PAUSES - 1) await setImmediate();
  }
}

/**
 * Gives files their size. Measuring each file of a huge tree would cost more than walking it, so there it samples, and
 * returns true.
 */
export async function fillSizes(folders: Folder[], reader: Reader): Promise<boolean> {
  const groups = new Map<string, Group>();
  const groupOf = ({ extension }: IndexedFile): Group =>
    cached(groups, extension, () => ({ files: 0, passed: 0, sampleFiles: 0, sampleBytes: 0 }));
  await forEachUnmeasured(folders, (file) => groupOf(file).files++);
  const isSampled = sum(groups.values(), ({ files }) => files) > MOST_MEASURED;
  await forEachUnmeasured(folders, (file) => {
    const group = groupOf(file);
    if (isSampled && group.passed++ % Math.ceil(group.files / SAMPLE_PER_EXTENSION) !== 0) return;
    group.sampleFiles++;
    group.sampleBytes += reader.size(file);
  });
  await forEachUnmeasured(folders, (file) => {
    const { sampleBytes, sampleFiles } = groupOf(file);
    file.bytes = Math.round(sampleBytes / sampleFiles);
  });
  return isSampled;
}

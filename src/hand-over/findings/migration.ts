// Release 0.1.0 kept one digest for each packet in the local record, and nothing in the finding.
import { createHash } from 'node:crypto';
import { attempt, type Files, type Stats } from '../../system/files.ts';
import type { RecordedPacket } from '../packets/record.ts';
import type { Seen } from './finding.ts';
import { LARGEST_HASHED, locationOf, type Place, portableName, seenNow, UNKNOWN } from './seen.ts';

/** What such a finding was written about: the files as they are, if that release would call it done. */
export function seenByFirstRelease(files: Files, place: Place, packet: RecordedPacket, finding: Stats): Seen {
  const { row, paths, trace } = packet;
  const hash = createHash('sha256');
  let isWrittenSince = true;
  for (const path of paths) {
    const location = locationOf(place, path);
    const stats = files.stat(location);
    const bytes = attempt(() => files.read(location, LARGEST_HASHED).bytes) ?? '';
    hash.update(`${path} ${stats?.size}\0`).update(bytes).update('\0');
    isWrittenSince &&= stats !== undefined && Math.max(stats.mtimeMs, stats.ctimeMs) < finding.mtimeMs;
  }
  const content = hash.digest('hex').slice(0, 16);
  // A workspace that was copied has new file times, which must not make a stale finding pass for a new one.
  const isAsRecorded = trace?.output?.startsWith(`${finding.size} `);
  const isDone = isAsRecorded ? trace?.basis === content : trace?.content === content || isWrittenSince;
  if (isDone) return seenNow(files, place, { row, paths });
  return { row, files: Object.fromEntries(paths.map((path) => [portableName(place, path), UNKNOWN])) };
}

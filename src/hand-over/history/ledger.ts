// What each of the original's commits changed. A commit is read once, whatever the rules.
import type { Repository } from '../../survey/git/changes.ts';
import { present, unique } from '../../text/lists.ts';
import { asLines, type Change, changesBy, sizesOf, type Tips, versionsIn } from './original.ts';

/** The changes are against the first parent. */
export type Entry = [id: string, parents: string[], changes: Change[]];

export interface Ledger {
  /** Parents come first. */
  entries: Entry[];
  /** All that these reach has been read, or passed over. */
  tips: string[];
  /** The commit that stands for all before it, or nothing. */
  baseline: string;
  /** Whether the bound left out any commit. */
  isCut: boolean;
}

export interface Reading {
  repository: Repository;
  tips: Tips;
  isPartial: boolean;
  /** How long the commits that are new to the ledger may take. */
  seconds: number;
  /** The copy has had these commits, and the cache was deleted. The bound must not move its baseline. */
  isRestoring: boolean;
  onProgress(count: number): void;
}

// An estimate and no clock, so that one history is always cut at the same commit.
const SECONDS = { commit: 1 / 9000, change: 1 / 20_000, byte: 1 / (40 * 2 ** 20) };
const LARGEST_BATCH = 4096;

export const emptyLedger = (baseline = ''): Ledger => ({ entries: [], tips: [], baseline, isCut: baseline !== '' });

/** Newest first, until the time is used up. The present version of a file is free, as even a baseline holds it. */
async function readCommits(reading: Reading, known: string[]): Promise<{ read: Map<string, Entry>; isAll: boolean }> {
  const { repository, tips, isPartial } = reading;
  const seconds = reading.isRestoring ? Number.POSITIVE_INFINITY : reading.seconds;
  const most = Number.isFinite(seconds) ? [`--max-count=${Math.ceil(seconds / SECONDS.commit) + 1}`] : [];
  const wanted = asLines([...unique([...tips.refs.values()]), ...known.map((id) => `^${id}`)]);
  const listed = await repository.text(['rev-list', '--parents', '--ignore-missing', ...most, '--stdin'], wanted);
  const commits = present(listed.split('\n')).map((line) => line.split(' '));
  const read = new Map<string, Entry>();
  let left = seconds;
  while (read.size < commits.length) {
    const batch = commits.slice(read.size, read.size + Math.min(64 + read.size, LARGEST_BATCH));
    const pairs = batch.map((ids) => ids.slice(0, 2).join(' '));
    const changes = await changesBy(repository, ['diff-tree', '--root', '--stdin'], isPartial, pairs);
    const replaced = [...changes.values()].flat().flatMap(([, from, before]) => (from.endsWith('/') ? '' : before));
    const sizes = await sizesOf(repository, most.length > 0 && !isPartial ? present(replaced) : []);
    for (const [id = '', ...parents] of batch) {
      if (left < 0) return { read, isAll: false };
      const own = changes.get(id) ?? [];
      read.set(id, [id, parents, own]);
      left -= SECONDS.commit;
      for (const [, , before] of own) {
        if (before) left -= SECONDS.change + (sizes.get(before) ?? 0) * SECONDS.byte;
        sizes.delete(before);
      }
    }
    reading.onProgress(read.size);
  }
  return { read, isAll: true };
}

function parentsFirst(read: Map<string, Entry>): Entry[] {
  const waiting = new Map(read);
  const sorted: Entry[] = [];
  const stack = [...read.values()];
  for (let entry = stack.at(-1); entry; entry = stack.at(-1)) {
    const parents = present(entry[1].map((id) => waiting.get(id)));
    if (parents.length > 0) stack.push(...parents);
    else if (stack.pop() && waiting.delete(entry[0])) sorted.push(entry);
  }
  return sorted;
}

/** Adds the new commits. Where they do not join up with the checked-out one within the bound, it starts again. */
export async function extended(ledger: Ledger, reading: Reading): Promise<Ledger> {
  const { repository, tips } = reading;
  const { read, isAll } = await readCommits(reading, present([...ledger.tips, ledger.baseline]));
  const entries = [...ledger.entries];
  const known = new Set(entries.map(([id]) => id));
  let { baseline } = ledger;
  let start = tips.head;
  while (start && read.has(start)) start = read.get(start)?.[1][0];
  const joinsUp = entries.length > 0 ? !start || known.has(start) : !baseline || baseline === start;
  if (!joinsUp) return extended(emptyLedger(), { ...reading, isRestoring: false });
  if (start && !known.has(start)) {
    baseline = start;
    const versions = await versionsIn(repository, baseline);
    entries.push([baseline, [], versions.map(({ path, blob, mode }) => ['A', path, '', path, blob, mode])]);
    known.add(baseline);
  }
  for (const entry of parentsFirst(read)) {
    const [id, [first]] = entry;
    // A branch that forked before the baseline has nothing to stand on. A merge of it still brings its changes.
    if (known.has(id) || (first && !known.has(first))) continue;
    entries.push(entry);
    known.add(id);
  }
  return { entries, tips: unique([...tips.refs.values()]), baseline, isCut: ledger.isCut || !isAll };
}

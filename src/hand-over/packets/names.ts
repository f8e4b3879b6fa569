// A packet's id and title. They come from its files and from the findings, so every clone gives the same.
import type { RowId } from '../../inventory/dispatch/table.ts';
import { groupBy } from '../../text/lists.ts';
import { nameOf, parentOf } from '../../text/paths.ts';
import { grouped, shortList } from '../../text/wording.ts';

/** The files that a finding is about. */
export interface Claim {
  id: string;
  row: string;
  paths: string[];
  lines?: readonly number[] | undefined;
}

interface Unnamed {
  row: RowId;
  paths: string[];
  components: string[];
  lines?: [number, number];
  /** Its number among the parts of its file. */
  part?: number;
}

const LONGEST_NAME = 60;

function commonFolder(paths: string[]): string {
  const within = (folder: string, path: string): string =>
    path.startsWith(folder) || folder === '' ? folder : within(folder === '/' ? '' : parentOf(folder), path);
  return paths.reduce(within, parentOf(paths[0] ?? ''));
}

/** What the ids of a row's packets start with. */
export function idStemOf(row: RowId): string {
  return row === 'source-structured' ? 'source' : row;
}

/** The last words of a path, safe as a file's name on any system. */
function wordsOf(path: string): string[] {
  const end = path.split('/').filter(Boolean).slice(-2).join('-');
  return end.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

function joined(row: RowId, words: string[]): string {
  return [idStemOf(row), ...words].join('-').slice(0, LONGEST_NAME).replace(/-$/, '');
}

function placeOf({ paths, components }: Unnamed): string {
  return (components.length === 1 && components[0] !== './' ? components[0] : undefined) ?? commonFolder(paths);
}

/** The files and folders that it holds, just below the folder that they share. */
function entriesOf({ paths }: Unnamed): string[] {
  const start = commonFolder(paths).length;
  return [...new Set(paths.map((path) => path.slice(0, path.indexOf('/', start) + 1 || undefined)))];
}

/** Tells it from the others in its place by the first and last thing that it holds. */
function fullName(packet: Unnamed): string {
  const entries = entriesOf(packet).map((entry) => entry.replace(/(?<=[^/])\.[^./]+$/, ''));
  const words = [...new Set([...wordsOf(placeOf(packet)), ...wordsOf(entries[0] ?? '')])];
  const last = entries.length > 1 ? ['to', ...wordsOf(nameOf((entries.at(-1) ?? '').replace(/\/$/, '')))] : [];
  return joined(packet.row, [...words, ...last]) + (packet.part ? `-part-${packet.part}` : '');
}

export function titleOf(label: string, packet: Unnamed): string {
  const { paths, lines } = packet;
  if (lines) return `${label}: ${paths[0]}, lines ${grouped(lines[0])} to ${grouped(lines[1])}`;
  return paths.length > 0 ? `${label}: ${shortList(entriesOf(packet), 3)}` : label;
}

/** `unclaimed` are the ids of findings that name no files. The first release numbered the packets of a place. */
export function idsOf(packets: Unnamed[], claims: Claim[], unclaimed: ReadonlySet<string>): string[] {
  const keysOf = ({ row, paths }: Pick<Claim, 'row' | 'paths'>): string[] =>
    (paths.length > 0 ? paths : ['']).map((path) => `${row} ${path}`);
  // The later parts of a file go by their number.
  const isFirst = ({ lines }: Pick<Claim, 'lines'>): boolean => (lines?.[0] ?? 1) === 1;
  const holding = claims.filter(isFirst);
  const holders = new Map(holding.toReversed().flatMap((claim) => keysOf(claim).map((key) => [key, claim.id])));
  const shares = packets.flatMap((packet, at) =>
    [...groupBy(isFirst(packet) ? keysOf(packet) : [], (key) => holders.get(key))].flatMap(([id, { length }]) =>
      id ? { id, at, length } : [],
    ),
  );
  const [kept, given] = [new Map<number, string>(), new Set<string>()];
  for (const { id, at } of shares.sort((a, b) => b.length - a.length)) {
    if (kept.has(at) || given.has(id)) continue;
    kept.set(at, id);
    given.add(id);
  }
  for (const { id } of holding) given.add(id);

  const shortNames = packets.map((packet) => joined(packet.row, wordsOf(placeOf(packet))));
  const sharing = groupBy(shortNames, (name) => name);
  const counts = new Map<string, number>();
  const numbered = (name: string, count: number): string => (count === 1 ? name : `${name}-${count}`);
  return packets.map((packet, at) => {
    const short = shortNames[at] ?? '';
    if (isFirst(packet)) counts.set(short, (counts.get(short) ?? 0) + 1);
    const old = numbered(short, counts.get(short) ?? 1);
    let id = kept.get(at) ?? (unclaimed.has(old) && !given.has(old) ? old : undefined);
    const name = id ?? (sharing.get(short)?.length === 1 && !given.has(short) ? short : fullName(packet));
    for (let count = 1; !id; count++) if (!given.has(numbered(name, count))) id = numbered(name, count);
    given.add(id);
    return id;
  });
}

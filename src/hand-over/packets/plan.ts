import { PRIORITIES, type Priority, type SourceType } from '../../decisions/decisions.ts';
import type { Assessment } from '../../inventory/assess.ts';
import { supersededAmong } from '../../inventory/contract-versions.ts';
import type { DispatchRow } from '../../inventory/dispatch/rows.ts';
import { ROW_IDS, type RowId } from '../../inventory/dispatch/table.ts';
import type { Component } from '../../inventory/visible/components.ts';
import { compareText, groupBy, unique } from '../../text/lists.ts';
import { parentOf, shownPath } from '../../text/paths.ts';
import { BYTES_PER_TOKEN, tokensIn } from '../../text/tokens.ts';
import { bytesOf, recut, type SizedFile } from './cutting.ts';
import { filesOfRow } from './row-files.ts';

/** One agent's work. */
export interface PlannedPacket {
  id: string;
  row: RowId;
  sourceType: SourceType;
  priority: Priority;
  /** The paths of the components that its files belong to. */
  components: string[];
  paths: string[];
  /** The first and last line, counted from 1, if it holds part of one file. */
  lines?: [number, number];
  tokens: number;
  /** Its one file is larger than the budget, and cannot be cut by lines. */
  oversized: boolean;
  /** The ids of the packets whose results it needs. */
  after: string[];
}

export interface PacketRequest {
  budget: number;
  /** Undefined for a file that is gone. */
  sizeOf(path: string): number | undefined;
  /** Of the last run. Their ids live on, and so do their files unless the budget has changed. */
  earlier: { budget: number; packets: { id: string; row: string; paths: string[] }[] } | undefined;
  /** Ids that no new packet may take. */
  reserved: string[];
}

/** The components' paths, each after those that it uses. A circle is broken where it is met. */
function inOrderOfWork(components: readonly Component[]): string[] {
  const uses = new Map(components.map(({ path, dependsOn }) => [path, dependsOn]));
  const [seen, ordered] = [new Set<string>(), [] as string[]];
  const visit = (path: string): void => {
    if (seen.has(path)) return;
    seen.add(path);
    uses.get(path)?.forEach(visit);
    ordered.push(path);
  };
  for (const path of uses.keys()) visit(path);
  return ordered;
}

function commonFolder(paths: string[]): string {
  const within = (folder: string, path: string): string =>
    path.startsWith(folder) || folder === '' ? folder : within(folder === '/' ? '' : parentOf(folder), path);
  return paths.reduce(within, parentOf(paths[0] ?? ''));
}

/** What the ids of a row's packets start with. */
export function idStemOf(row: RowId): string {
  return row === 'source-structured' ? 'source' : row;
}

/** Tells a person where its files lie, and is safe as a file's name on any system. */
function nameFor({ row, paths, components }: Omit<PlannedPacket, 'id' | 'after'>): string {
  const place = components.length === 1 && components[0] !== './' ? components[0] : commonFolder(paths);
  const words =
    (place ?? '')
      .split('/')
      .filter(Boolean)
      .slice(-2)
      .join('-')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  return [idStemOf(row), ...words].join('-').slice(0, 60).replace(/-$/, '');
}

function namer({ earlier, reserved }: PacketRequest): (packet: Omit<PlannedPacket, 'id' | 'after'>) => string {
  const known = earlier?.packets ?? [];
  const holders = new Map(
    known.flatMap(({ id, row, paths }) => (paths.length > 0 ? paths : ['']).map((path) => [`${row} ${path}`, id])),
  );
  const taken = new Set([...reserved, ...known.map(({ id }) => id)]);
  const given = new Set<string>();
  const counts = new Map<string, number>();
  return (packet) => {
    const paths = packet.paths.length > 0 ? packet.paths : [''];
    const shares = [...groupBy(paths, (path) => holders.get(`${packet.row} ${path}`))];
    let id = shares.sort(([, a], [, b]) => b.length - a.length).find(([held]) => held && !given.has(held))?.[0];
    const name = id ? '' : nameFor(packet);
    while (!id) {
      const count = (counts.get(name) ?? 0) + 1;
      counts.set(name, count);
      const candidate = count === 1 ? name : `${name}-${count}`;
      if (!taken.has(candidate) && !given.has(candidate)) id = candidate;
    }
    given.add(id);
    return id;
  };
}

/** Cuts every row that is on into packets, in an order that can be worked through. */
export function planPackets(assessment: Assessment, request: PacketRequest): PlannedPacket[] {
  const { budget, sizeOf, earlier } = request;
  const order = inOrderOfWork(assessment.components);
  const ranks = new Map(order.map((path, rank) => [path, rank]));
  const rankOf = (folder: string): number => {
    const rank = ranks.get(shownPath(folder)) ?? (folder === '' || folder === '/' ? -1 : rankOf(parentOf(folder)));
    ranks.set(shownPath(folder), rank);
    return rank;
  };
  const superseded = supersededAmong(assessment.findings.contracts.filter(({ role }) => role === 'own'));

  function cutRow(row: DispatchRow): (Omit<PlannedPacket, 'id' | 'after'> & { rank: number })[] {
    const files = filesOfRow(row.id, assessment, assessment.materials).flatMap((path): SizedFile[] => {
      const bytes = sizeOf(path);
      return bytes === undefined ? [] : [{ path, bytes, rank: rankOf(parentOf(path)) }];
    });
    const before = earlier?.budget === budget ? earlier.packets.filter((packet) => packet.row === row.id) : [];
    const isOld = ({ path }: SizedFile): boolean => row.sourceType === 'contracts' && superseded.has(path);
    const pieces = [...groupBy(files, isOld).values()].flatMap((group) =>
      recut(
        group,
        budget * BYTES_PER_TOKEN,
        before.map(({ paths }) => paths),
      ),
    );
    const lowered = PRIORITIES[PRIORITIES.indexOf(row.priority) + 2] ?? 'P3';
    return (pieces.length > 0 ? pieces : [[]]).map((piece) => ({
      row: row.id,
      sourceType: row.sourceType,
      priority: piece.some(isOld) ? lowered : row.priority,
      components:
        piece.length > 0
          ? unique(piece.map(({ rank }) => rank)).flatMap((rank) => order[rank] ?? [])
          : assessment.components.filter(({ manifest }) => row.inputs.includes(manifest)).map(({ path }) => path),
      paths: piece.map(({ path }) => path),
      tokens: tokensIn(bytesOf(piece)),
      oversized: tokensIn(bytesOf(piece)) > budget,
      rank: piece.at(-1)?.rank ?? 0,
    }));
  }

  const unnamed = assessment.rows.flatMap(({ row, state }) => (state === 'on' ? cutRow(row) : []));
  unnamed.sort(
    (a, b) =>
      compareText(a.priority, b.priority) ||
      ROW_IDS.indexOf(a.row) - ROW_IDS.indexOf(b.row) ||
      a.rank - b.rank ||
      compareText(a.paths[0] ?? '', b.paths[0] ?? ''),
  );
  const name = namer(request);
  const uses = new Map(assessment.components.map(({ path, dependsOn }) => [path, dependsOn]));
  const sourceOf = new Map<string, string[]>();
  return unnamed.map(({ rank: _, ...packet }) => {
    const id = name(packet);
    if (packet.row !== 'source-structured') return { id, ...packet, after: [] };
    const used = packet.components.flatMap((path) => uses.get(path) ?? []);
    const after = unique(used.flatMap((path) => sourceOf.get(path) ?? []));
    for (const path of packet.components) sourceOf.set(path, [...(sourceOf.get(path) ?? []), id]);
    return { id, ...packet, after };
  });
}

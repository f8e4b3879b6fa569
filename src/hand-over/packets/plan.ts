import { PRIORITIES, type Priority, type SourceType } from '../../decisions/decisions.ts';
import type { Assessment } from '../../inventory/assess.ts';
import { supersededAmong } from '../../inventory/contract-versions.ts';
import { replacedFiles } from '../../inventory/dispatch/replaced.ts';
import type { DispatchRow } from '../../inventory/dispatch/rows.ts';
import { ROW_IDS, type RowId } from '../../inventory/dispatch/table.ts';
import type { Component } from '../../inventory/visible/components.ts';
import { compareText, groupBy, unique } from '../../text/lists.ts';
import { parentOf, shownPath } from '../../text/paths.ts';
import { BYTES_PER_TOKEN, tokensIn } from '../../text/tokens.ts';
import { bytesOf, recut, type SizedFile } from './cutting.ts';
import { lineParts } from './line-parts.ts';
import { type Claim, idsOf, titleOf } from './names.ts';
import { filesOfRow } from './row-files.ts';

/** One agent's work. */
export interface PlannedPacket {
  id: string;
  /** Says what it holds. */
  title: string;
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
  /** Undefined for a file that cannot be read, or is too large to. */
  contentOf(path: string): Buffer | undefined;
  /** What the findings are about, by the `portable` names of the files. Their ids live on, and their files stay together. */
  claims: Claim[];
  unclaimed: ReadonlySet<string>;
  portable(path: string): string;
}

type Unnamed = Omit<PlannedPacket, 'id' | 'title' | 'after'> & { label: string; rank: number; part?: number };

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

/** Cuts every row that is on into packets, in an order that can be worked through. */
export function planPackets(assessment: Assessment, request: PacketRequest): PlannedPacket[] {
  const { budget, sizeOf, contentOf, portable } = request;
  const room = budget * BYTES_PER_TOKEN;
  const rows = assessment.rows.flatMap(({ row, state }) => (state === 'on' ? row : []));
  const bundles = rows.find(({ id }) => id === 'source-bundled');
  const isReplaced = replacedFiles(
    assessment,
    assessment.materials,
    rows.map(({ id }) => id),
  );
  const claims: Claim[] = [];
  const order = inOrderOfWork(assessment.components);
  const ranks = new Map(order.map((path, rank) => [path, rank]));
  const rankOf = (folder: string): number => {
    const rank = ranks.get(shownPath(folder)) ?? (folder === '' || folder === '/' ? -1 : rankOf(parentOf(folder)));
    ranks.set(shownPath(folder), rank);
    return rank;
  };
  const superseded = supersededAmong(assessment.findings.contracts.filter(({ role }) => role === 'own'));

  function partsOf(piece: SizedFile[]): (Pick<Unnamed, 'lines' | 'part'> & { bytes: number })[] {
    const bytes = bytesOf(piece);
    const content = bytes > room && piece[0] ? contentOf(piece[0].path) : undefined;
    const parts = content && !content.includes(0) ? lineParts(content, room) : [];
    return parts.length > 1 ? parts.map((part, at) => ({ ...part, part: at + 1 })) : [{ bytes }];
  }

  function cutRow(row: DispatchRow): Unnamed[] {
    const all = filesOfRow(row.id, assessment, assessment.materials);
    const wanted = all.filter((path) => !isReplaced(row.id, path));
    const files = wanted.flatMap((path): SizedFile[] => {
      const bytes = sizeOf(path);
      return bytes === undefined ? [] : [{ path, bytes, rank: rankOf(parentOf(path)) }];
    });
    const pathsByName = new Map(files.map(({ path }) => [portable(path), path]));
    const before = request.claims
      .filter((claim) => claim.row === row.id)
      .map((claim) => ({ ...claim, paths: claim.paths.map((name) => pathsByName.get(name) ?? name) }));
    claims.push(...before);
    if (files.length === 0 && all.length > wanted.length) return [];
    const isOld = ({ path }: SizedFile): boolean => row.sourceType === 'contracts' && superseded.has(path);
    const pieces = [...groupBy(files, isOld).values()].flatMap((group) =>
      recut(
        group,
        room,
        before.map(({ paths }) => paths),
      ),
    );
    const lowered = PRIORITIES[PRIORITIES.indexOf(row.priority) + 2] ?? 'P3';
    // What stands in for a bundle is as urgent as the bundle.
    const urgent = row.id === 'derived-beautified' && bundles && bundles.priority < row.priority ? bundles : row;
    return (pieces.length > 0 ? pieces : [[]]).flatMap((piece) =>
      partsOf(piece).map(({ bytes, ...part }) => ({
        row: row.id,
        label: row.label,
        sourceType: row.sourceType,
        priority: piece.some(isOld) ? lowered : urgent.priority,
        components:
          piece.length > 0
            ? unique(piece.map(({ rank }) => rank)).flatMap((rank) => order[rank] ?? [])
            : assessment.components.filter(({ manifest }) => row.inputs.includes(manifest)).map(({ path }) => path),
        paths: piece.map(({ path }) => path),
        ...part,
        tokens: tokensIn(bytes),
        oversized: tokensIn(bytes) > budget,
        rank: piece.at(-1)?.rank ?? 0,
      })),
    );
  }

  const unnamed = rows.flatMap(cutRow);
  unnamed.sort(
    (a, b) =>
      compareText(a.priority, b.priority) ||
      ROW_IDS.indexOf(a.row) - ROW_IDS.indexOf(b.row) ||
      a.rank - b.rank ||
      compareText(a.paths[0] ?? '', b.paths[0] ?? ''),
  );
  const ids = idsOf(unnamed, claims, request.unclaimed);
  const uses = new Map(assessment.components.map(({ path, dependsOn }) => [path, dependsOn]));
  const sourceOf = new Map<string, string[]>();
  return unnamed.map(({ rank: _, part: __, label, ...rest }, at) => {
    const id = ids[at] ?? '';
    const packet = { title: titleOf(label, rest), ...rest };
    if (packet.row !== 'source-structured') return { id, ...packet, after: [] };
    const used = packet.components.flatMap((path) => uses.get(path) ?? []);
    const after = unique(used.flatMap((path) => sourceOf.get(path) ?? []));
    for (const path of packet.components) sourceOf.set(path, [...(sourceOf.get(path) ?? []), id]);
    return { id, ...packet, after };
  });
}

// Cuts files into pieces of at most `room` bytes, where a person would: by component, then by folder.
import { compareText, groupBy, sum, unique } from '../../text/lists.ts';

export interface SizedFile {
  path: string;
  bytes: number;
  /** The place of its component in the order of work. */
  rank: number;
}

type Piece = SizedFile[];

export function bytesOf(files: readonly SizedFile[]): number {
  return sum(files, ({ bytes }) => bytes);
}

function inOrder(files: readonly SizedFile[]): Piece {
  return files.toSorted((a, b) => a.rank - b.rank || compareText(a.path, b.path));
}

/** The largest folders that fit. The files share the first `start` characters of their paths. */
function wholeFolders(files: Piece, room: number, start = 0): Piece[] {
  if (bytesOf(files) <= room) return [files];
  const byFolder = groupBy(files, ({ path }) => path.slice(start, path.indexOf('/', start) + 1));
  const loose = byFolder.get('') ?? [];
  return [
    ...(bytesOf(loose) <= room ? [loose] : loose.map((file) => [file])),
    ...[...byFolder].flatMap(([name, inside]) => (name ? wholeFolders(inside, room, start + name.length) : [])),
  ];
}

/** Any two pieces in a row hold more than one could, so there are at most twice as many as the total needs. */
function joinNeighbours(parts: Piece[], room: number): Piece[] {
  const pieces: Piece[][] = [];
  let left = -1;
  for (const part of parts.filter(({ length }) => length > 0)) {
    const bytes = bytesOf(part);
    if (bytes > left) {
      pieces.push([]);
      left = room;
    }
    pieces.at(-1)?.push(part);
    left -= bytes;
  }
  return pieces.map((piece) => piece.flat());
}

function areTooMany(pieces: Piece[], room: number): boolean {
  return pieces.length > 2 * Math.ceil(sum(pieces, bytesOf) / room) + 1;
}

export function cut(files: readonly SizedFile[], room: number): Piece[] {
  const oversized = files.filter(({ bytes }) => bytes > room).map((file) => [file]);
  const components = groupBy(inOrder(files.filter(({ bytes }) => bytes <= room)), ({ rank }) => rank);
  // Whole components share pieces. One that must be split keeps to itself, unless that makes too many.
  const runs: Piece[][] = [[]];
  for (const own of components.values()) {
    const parts = wholeFolders(own, room);
    if (parts.length > 1) runs.push(parts, []);
    else runs.at(-1)?.push(own);
  }
  const apart = [...runs.flatMap((run) => joinNeighbours(run, room)), ...oversized];
  return areTooMany(apart, room) ? [...joinNeighbours(runs.flat(), room), ...oversized] : apart;
}

/**
 * Keeps together the files of each `earlier` piece, as far as it can. The others are cut as if there were none, and
 * join an earlier piece that they would have been cut with, if they fit. So to name a piece of the result changes nothing.
 */
export function recut(files: readonly SizedFile[], room: number, earlier: readonly string[][]): Piece[] {
  const afresh = cut(files, room);
  const unplaced = new Map(files.map((file) => [file.path, file]));
  const pieces = earlier.flatMap((paths) => {
    const piece = paths.flatMap((path) => unplaced.get(path) ?? []);
    for (const path of paths) unplaced.delete(path);
    return piece.length === 0 ? [] : bytesOf(piece) <= room ? [piece] : cut(piece, room);
  });
  const homes = new Map(pieces.flatMap((piece) => piece.map(({ path }) => [path, piece])));
  for (const piece of afresh) {
    const rest = piece.filter(({ path }) => unplaced.has(path));
    if (rest.length === 0) continue;
    const neighbours = unique(piece.flatMap(({ path }) => (homes.has(path) ? [homes.get(path) as Piece] : [])));
    const home = neighbours.find((it) => bytesOf(it) + bytesOf(rest) <= room);
    if (home) for (const file of rest) home.push(file);
    else pieces.push(rest);
  }
  return areTooMany(pieces, room) ? afresh : pieces.map(inOrder);
}

// Cuts files into pieces of at most `room` bytes, where a person would: by component, then by folder.
import { compareText, groupBy, sum } from '../../text/lists.ts';
import { parentOf } from '../../text/paths.ts';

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

/** Leaves the `earlier` pieces as they are, as far as it can. A new file joins its nearest neighbours if it fits. */
export function recut(files: readonly SizedFile[], room: number, earlier: readonly string[][]): Piece[] {
  const unplaced = new Map(files.map((file) => [file.path, file]));
  const kept = earlier
    .map((paths) => {
      const piece = paths.flatMap((path) => unplaced.get(path) ?? []);
      for (const path of paths) unplaced.delete(path);
      return { piece, bytes: bytesOf(piece) };
    })
    .filter(({ piece }) => piece.length > 0);
  const nearest = new Map<string, (typeof kept)[number]>();
  const placesOf = ({ path, rank }: SizedFile): string[] => {
    const folders = [parentOf(path)];
    for (let at = parentOf(path); at !== '' && at !== '/'; folders.push(at)) at = parentOf(at);
    return folders.map((folder) => `${rank} ${folder}`);
  };
  if (unplaced.size > 0) {
    for (const home of kept.filter(({ bytes }) => bytes <= room))
      for (const place of home.piece.flatMap(placesOf)) nearest.set(place, home);
  }
  const fresh = [...unplaced.values()].filter((file) => {
    const home = nearest.get(placesOf(file).find((place) => nearest.has(place)) ?? '');
    if (!home || home.bytes + file.bytes > room) return true;
    home.piece.push(file);
    home.bytes += file.bytes;
    return false;
  });
  const pieces = [
    ...kept.flatMap(({ piece, bytes }) => (bytes <= room ? [inOrder(piece)] : cut(piece, room))),
    ...cut(fresh, room),
  ];
  return areTooMany(pieces, room) ? cut(files, room) : pieces;
}

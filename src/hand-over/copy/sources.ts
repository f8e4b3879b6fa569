import type { Assessment } from '../../inventory/assess.ts';
import type { Files } from '../../system/files.ts';
import { isAbsolutePath, isWithin, nameOf, outermost, parentOf } from '../../text/paths.ts';

/** A folder, with a closing slash throughout, or a single file that is copied. */
export interface CopySource {
  /** Absolute. */
  location: string;
  /** In the inventory. */
  path: string;
  /** In the copy. */
  place: string;
}

/** Takes a name that is not yet taken, even where case is ignored. */
function freeName(name: string, taken: Set<string>): string {
  let free = name;
  for (let number = 2; taken.has(free.toLowerCase()); number++) free = `${number}-${name}`;
  taken.add(free.toLowerCase());
  return free;
}

/** The target first, then what was added from outside it. */
export function sourcesOf(files: Files, { target, addedLocations, additions }: Assessment): CopySource[] {
  const only = target.onlyFile ?? '';
  const own = { location: target.location + only, path: only, place: only };
  const addedFiles = additions
    .filter(({ kind }) => kind === 'path')
    .map(({ item }) => (isAbsolutePath(item) ? item : target.location + item))
    .filter((location) => files.statLink(location.replace(/\/$/, ''))?.isFile());
  const outside = outermost([...addedLocations, ...addedFiles]).filter((added) => !isWithin(added, own.location));
  if (outside.length === 0) return [own];
  const shelf = freeName('_added', new Set(files.list(target.location).map(({ name }) => name.toLowerCase())));
  const taken = new Set<string>();
  const added = outside.map((location) => ({
    location,
    path: location.startsWith(target.location) ? location.slice(target.location.length) : location,
    place: `${shelf}/${freeName(nameOf(location) || 'root', taken)}${location.endsWith('/') ? '/' : ''}`,
  }));
  return [own, ...added];
}

/** Spells in the other two ways what one of them names. Undefined when no source holds it. */
export function locate(
  sources: readonly CopySource[],
  by: 'location' | 'place',
  value: string,
): CopySource | undefined {
  // The target's place holds all the others, and an added folder may hold the target.
  const holds = (source: CopySource): boolean => isWithin(value, source[by]);
  const source = by === 'place' ? sources.findLast(holds) : sources.find(holds);
  if (!source) return undefined;
  const rest = value.slice(source[by].length);
  return { location: source.location + rest, path: source.path + rest, place: source.place + rest };
}

export function addFoldersAbove(path: string, folders: Set<string>): void {
  for (let above = parentOf(path); above.length > 1 && !folders.has(above); above = parentOf(above)) folders.add(above);
}

// Knows a version that was moved to an off-limits place without git's knowledge, by its name and size. It opens no file.
import { pathFromGit } from '../../survey/git/changes.ts';
import { attempt, type Files } from '../../system/files.ts';
import { present } from '../../text/lists.ts';
import { nameOf } from '../../text/paths.ts';
import type { Entry } from './ledger.ts';
import { asGitText, type GitReader, sizesOf, type Version } from './original.ts';
import type { Rules } from './verdict.ts';

/** Below this, sizes are alike by chance. */
const LEAST_TELLING_BYTES = 32;

/** The size of each file at or beneath these paths, by its path as git spells it. */
export function sizesBeneath(files: Files, location: string, paths: string[]): Map<string, number> {
  const sizes = new Map<string, number>();
  const queue = new Set(paths.map((path) => path.replace(/\/$/, '')));
  for (const path of queue) {
    const stats = attempt(() => files.statLink(location + path));
    if (stats?.isFile() && stats.size > 0) sizes.set(asGitText(path), stats.size);
    if (!stats?.isDirectory()) continue;
    for (const { name } of attempt(() => files.list(location + path)) ?? [])
      if (name !== '.git' && name !== 'node_modules') queue.add(`${path}/${name}`);
  }
  return sizes;
}

/** Two of three signs make a move: an off-limits file has its name, or its size, or little of it is left where it was. */
export async function movedVersions(
  repository: GitReader,
  entries: Entry[],
  tracked: Version[],
  rules: Rules,
): Promise<Version[]> {
  const known = new Set(tracked.map(({ path }) => path));
  const closed = [...rules.closedFiles];
  // Git itself tells where the content of a tracked one came from.
  const untracked = closed.filter(([path]) => !known.has(path));
  const { gone } = rules;
  if (untracked.length + gone.length === 0) return [];
  const names = new Set(untracked.map(([path]) => nameOf(path)));
  const namesAndSizes = new Set(untracked.map(([path, size]) => `${size} ${nameOf(path)}`));
  const closedSizes = new Set(untracked.map(([, size]) => size).filter((size) => size >= LEAST_TELLING_BYTES));

  const edits = entries.flatMap(([, , changes]) =>
    changes.flatMap(([letter, path, blob, , next]) => (letter === 'M' || letter === 'T' ? { path, blob, next } : [])),
  );
  const versions = [...edits, ...tracked.map((version) => ({ ...version, next: '' }))].filter(({ path }) =>
    rules.isAllowed(path),
  );
  const blobs = [...versions.flatMap(({ blob, next }) => [blob, next]), ...gone.map(({ blob }) => blob)];
  const sizes = await sizesOf(repository, present(blobs));
  const stubbed = versions.filter(({ path, blob, next }) => {
    const size = sizes.get(blob) ?? 0;
    if (!names.has(nameOf(path)) && !closedSizes.has(size)) return false;
    const left = (next ? sizes.get(next) : rules.sizeOf(pathFromGit(path))) ?? size;
    return left < size / 2 || (left !== size && namesAndSizes.has(`${size} ${nameOf(path)}`));
  });
  // Files are deleted every day, so here a name needs a size that is near.
  const taken = gone.filter(({ path, blob }) => {
    const size = sizes.get(blob) ?? 0;
    const isNear = (other: number): boolean => other > size / 2 && other < size * 2;
    return closedSizes.has(size) || closed.some(([other, bytes]) => isNear(bytes) && nameOf(other) === nameOf(path));
  });
  return [...stubbed, ...taken];
}

import {
  FINDING_RENAMES,
  folderMoves,
  type GitChange,
  pathFromGit,
  type Repository,
} from '../../survey/git/changes.ts';
import { uniqueBy } from '../../text/lists.ts';
import { isBeneathAny, parentOf } from '../../text/paths.ts';

/** Whether a version of a file may be in the copy's history. The path is from the top of the repository. */
export type VersionTest = (path: string, blob: string) => boolean;

export interface FilterRequest {
  tips: string[];
  hasHead: boolean;
  /** These two take a path from the target. */
  isLeftOut(path: string): boolean;
  exists(path: string): boolean;
}

/** The blob of each path in the index. */
async function trackedFiles(repository: Repository): Promise<Map<string, string>> {
  const entries = (await repository.text(['ls-files', '--stage', '-z'])).matchAll(/\d+ (\w+) \d\t([^\0]*)\0/g);
  return new Map([...entries].map(([, blob = '', path = '']) => [pathFromGit(path), blob]));
}

/** The folders that went whole into another, as pairs of the old name and the new. */
async function renamedFolders(repository: Repository, renames: GitChange[]): Promise<[string, string][]> {
  const all = renames.flatMap((rename) =>
    folderMoves(rename).map((move) => ({
      move,
      revision: `${rename.commit || 'HEAD'}:${move[rename.commit ? 0 : 1]}`,
    })),
  );
  const moves = uniqueBy(all, ({ move, revision }) => `${revision}\0${move.join('\0')}`);
  // In a commit, the old name must be gone. The index has no folders to ask for, so there the new name must be new.
  const found = await repository.resolve(moves.map(({ revision }) => revision));
  return moves.filter((_, index) => !found[index]).map(({ move }) => move);
}

/** Keeps out what is left out now, under every name that it has had, and its content under any other name. */
export async function versionTest(
  repository: Repository,
  request: FilterRequest,
  isPartial: boolean,
): Promise<VersionTest> {
  const isLeftOut = (path: string): boolean =>
    Boolean(repository.inTarget(path)) && request.isLeftOut(path.slice(repository.prefix.length));
  const current = new Map<string, string>();
  const hidden = new Set<string>();
  const goneFolders = new Set<string>();
  for (const [path, blob] of await trackedFiles(repository)) {
    const own = repository.inTarget(path);
    if (own === undefined || isLeftOut(path)) continue;
    if (request.exists(own)) {
      current.set(path, blob);
      continue;
    }
    // It may have been moved to an off-limits place without git's knowledge.
    hidden.add(path);
    for (let above = parentOf(own); above !== '' && !request.exists(above); above = parentOf(above))
      goneFolders.add(repository.prefix + above);
  }
  if (isPartial) return (path, blob) => current.get(path) === blob;

  const versions = new Map<string, Set<string>>();
  const renames: GitChange[] = [];
  const sources = [repository.committed(request.tips, FINDING_RENAMES)];
  if (request.hasHead) sources.unshift(repository.staged('HEAD', FINDING_RENAMES));
  for (const source of sources) {
    for await (const change of source) {
      for (const [side, path] of [change.from, change.to].entries())
        versions.set(path, (versions.get(path) ?? new Set<string>()).add(change.blobs[side] ?? ''));
      if (change.status === 'R') renames.push(change);
    }
  }

  const laterNames = new Map<string, Set<string>>();
  for (const [old, now] of await renamedFolders(repository, renames))
    laterNames.set(old, (laterNames.get(old) ?? new Set<string>()).add(now));
  /** Also finds a file that was deleted before its folder got the name that is left out. */
  function wouldBeLeftOut(path: string, followed: Set<string>): boolean {
    if (isLeftOut(path) || isBeneathAny(path, goneFolders)) return true;
    for (let above = parentOf(path); above !== ''; above = parentOf(above)) {
      const names = followed.has(above) ? undefined : laterNames.get(above);
      if (!names) continue;
      followed.add(above);
      if ([...names].some((now) => wouldBeLeftOut(now + path.slice(above.length), followed))) return true;
    }
    return false;
  }
  for (const path of versions.keys()) if (wouldBeLeftOut(path, new Set())) hidden.add(path);
  for (let known = -1; known !== hidden.size; ) {
    known = hidden.size;
    for (const { from, to } of renames) {
      if (hidden.has(to)) hidden.add(from);
      // A later name, on another branch say.
      else if (hidden.has(from) && !current.has(to)) hidden.add(to);
    }
  }

  const hiddenBlobs = new Set([...hidden].flatMap((path) => [...(versions.get(path) ?? [])]));
  // What the copy's files hold anyway, the empty file for one, gives nothing away.
  for (const blob of current.values()) hiddenBlobs.delete(blob);
  return (path, blob) =>
    current.get(path) === blob || (path.startsWith(repository.prefix) && !hidden.has(path) && !hiddenBlobs.has(blob));
}

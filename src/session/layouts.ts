// One release's archive may wrap its files in more or fewer folders than the last one's. Exclusions follow them.
import { basename } from 'node:path';
import { addedPath, originOf } from '../decisions/additions.ts';
import type { Decisions, Exclusion } from '../decisions/decisions.ts';
import { isAboutFiles } from '../decisions/trail.ts';
import { attempt } from '../system/files.ts';
import { absolutePath, savedPath } from '../target/target.ts';
import { unique } from '../text/lists.ts';
import type { Plan } from './plan.ts';

export interface MovedExclusion {
  origin: Exclusion;
  exclusion: Exclusion;
}

const MOST_WRAPPERS = 2;

/** The saved paths of the folders that were unpacked. The target's is empty. */
function unpackedRoots({ target }: Plan, { additions }: Decisions): string[] {
  const added = additions
    .filter((addition) => addition.kind === 'origin' && originOf(target, addition)?.kind !== 'git')
    .flatMap((addition) => addedPath(target, addition) ?? [])
    .map((path) => savedPath(target, path));
  return target.origin && target.origin.kind !== 'git' ? ['', ...added] : added;
}

/** An addition's folder differs for each release, but for its last name. */
function within(root: string, item: string): string | undefined {
  const [, name, rest] = /^~fetched\/[^/]+\/([^/]+)\/(.*)/s.exec(item) ?? [];
  if (root) return name === basename(root) ? rest : undefined;
  return name || item.startsWith('../') ? undefined : item.replace(/^\.?\//, '');
}

/** Where the paths and globs that lead nowhere in an unpacked folder lie now. */
export function movedByLayout(plan: Plan, decisions: Decisions, exists: (path: string) => boolean): MovedExclusion[] {
  const { system, target } = plan;
  const foldersIn = (folder: string): string[] =>
    (attempt(() => system.files.list(absolutePath(target, folder))) ?? [])
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => `${folder}${name}/`);

  function successorsOf(origin: Exclusion, root: string, levels: string[][]): MovedExclusion[] {
    const isGlob = origin.kind === 'glob';
    const literal = (item: string): string => (isGlob ? item.replace(/[^/]*[*?[{].*/s, '') : item);
    const inner = within(root, origin.item);
    if (!inner || !literal(inner) || exists(literal(origin.item))) return [];
    const parts = inner.split('/');
    for (let dropped = 0; dropped <= MOST_WRAPPERS; dropped++) {
      const rest = parts.slice(dropped).join('/');
      // A folder that is still there was no wrapper.
      if (!literal(rest) || (dropped > 0 && exists(root + parts[0]))) break;
      const found = levels
        .map((folders) => folders.filter((folder) => exists(folder + literal(rest))))
        .find((folders) => folders.length > 0);
      const items = found?.map((folder) => (isGlob ? folder.replace(/[*[\]{}()!\\]/g, '?') : folder) + rest);
      if (items) return unique(items).map((item) => ({ origin, exclusion: { ...origin, item } }));
    }
    return [];
  }

  const exclusions = decisions.exclusions.filter(isAboutFiles);
  if (exclusions.length === 0) return [];
  return unpackedRoots(plan, decisions).flatMap((root) => {
    const levels = [[root]];
    for (let depth = 0; depth < MOST_WRAPPERS; depth++) levels.push(levels[depth]?.flatMap(foldersIn) ?? []);
    return exclusions.flatMap((exclusion) => successorsOf(exclusion, root, levels));
  });
}

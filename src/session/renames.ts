import { join } from 'node:path';
import type { Decisions, Exclusion } from '../decisions/decisions.ts';
import { keyOf } from '../decisions/edits.ts';
import { anchorOf, type RenamedExclusion, RenameSearch } from '../decisions/rename-search.ts';
import { scopeOf } from '../decisions/scope.ts';
import { digestOf, isAboutFiles } from '../decisions/trail.ts';
import { Boundary } from '../file-index/boundary.ts';
import { isClosedToGit } from '../file-index/git-inputs.ts';
import { findWorkTree, linkedGitFolder } from '../file-index/repository.ts';
import { spellingsOnDisk } from '../file-index/spellings.ts';
import { type ExclusionTrail, NO_TRAIL } from '../survey/exclusion-trail.ts';
import { Repository } from '../survey/git/changes.ts';
import { pathTestOf } from '../survey/path-test.ts';
import { GitError } from '../system/git.ts';
import { absolutePath } from '../target/target.ts';
import { groupBy, unique } from '../text/lists.ts';
import { checkoutTrail } from './checkout-trail.ts';
import { type MovedExclusion, movedByLayout } from './layouts.ts';
import type { Plan } from './plan.ts';

export interface FollowedRenames {
  exclusions: Exclusion[];
  trail: ExclusionTrail;
  /** The path exclusions that name nothing. */
  absentPaths: string[];
}

const MOST_NAMED = 5;

function indexTimeOf({ system: { files }, target }: Plan): number | undefined {
  const top = findWorkTree(files, target.location);
  return top ? files.stat(join(linkedGitFolder(files, top) ?? join(top, '.git'), 'index'))?.mtimeMs : undefined;
}

async function search(
  repository: Repository,
  watched: Exclusion[],
  trail: ExclusionTrail,
  exists: (path: string) => boolean,
): Promise<{ commit: string | undefined; successors: RenamedExclusion[] }> {
  const [commit, base] = await repository.resolve(['HEAD', ...(trail.commit ? [trail.commit] : [])]);
  if (!commit || watched.length === 0) return { commit, successors: [] };
  const renames = new RenameSearch(repository, exists);
  // With no run to start from, an old move out of a folder that is still there may well be older than the exclusion.
  const missing = watched.filter(
    (exclusion) => !exists(anchorOf(exclusion) || exclusion.item.replace(/.*[*?[{].*/s, '')),
  );
  renames.watch(base ? watched : missing);
  if (base ? base !== commit : missing.length > 0) await renames.readCommits(base);
  renames.watch(watched);
  await renames.readIndex(commit);
  // Another branch, or an older commit, may have been checked out since.
  if (base && base !== commit) await renames.readIndex(base);
  return { commit, successors: renames.renamed };
}

function tell({ workspace }: Plan, added: MovedExclusion[], witness = 'Git'): void {
  for (const [old, names] of groupBy(added, ({ origin }) => origin.item)) {
    const items = names.map(({ exclusion }) => `"${exclusion.item}"`);
    const listed = items.slice(0, MOST_NAMED).join(', ');
    const more = items.length > MOST_NAMED ? ` and ${items.length - MOST_NAMED} more` : '';
    workspace.notices.push(
      `${witness} shows that what was off-limits as "${old}" has moved. Now off-limits too: ${listed}${more}.`,
    );
  }
}

/** Finds the new names of what is off-limits. Git is asked only if its index has changed since the last inventory. */
export async function followRenames(
  plan: Plan,
  decisions: Decisions,
  known: ExclusionTrail,
  signal: AbortSignal,
): Promise<FollowedRenames> {
  const { system, target, workspace } = plan;
  const exists = (path: string): boolean =>
    spellingsOnDisk(system.files, absolutePath(target, path.replace(/\/$/, ''))).length > 0;
  const exclusions = decisions.exclusions.filter(isAboutFiles);
  const absentPaths = exclusions.filter(({ kind, item }) => kind === 'path' && !exists(item)).map(({ item }) => item);
  const earlier = exclusions.length === 0 ? NO_TRAIL : known === NO_TRAIL ? checkoutTrail(plan) : known;
  const moved = movedByLayout(plan, decisions, exists);
  const unlisted = moved.filter(({ exclusion }) => !exclusions.some((other) => keyOf(other) === keyOf(exclusion)));
  tell(plan, unlisted, "The archive's layout");
  const left = moved.map(({ origin }) => digestOf(origin));
  const trail = left.length > 0 ? { ...earlier, renamed: unique([...earlier.renamed, ...left]) } : earlier;
  const unchanged = { exclusions: unlisted.map(({ exclusion }) => exclusion), trail, absentPaths };
  const scope = scopeOf(decisions, target);
  const { paths, globs, readsHistory } = scope;
  const indexTime = exclusions.length > 0 && readsHistory ? indexTimeOf(plan) : undefined;
  if (indexTime === undefined || indexTime === trail.indexTime) return unchanged;
  const workTree = findWorkTree(system.files, target.location);
  if (!workTree || isClosedToGit(system, workTree, 'changes', pathTestOf(system.files, target, scope)))
    return unchanged;

  const saved = new Set([workspace, workspace.targetsOwn].flatMap((it) => it?.decisions.exclusions ?? []).map(keyOf));
  const watched = exclusions.filter((exclusion) => saved.has(keyOf(exclusion)));
  try {
    const repository = await Repository.open(system, target, signal);
    if (!repository) return unchanged;
    const { commit, successors } = await search(repository, watched, trail, exists);
    const boundary = new Boundary(paths, globs);
    const added = successors.filter(
      ({ exclusion }) =>
        !saved.has(keyOf(exclusion)) &&
        !trail.followed.includes(digestOf(exclusion)) &&
        !boundary.hides(anchorOf(exclusion)),
    );
    tell(plan, added);
    const renamed = unique([...trail.renamed, ...successors.map(({ origin }) => digestOf(origin))]);
    const followed = unique([...trail.followed, ...successors.map(({ exclusion }) => digestOf(exclusion))]);
    return {
      exclusions: [...unlisted, ...added].map(({ exclusion }) => exclusion),
      trail: { ...trail, commit, indexTime, renamed, followed },
      absentPaths,
    };
  } catch (error) {
    if (signal.aborted) return unchanged;
    if (!(error instanceof GitError)) throw error;
    workspace.notices.push(`Git could not tell whether anything off-limits was renamed: ${error.message}`);
    return unchanged;
  }
}

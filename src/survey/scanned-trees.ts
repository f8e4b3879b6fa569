import { isDeepStrictEqual } from 'node:util';
import { Boundary } from '../file-index/boundary.ts';
import { TrackedFiles } from '../file-index/git-rules.ts';
import { NOT_CHECKED_OUT, notCheckedOut } from '../file-index/not-checked-out.ts';
import { isBare } from '../file-index/repository.ts';
import { namesAbove } from '../file-index/secrets.ts';
import { findNode, isFolder, isOwn } from '../file-index/tree.ts';
import type { PathTest } from '../file-index/without-off-limits.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';
import type { System } from '../system/system.ts';
import { readStamp } from '../target/fetch-cache.ts';
import { findTarget, forwardSlashes, inventoryPath, type Target } from '../target/target.ts';
import type { Findings } from './files/findings.ts';
import { scanOrReuse } from './files/kept-scan.ts';
import type { ScannedTree, ScanProgress } from './files/scan.ts';
import { listTracked } from './git/history.ts';
import { pathTestOf } from './path-test.ts';
import type { Scope } from './survey.ts';
import { SurveyCache } from './survey-cache.ts';

const BARE = 'a bare repository has no files checked out; name it as a file:// URL to survey a clone';
const NO_INDEX =
  'Git was not asked what it tracks, as it would open something off-limits. A tracked file that an ignore rule matches is not counted.';

/** The target's tree and those of the added folders. A tree holds for the exclusions that it was walked under. */
export class ScannedTrees {
  private walks = new Map<string, ScannedTree>();
  private scope: Scope | undefined;

  constructor(
    private readonly system: System,
    private readonly target: Target,
    private readonly ownFiles: readonly string[],
    private readonly knowledge: Knowledge | undefined,
  ) {}

  /** Whether the trees hold all that the scope allows, so that subtracting its exclusions gives a preview. */
  covers(scope: Scope): boolean {
    const walked = this.scope;
    return (
      walked !== undefined && isDeepStrictEqual(walked.addedFolders, scope.addedFolders) && isAsStrict(scope, walked)
    );
  }

  /** Whether the trees were walked under just these exclusions. A detector may have read a file for another's sake. */
  hasExclusionsOf(scope: Scope): boolean {
    return this.scope !== undefined && isAsStrict(scope, this.scope) && isAsStrict(this.scope, scope);
  }

  /** Whether the trees are what a first scan under this scope would give. */
  isMadeUnder(scope: Scope): boolean {
    return this.covers(scope) && this.hasExclusionsOf(scope);
  }

  /** The next scan takes nothing over from an earlier one. */
  forget(): void {
    this.scope = undefined;
  }

  cacheFor({ paths, globs, addedFolders, readsHistory }: Scope): SurveyCache | undefined {
    return SurveyCache.open(this.system, this.target.path, [paths, globs, addedFolders, readsHistory]);
  }

  async scan(scope: Scope, signal: AbortSignal, onProgress: (progress: ScanProgress) => void): Promise<ScannedTree[]> {
    const boundary = new Boundary(scope.paths, scope.globs);
    const isOffLimits = pathTestOf(this.system.files, this.target, scope);
    const cache = this.cacheFor(scope);
    const reusable = this.hasExclusionsOf(scope) ? this.walks : undefined;
    const added = scope.addedFolders.flatMap((path) => findTarget(this.system.files, path) ?? []);
    const walks: typeof this.walks = new Map();
    for (const place of [this.target, ...added.sort((a, b) => a.path.length - b.path.length)]) {
      const path = inventoryPath(this.target, place.location + (place.onlyFile ?? ''));
      const isCounted = [...walks.values()].some((tree) => countsAsOwn(tree, path));
      if (walks.has(place.path) || isCounted || (place !== this.target && boundary.hides(path))) continue;
      const earlier = reusable?.get(place.path);
      if (earlier) {
        walks.set(place.path, earlier);
        continue;
      }
      const prefix = inventoryPath(this.target, place.location);
      const tracked = await listTracked(this.system, place.location, signal, isOffLimits);
      const tree = await scanOrReuse({
        files: this.system.files,
        location: place.location,
        prefix,
        namesAbove: namesAbove(place.location, this.target.location),
        onlyFile: place.onlyFile,
        isPackage: place.isPackage ?? readStamp(this.system.files, place.path)?.isPackage,
        boundary,
        isOffLimits,
        tracked: tracked ?? new TrackedFiles(),
        skipped: new Set([...this.ownFiles, ...walks.keys()].map(forwardSlashes)),
        knowledge: this.knowledge,
        cache,
        signal,
        onProgress,
      });
      if (!tracked && !place.onlyFile) tree.notices.push(NO_INDEX);
      if (!place.onlyFile) tree.findings.unknown.push(...(await this.missingFrom(place, prefix, isOffLimits)));
      walks.set(place.path, tree);
    }
    [this.walks, this.scope] = [walks, scope];
    return [...walks.values()];
  }

  private async missingFrom(
    { location }: Target,
    prefix: string,
    isOffLimits?: PathTest,
  ): Promise<Findings['unknown']> {
    if (isBare(this.system.files, location)) return [{ path: prefix, reason: BARE, isNotCheckedOut: true }];
    const paths = await notCheckedOut(this.system, location, isOffLimits);
    return paths.map((path) => ({ path: prefix + path, reason: NOT_CHECKED_OUT, isNotCheckedOut: true }));
  }
}

function isAsStrict(scope: Scope, other: Scope): boolean {
  const items = new Set([...scope.paths, ...scope.globs]);
  return [...other.paths, ...other.globs].every((item) => items.has(item)) && scope.readsHistory === other.readsHistory;
}

function countsAsOwn(tree: ScannedTree, path: string): boolean {
  const node = findNode(tree.root, path);
  return node !== undefined && isOwn(node.zone) && (!isFolder(node) || node.wasEntered);
}

import { createHash } from 'node:crypto';
import type { Masker } from '../../masks/masks.ts';
import { pathFromGit, Repository } from '../../survey/git/changes.ts';
import { attempt } from '../../system/files.ts';
import { GitError } from '../../system/git.ts';
import type { System } from '../../system/system.ts';
import type { Target } from '../../target/target.ts';
import { present } from '../../text/lists.ts';
import { shortList } from '../../text/wording.ts';
import { GitFolder } from './git-folder.ts';
import { byGitPath, tipsOf } from './original.ts';
import { digest, type FilteredHistory, HistoryStore } from './store.ts';
import type { Rules } from './verdict.ts';

export { savedCommitsOf } from './git-folder.ts';

/** Paths are from the target, and a submodule's ends in a slash. They may be those of any commit. */
export interface HistoryRequest {
  target: Target;
  /** The copy's folder. */
  copy: string;
  /** A folder in our cache for this workspace's filtered history. The caller holds its lock. */
  store: string;
  /** Whether the copy has this file now. */
  isAllowed(path: string): boolean;
  /** A likely secret counts. Its twins and its past go with it. */
  isOffLimits(path: string): boolean;
  /** Stays out too, though it is no secret. */
  isLeftOut(path: string): boolean;
  /** A path is off-limits, so the history holds only the files that are allowed now. */
  onlyAllowed: boolean;
  /** Changes whenever the rules do. */
  key: string;
  masker: Masker;
  isOn: boolean;
  /** How long a first scan may take, by our estimate. */
  seconds: number;
  signal?: AbortSignal;
  onProgress?(line: string): void;
}

export const HISTORY_SECONDS = 10;

function rulesOf({ files }: System, request: HistoryRequest): Rules {
  return {
    isAllowed: byGitPath(request.isAllowed),
    isOffLimits: byGitPath(request.isOffLimits),
    isLeftOut: byGitPath(request.isLeftOut),
    onlyAllowed: request.onlyAllowed,
    holds: ({ path, blob }) => {
      const location = request.target.location + pathFromGit(path);
      const link = files.linkTarget(location);
      const bytes = link ? Buffer.from(link) : attempt(() => files.readWhole(location, 2 ** 28));
      const hash = createHash(blob.length === 40 ? 'sha1' : 'sha256');
      return bytes !== undefined && hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === blob;
    },
  };
}

function remarksOn({ isPartial, ledger }: FilteredHistory): string[] {
  return present([
    isPartial && "The target is a partial clone, so the copy's history has only the present version of each file.",
    ledger.isCut &&
      'The history is long, so its older commits are one baseline in the copy. --full-history takes the time for them all.',
  ]);
}

/** Gives the copy a git history without what is left out, or none. Returns what to tell the user. */
export async function writeHistory(system: System, request: HistoryRequest): Promise<string[]> {
  const { target, copy, masker, seconds, signal, onProgress } = request;
  const store = new HistoryStore(system, request.store, signal);
  // The sample's mask changes with the key that masks are made with.
  const key = digest([request.key, request.onlyAllowed, masker.maskText(`ghp_${digest('sample').slice(0, 36)}`)]);
  const notices: string[] = [];
  const remove = async (folder: GitFolder, canAskGit: boolean): Promise<void> => {
    const saved = await folder.remove(canAskGit);
    if (saved)
      notices.push(`Work was done with git in the copy, whose history has now been replaced. It is saved in ${saved}`);
  };

  const write = async (repository: Repository): Promise<boolean> => {
    const folder = new GitFolder(system, copy, store);
    const tips = await tipsOf(repository);
    if (tips.refs.size === 0) return false;
    onProgress?.('Reading the git history');
    const [rules, baseline] = [rulesOf(system, request), folder.given?.baseline];
    const history = await store.update({ repository, tips, rules, key, masker, seconds, baseline, onProgress });
    onProgress?.('Packing the git history');
    if (folder.given && folder.canTake(history, key)) {
      const held = await folder.extend(history, folder.given);
      const newer = held.map((name) => `original/${name}`);
      if (held.length > 0)
        notices.push(
          `Branches that were worked on in the copy stay. The original's commits are on ${shortList(newer, 5)}.`,
        );
    } else {
      await remove(folder, true);
      if (history.refs.size > 0) await folder.create(history, key);
    }
    notices.push(...remarksOn(history));
    return true;
  };

  const repository = request.isOn && !target.onlyFile ? await Repository.open(system, target, signal) : undefined;
  signal?.throwIfAborted();
  // The store may lean on objects that the original has since dropped, so git gets a second try without it.
  for (const isLast of repository ? [false, true] : []) {
    try {
      if (repository && (await write(repository))) return notices;
      break;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      store.clear();
      if (isLast) notices.push(`The copy has no git history, as git could not make one: ${error.message}`);
    }
  }
  await remove(new GitFolder(system, copy, store), false);
  return notices;
}

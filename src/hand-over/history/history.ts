import { Repository } from '../../survey/git/changes.ts';
import { GitError } from '../../system/git.ts';
import type { System } from '../../system/system.ts';
import { present, unique } from '../../text/lists.ts';
import { shortList } from '../../text/wording.ts';
import { digest } from '../digest.ts';
import { type Carried, carryOver, lostVersions } from './carry.ts';
import { GitFolder, type Likeness } from './git-folder.ts';
import type { Given } from './given.ts';
import { likenessOf } from './likeness.ts';
import { type Tips, tipsOf, type Version, versionsIn } from './original.ts';
import { NOTHING_GIVEN, recogniseGiven } from './recognise.ts';
import { type HistoryRequest, rulesOf } from './request.ts';
import { configFor, excludesFor, settingsIn } from './settings.ts';
import { Snapshot } from './snapshot.ts';
import { type FilteredHistory, HistoryStore } from './store.ts';
import type { Rules } from './verdict.ts';
import { unlessGitFailed, Work } from './work.ts';

export { savedCommitsOf } from './git-folder.ts';

export const HISTORY_SECONDS = 10;

export interface WrittenHistory {
  /** What to tell the user. */
  notices: string[];
  /** Whether a secret is masked in some version or message. */
  hasMasks: boolean;
}

function remarksOn({ isPartial, ledger }: FilteredHistory): string[] {
  return present([
    isPartial && "The target is a partial clone, so the copy's history has only the present version of each file.",
    ledger?.isCut &&
      'The history is long, so its older commits are one baseline in the copy. --full-history takes the time for them all.',
  ]);
}

function savedNotice(saved: string, carried?: Carried): string {
  const fate = !carried
    ? 'The work done there with git could not come along.'
    : `Its commits, stashes and staged changes came along${carried.isPartial ? ', less what may not stay' : ''}.`;
  return `The copy's history was replaced, as it held what may no longer be there. ${fate} The old repository and its other work trees are saved in ${saved}`;
}

class HistoryWriter {
  readonly written: WrittenHistory = { notices: [], hasMasks: false };
  private readonly store: HistoryStore;
  private readonly folder: GitFolder;
  private readonly rules: Rules;
  private readonly key: string;
  /** Then even an object that no commit reaches may be off-limits. */
  private readonly isStricter: boolean;
  /** What a repository of the first release was given. */
  private recognised: Given | undefined;

  constructor(
    private readonly system: System,
    private readonly request: HistoryRequest,
  ) {
    const { masker, onlyAllowed } = request;
    this.store = new HistoryStore(system, request.store, request.signal);
    this.folder = new GitFolder(system, request.copy, this.store);
    this.rules = rulesOf(system, request);
    // The sample's mask changes with the key that masks are made with.
    this.key = digest([request.key, onlyAllowed, masker.maskText(`ghp_${digest('sample').slice(0, 36)}`)]);
    this.isStricter = request.isStricter && onlyAllowed && this.folder.key !== this.key;
  }

  async write(): Promise<void> {
    const { system, request, folder } = this;
    const { target, signal } = request;
    if (!request.isOn) return this.remove(false);
    if (request.status === 'unknown') return folder.key === this.key ? undefined : this.remove(false);
    const repository =
      request.status === 'found' && !target.onlyFile && (await Repository.open(system, target, signal));
    signal?.throwIfAborted();
    // The store may lean on objects that the original has since dropped, so git gets a second try without it.
    for (const isLast of [false, true]) {
      try {
        const tips = repository && (await tipsOf(repository));
        return await (repository && tips && tips.refs.size > 0
          ? this.filter(repository, tips)
          : this.snapshot(repository));
      } catch (error) {
        if (!(error instanceof GitError)) throw error;
        this.store.clear();
        if (!isLast) continue;
        if (folder.key !== this.key) await this.remove(false);
        const lack = folder.isThere ? "The copy's git history is not up to date" : 'The copy has no git history';
        if (repository) this.written.notices.push(`${lack}, as git could not make one: ${error.message}`);
      }
    }
  }

  private readWork<T>(use: (work: Work) => Promise<T>, assumed = this.recognised): Promise<T | undefined> {
    return Work.read(this.system, this.request.copy, this.request.signal, use, assumed).catch(
      unlessGitFailed(undefined),
    );
  }

  private async remove(canAskGit: boolean, carried?: Carried): Promise<void> {
    const saved = await this.folder.remove(canAskGit, this.request.onSaving);
    if (saved) this.written.notices.push(savedNotice(saved, carried));
  }

  /** Without these, a file that the user deletes would change every commit that held it. */
  private async goneVersions(repository: Repository): Promise<string[]> {
    const { rules } = this;
    const { given } = this.folder;
    if (!given || !rules.onlyAllowed || this.isStricter) return [];
    const tip = given.latest ?? given.refs[given.branch] ?? '';
    const origin = given.origins?.[tip] ?? this.store.originalOf(tip);
    const versions = origin ? await versionsIn(repository, origin).catch(unlessGitFailed([])) : [];
    const missing = versions.filter(
      ({ path }) => !(rules.isAllowed(path) || rules.isOffLimits(path) || rules.isLeftOut(path)),
    );
    const shown = missing.length > 0 ? await this.readWork((work) => versionsIn(work, tip)) : [];
    const paths = new Set(shown?.map(({ path }) => path));
    return unique([
      ...(given.gone ?? []),
      ...missing.flatMap(({ path, blob }) => (paths.has(path) ? `${blob} ${path}` : [])),
    ]);
  }

  private async filter(repository: Repository, tips: Tips): Promise<void> {
    const { store, key, request } = this;
    const { given } = this.folder;
    const { masker, seconds, onProgress } = request;
    onProgress?.('Reading the git history');
    const gone = await this.goneVersions(repository);
    const asVersion = (text: string): Version => ({ blob: text.replace(/ .*/s, ''), path: text.replace(/^\w* /, '') });
    const rules = { ...this.rules, gone: gone.map(asVersion) };
    // Now, as the update may rewrite the store.
    const originals = given ? store.originals() : undefined;
    const baseline = given?.snapshot ? undefined : given?.baseline;
    const [history, likeness] = await Promise.all([
      store.update({ repository, tips, rules, key, masker, seconds, baseline, onProgress }),
      likenessOf(this.system, repository, request),
    ]);
    onProgress?.('Packing the git history');
    if (!given && this.folder.key && (await this.folder.holdsWork(true)))
      this.recognised = await this.readWork((work) => recogniseGiven(work, repository), NOTHING_GIVEN);
    const origins = (given ?? this.recognised)?.origins;
    const stillKept = gone.filter((text) => !history.closedPaths?.has(asVersion(text).path));
    await this.install(history, { ...likeness, gone: stillKept }, (commit) =>
      history.ids.has(commit) ? commit : history.standIns?.get(origins?.[commit] ?? originals?.get(commit) ?? ''),
    );
    this.written.notices.push(...remarksOn(history));
    this.written.hasMasks = history.hasMasks ?? false;
  }

  private async snapshot(repository: Repository | false | undefined): Promise<void> {
    const { store, folder, request, system } = this;
    const { given } = folder;
    const snapshot = new Snapshot(system, request.copied, request.isLeftOut);
    const isSameRules = folder.key === this.key;
    if (isSameRules && given?.snapshot === snapshot.id) return;
    // The agent made this repository itself.
    if (folder.isThere && !given && !this.isStricter) return;
    request.onProgress?.('Making a git baseline');
    // An earlier version of a file may have been moved to an off-limits place, and then the store must not keep it.
    const history = await snapshot.write(store, request.masker, request.onlyAllowed ? undefined : this.key);
    const likeness: Likeness = {
      config: configFor(await settingsIn(repository || { text: (args) => store.git(args) }), system.platform),
      excludes: excludesFor(snapshot.passedOver, [], request.isOffLimits),
      passedOver: [],
      gone: [],
    };
    if (!(await folder.holdsWork(true))) await this.remove(true);
    await this.install(history, likeness, () => history.refs.get(history.branch));
  }

  private async install(
    history: FilteredHistory,
    likeness: Likeness,
    successorOf: (commit: string) => string | undefined,
  ): Promise<void> {
    const { store, folder, key, rules, recognised } = this;
    const given = folder.isThere ? folder.given : undefined;
    const isSameRules = folder.key === key;
    // Ids follow from content, so if all that we gave is still in the history, none of it has become off-limits.
    const isWhole = given?.tips.every((tip) => history.ids.has(tip));
    const lost =
      !(given ?? recognised) || isWhole ? [] : await this.readWork((work) => lostVersions(work, store, history));
    const isClosed = ({ path }: Version): boolean =>
      history.closedPaths?.has(path) ||
      rules.isOffLimits(path) ||
      rules.isLeftOut(path) ||
      !(isSameRules || history.snapshot);
    const holdsWork = given && (!isWhole || this.isStricter) && (await folder.holdsWork(true));
    if (given && lost && !this.isStricter && !lost.some(isClosed) && (isWhole || holdsWork)) {
      const held = await folder.extend(history, key, likeness, given);
      const newer = held.map((name) => `original/${name}`);
      if (held.length > 0)
        this.written.notices.push(
          `Branches that were worked on in the copy stay. The original's commits are on ${shortList(newer, 5)}.`,
        );
      return;
    }
    const { masker } = this.request;
    const isUnmasked = recognised !== undefined;
    const carried =
      (holdsWork || recognised) && lost
        ? await this.readWork((work) =>
            carryOver(work, { store, history, rules, masker, lost, isUnmasked, successorOf }),
          )
        : undefined;
    await this.remove(true, carried);
    if (history.refs.size > 0) await folder.create(history, key, likeness, carried);
  }
}

/** Gives the copy a git history without what is left out, or none. */
export async function writeHistory(system: System, request: HistoryRequest): Promise<WrittenHistory> {
  const writer = new HistoryWriter(system, request);
  await writer.write();
  return writer.written;
}

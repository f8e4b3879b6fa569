import { join } from 'node:path';
import { Boundary } from '../../file-index/boundary.ts';
import type { Assessment } from '../../inventory/assess.ts';
import { loadMasker } from '../../masks/masks.ts';
import { cacheFolder } from '../../system/cache-folder.ts';
import { causeOf, errorCode, UserError } from '../../system/errors.ts';
import { attempt, realPathOf } from '../../system/files.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import { absolutePath, forwardSlashes } from '../../target/target.ts';
import { outermost } from '../../text/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { digest } from '../digest.ts';
import { HISTORY_SECONDS, writeHistory } from '../history/history.ts';
import { sizesBeneath } from '../history/moved.ts';
import { Contents } from './contents.ts';
import { Dependencies } from './dependencies.ts';
import {
  OWNER_MARK,
  refusal,
  requireOwnFolder,
  UNFINISHED,
  whyUnfitForCopy,
  whyUnfitToChoose,
  withCopyLock,
} from './folder.ts';
import { leftOutSummary } from './left-out.ts';
import { adoptOldRecord } from './migration.ts';
import { CopyPlan, DERIVED_IN_COPY } from './plan.ts';
import { Progress, type ProgressOptions } from './progress.ts';
import { CopyRecord, forgetRecord, withBasesLock } from './record.ts';
import { CopyRefresh } from './refresh.ts';
import { type CopyChoice, chooseCopy, copiesOf, registerCopy, SHARED_COPY, type WorkingCopy } from './register.ts';
import { CopyRules, OUR_FOLDER } from './rules.ts';
import { noteSavedRepository, untoldNotices } from './set-aside.ts';
import { type CopySource, locate, sourcesOf } from './sources.ts';

export interface CopyOptions extends ProgressOptions, CopyChoice {
  workspace: Workspace;
  fullHistory?: boolean | undefined;
}

export interface Copy extends WorkingCopy {
  /** Of the project's, links included. */
  files: number;
  /** The outermost paths, as the inventory spells them. */
  leftOut: string[];
  /** The files in which a secret is masked. */
  masked: { path: string }[];
  hasMasksInHistory: boolean;
  notices: string[];
  /** From the location of each added folder or file outside the target to its path within the copy. */
  places: Map<string, string>;
}

function placesOf(sources: readonly CopySource[], { addedLocations }: Assessment): Map<string, string> {
  const added = [...sources.slice(1).map(({ location }) => location), ...addedLocations];
  return new Map(
    added.flatMap((location) => {
      const found = locate(sources.slice(1), 'location', location);
      return found && !locate(sources.slice(0, 1), 'location', location) ? [[location, found.place] as const] : [];
    }),
  );
}

function exclusionDigests({ decisions }: Assessment): string[] {
  return decisions.exclusions.map(({ kind, item }) => digest([kind, item]).slice(0, 16));
}

/** The workspace's copies that were made before something became off-limits. */
export function laxCopies(system: System, assessment: Assessment, workspace: Workspace): WorkingCopy[] {
  const { files } = system;
  const now = exclusionDigests(assessment);
  const isOfAnother = (path: string): boolean => {
    const owner = attempt(() => files.readWhole(join(path, OWNER_MARK), 1024));
    return owner !== undefined && String(owner) !== digest(assessment.target.path);
  };
  return copiesOf(system, workspace, assessment.target.path).filter(
    ({ path, exclusions }) => now.some((one) => !exclusions.includes(one)) && !isOfAnother(path),
  );
}

/** The files that a copy would mask. It writes no copy. */
export async function previewMasks(
  system: System,
  assessment: Assessment,
  options: CopyOptions,
): Promise<Copy['masked']> {
  const progress = new Progress(options);
  const rules = new CopyRules(assessment, options.workspace);
  const plan = new CopyPlan(system, assessment, rules, sourcesOf(system.files, assessment), options.signal);
  await plan.draw(progress);
  const contents = new Contents(system.files, await loadMasker(system));
  const masked: string[] = [];
  for (const { location, path, link } of plan.items.values()) {
    if (link === undefined && attempt(() => contents.hasSecrets(location))) masked.push(path);
    if (progress.isDue) await progress.rest('Looking for secrets to mask');
  }
  return masked.sort().map((path) => ({ path }));
}

export function unfinished(system: System, copy: WorkingCopy, error: unknown): UserError {
  const failure = `Cannot finish the copy in ${copy.path}: ${causeOf(error)}. Mend that, and run this again.`;
  return new UserError([failure, ...untoldNotices(system, copy)].join(' '));
}

/** Makes or refreshes the allowed copy. */
export async function makeCopy(system: System, assessment: Assessment, options: CopyOptions): Promise<Copy> {
  const { files } = system;
  const { target } = assessment;
  const { workspace } = options;
  const sources = sourcesOf(files, assessment);
  const chosen = chooseCopy(system, workspace, target.path, sources, options);
  const { path, stateFolder, isElsewhere } = chosen;
  const copy = `${forwardSlashes(path)}/`;
  const exclusions = exclusionDigests(assessment);
  const isStricter = exclusions.some((one) => !chosen.exclusions.includes(one));
  const wantsHistory = !assessment.excludedTypes.has('git-history');
  const owner = digest(target.path);
  const progress = new Progress(options);
  const rules = new CopyRules(assessment, workspace);
  const isForWork = chosen.task !== undefined || (chosen.name !== SHARED_COPY && !isElsewhere);
  const plan = new CopyPlan(system, assessment, rules, sources, options.signal, isForWork);
  const masked: string[] = [];
  let hasBegun = false;
  let hasMasksInHistory = false;

  const closedPaths = (): string[] =>
    [...plan.leftOut, ...assessment.decisions.exclusions.map(({ item }) => item)].filter((file) => rules.closes(file));
  const closedFiles = (): Map<string, number> =>
    sizesBeneath(
      files,
      '',
      closedPaths().map((file) => forwardSlashes(absolutePath(target, file))),
    );

  const refreshFiles = async (contents: Contents): Promise<string[]> => {
    const record = new CopyRecord(files, chosen);
    const { made, location, path: derived } = assessment.made;
    record.sources = made.length > 0 ? [...sources, { location, path: derived, place: DERIVED_IN_COPY }] : sources;
    record.ignoreFile = plan.ignoreFile;
    try {
      adoptOldRecord(files, record);
      if (!files.statLink(copy + UNFINISHED)) files.create(copy + UNFINISHED, '');
      const job = { files, record, plan, rules, contents, progress, isStricter, closedFiles };
      const notices = await new CopyRefresh(system, chosen, job).run();
      for (const [place, { isMasked }] of record.given)
        if (isMasked) masked.push(record.originOf(place)?.path ?? place);
      return notices;
    } finally {
      record.store.close();
    }
  };

  const work = async (): Promise<string[]> => {
    if (isElsewhere) requireOwnFolder(files, path, owner);
    hasBegun = true;
    // The record of a copy that was removed by hand would make every file a deleted one.
    if (!files.stat(copy + OWNER_MARK) && files.list(path).length === 1) forgetRecord(files, stateFolder);
    if (files.stat(copy + OWNER_MARK)?.size !== owner.length)
      replaceFiles(files, [{ path: copy + OWNER_MARK, content: owner }]);
    // At once, as a copy that is cut short holds files too.
    registerCopy(system, chosen);
    await plan.draw(progress);
    const masker = await loadMasker(system);
    const edits = await withBasesLock(files, stateFolder, () => refreshFiles(new Contents(files, masker)), progress);
    const notices = [...plan.notices, ...leftOutSummary(plan.reasons), ...edits, ...untoldNotices(system, chosen)];
    await new Dependencies(files, plan, rules, new Contents(files, masker), copy, progress).bring(isStricter);
    const absent = new Boundary([...plan.leftOut, ...plan.installed.map(({ path }) => path)]);
    const store = join(
      realPathOf(files, cacheFolder(system)),
      'histories',
      digest([target.path, workspace.folder]).slice(0, 12),
    );
    files.makeFolder(join(store, OUR_FOLDER));
    const history = await withCopyLock(files, store, progress, () =>
      writeHistory(system, {
        target,
        copy: path,
        store,
        isAllowed: (file) => plan.items.has(file) || plan.folders.has(file),
        isOffLimits: (file) => rules.closes(file) || rules.isSecret(file),
        isLeftOut: (file) => rules.isOurs(file) || rules.takesEffect(file) || absent.hides(file),
        onlyAllowed: rules.closesAnything,
        key: rules.key,
        masker,
        closed: closedPaths(),
        onSaving: (saved) => noteSavedRepository(system, chosen, saved),
        isStricter,
        copied: plan.items,
        isOn: wantsHistory,
        status: assessment.history.status,
        seconds: options.fullHistory ? Number.POSITIVE_INFINITY : HISTORY_SECONDS,
        signal: options.signal,
        onProgress: options.onProgress,
      }),
    );
    notices.push(...history.notices);
    hasMasksInHistory = history.hasMasks;
    if (wantsHistory && assessment.history.status === 'unknown')
      notices.push(`The copy has no history: ${assessment.history.reason}.`);
    registerCopy(system, { ...chosen, exclusions });
    files.remove(copy + UNFINISHED);
    return notices;
  };

  try {
    const objection = whyUnfitForCopy(path, sources) ?? (isElsewhere && whyUnfitToChoose(files, path));
    if (objection) throw refusal(path, objection);
    if (isElsewhere) requireOwnFolder(files, path, owner);
    // The original may be private by the mode of a folder above it.
    const isNew = !files.statLink(path);
    files.makeFolder(path);
    if (isNew) files.setMode(path, 0o700);
    if (files.statLink(copy + OUR_FOLDER.slice(0, -1))?.isSymbolicLink()) files.remove(copy + OUR_FOLDER.slice(0, -1));
    files.makeFolder(copy + OUR_FOLDER);
    const notices = await withCopyLock(files, path, progress, work);
    const places = placesOf(sources, assessment);
    if (assessment.made.made.length > 0) places.set(assessment.made.path, DERIVED_IN_COPY);
    const [withMasks, leftOut] = [masked.sort().map((path) => ({ path })), outermost(plan.leftOut)];
    return {
      ...chosen,
      exclusions,
      masked: withMasks,
      files: plan.items.size,
      leftOut,
      notices,
      places,
      hasMasksInHistory,
    };
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR' && !hasBegun) throw refusal(path, causeOf(error));
    if (!errorCode(error) || options.signal?.aborted) throw error;
    throw unfinished(system, chosen, error);
  }
}

import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { Boundary } from '../../file-index/boundary.ts';
import type { Assessment } from '../../inventory/assess.ts';
import { loadMasker } from '../../masks/masks.ts';
import { causeOf, errorCode, UserError } from '../../system/errors.ts';
import { attempt, realPathOf } from '../../system/files.ts';
import { replaceFiles } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import { forwardSlashes } from '../../target/target.ts';
import { present } from '../../text/lists.ts';
import { outermost } from '../../text/paths.ts';
import { grouped } from '../../text/wording.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { HISTORY_SECONDS, writeHistory } from '../history/history.ts';
import { Contents } from './contents.ts';
import { copiesFolder, OWNER_MARK, refusal, requireOwnFolder, whyUnfitForCopy, withCopyLock } from './folder.ts';
import { leftOutSummary } from './left-out.ts';
import { CopyPlan, DERIVED_IN_COPY } from './plan.ts';
import { Progress, type ProgressOptions } from './progress.ts';
import { type AgentEdits, CopyRefresh } from './refresh.ts';
import { copiesOf, registerCopy } from './register.ts';
import { CopyRules, digest, OUR_FOLDER } from './rules.ts';
import { type CopySource, locate, sourcesOf } from './sources.ts';

const UNFINISHED = `${OUR_FOLDER}copy-UNFINISHED`;
const MOST_NAMED = 5;

export interface CopyOptions extends ProgressOptions {
  workspace: Workspace;
  /** Absolute. By default there is one in the cache for each target and workspace. */
  folder?: string | undefined;
  fullHistory?: boolean | undefined;
}

export interface Copy {
  path: string;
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

function editNotices({ kept, diverged, saved, restored }: AgentEdits, savedIn: string): string[] {
  const notice = (lead: string, places: string[]): string | false => {
    const more = places.length > MOST_NAMED ? ` and ${grouped(places.length - MOST_NAMED)} more` : '';
    return places.length > 0 && `${lead}: ${places.sort().slice(0, MOST_NAMED).join(', ')}${more}.`;
  };
  return present([
    notice('Edited or added in the copy, and kept', kept),
    notice('Changed in both the copy and the original. The copy keeps its edit until you delete it there', diverged),
    notice(`Edits that cannot stay in the copy were moved to ${savedIn}`, saved),
    notice('Deleted in the copy, and now restored', restored),
  ]);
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

function usualFolder(shelf: string, { target }: Assessment, workspace: Workspace): string {
  return join(shelf, 'copies', digest([target.path, workspace.folder]).slice(0, 12));
}

function exclusionDigests({ decisions }: Assessment): string[] {
  return decisions.exclusions.map(({ kind, item }) => digest([kind, item]).slice(0, 16));
}

/** The workspace's copies that were made before something became off-limits. */
export function laxCopies(system: System, assessment: Assessment, workspace: Workspace): string[] {
  const { files } = system;
  const now = exclusionDigests(assessment);
  if (now.length === 0) return [];
  const known = copiesOf(system, workspace);
  const usual = usualFolder(copiesFolder(system, sourcesOf(files, assessment)), assessment, workspace);
  // An earlier release kept no register.
  if (!known.some(({ path }) => path === usual)) known.push({ path: usual, exclusions: [] });
  const isOfTarget = (path: string): boolean =>
    attempt(() => String(files.readWhole(join(path, OWNER_MARK), 1024))) === digest(assessment.target.path);
  return known.flatMap(({ path, exclusions }) =>
    now.some((one) => !exclusions.includes(one)) && isOfTarget(path) ? path : [],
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

/** Makes or refreshes the allowed copy. */
export async function makeCopy(system: System, assessment: Assessment, options: CopyOptions): Promise<Copy> {
  const { files } = system;
  const { target } = assessment;
  const { workspace } = options;
  const sources = sourcesOf(files, assessment);
  const shelf = copiesFolder(system, sources);
  const usual = usualFolder(shelf, assessment, workspace);
  const path = realPathOf(files, options.folder ?? usual);
  const copy = `${forwardSlashes(path)}/`;
  const moment = system
    .now()
    .toISOString()
    .replace(/\.\d+Z$|:/g, '');
  const savedIn = `${forwardSlashes(join(shelf, 'saved-edits', `${moment}-${randomUUID().slice(0, 8)}`))}/`;
  const wantsHistory = !assessment.excludedTypes.has('git-history');
  const owner = digest(target.path);
  const progress = new Progress(options);
  const rules = new CopyRules(assessment, workspace);
  const plan = new CopyPlan(system, assessment, rules, sources, options.signal);
  let refresh: CopyRefresh | undefined;
  let hasMasksInHistory = false;

  const work = async (): Promise<string[]> => {
    if (path !== usual) requireOwnFolder(files, path, owner);
    if (files.stat(copy + OWNER_MARK)?.size !== owner.length)
      replaceFiles(files, [{ path: copy + OWNER_MARK, content: owner }]);
    if (!files.statLink(copy + UNFINISHED)) files.create(copy + UNFINISHED, '');
    const isStricter = laxCopies(system, assessment, workspace).includes(path);
    // At once, as a copy that is cut short holds files too.
    if (!copiesOf(system, workspace).some((known) => known.path === path))
      registerCopy(system, workspace, { path, exclusions: [] });
    await plan.draw(progress);
    const masker = await loadMasker(system);
    refresh = new CopyRefresh(files, plan, rules, new Contents(files, masker), copy, savedIn, progress, isStricter);
    await refresh.run();
    const notices = [...plan.notices, ...leftOutSummary(plan.reasons), ...editNotices(refresh.edits, savedIn)];
    const absent = new Boundary([...plan.leftOut]);
    const store = join(shelf, 'histories', digest([target.path, workspace.folder]).slice(0, 12));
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
        closed: [...plan.leftOut, ...assessment.decisions.exclusions.map(({ item }) => item)].filter((file) =>
          rules.closes(file),
        ),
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
    registerCopy(system, workspace, { path, exclusions: exclusionDigests(assessment) });
    files.remove(copy + UNFINISHED);
    return notices;
  };

  try {
    const objection = whyUnfitForCopy(files, path, sources);
    if (objection) throw refusal(path, objection);
    if (path !== usual) requireOwnFolder(files, path, owner);
    // The original may be private by the mode of a folder above it.
    const isNew = !files.statLink(path);
    files.makeFolder(path);
    if (isNew) files.setMode(path, 0o700);
    if (files.statLink(copy + OUR_FOLDER.slice(0, -1))?.isSymbolicLink()) files.remove(copy + OUR_FOLDER.slice(0, -1));
    files.makeFolder(copy + OUR_FOLDER);
    const notices = await withCopyLock(files, path, progress, work);
    const places = placesOf(sources, assessment);
    if (assessment.made.made.length > 0) places.set(assessment.made.path, DERIVED_IN_COPY);
    const masked = (refresh?.masked ?? []).map((path) => ({ path }));
    return {
      path,
      masked,
      files: plan.items.size,
      leftOut: outermost(plan.leftOut),
      notices,
      places,
      hasMasksInHistory,
    };
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR' && !refresh) throw refusal(path, causeOf(error));
    if (!errorCode(error) || options.signal?.aborted) throw error;
    const saved = refresh?.edits.saved.length ? ` Edits that could not stay were moved to ${savedIn}.` : '';
    throw new UserError(`Cannot finish the copy in ${path}: ${causeOf(error)}. Mend that, and run this again.${saved}`);
  }
}

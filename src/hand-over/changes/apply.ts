import type { Caller } from '../../command/caller.ts';
import { itemsOf } from '../../decisions/decisions.ts';
import { loadMasker } from '../../masks/masks.ts';
import type { Plan } from '../../session/plan.ts';
import { planFromWorkspace, reassess } from '../../session/resurvey.ts';
import { ArgumentError, causeOf, errorCode, UserError } from '../../system/errors.ts';
import { attempt } from '../../system/files.ts';
import { sortedBy, unique } from '../../text/lists.ts';
import { shortList } from '../../text/wording.ts';
import { moveBase } from '../copy/base.ts';
import { copiesOf } from '../copy/register.ts';
import { applyOnBranch } from './branch.ts';
import { type Changes, changesIn } from './changes.ts';
import { type CopyEdit, placesOf } from './copy-work.ts';
import { Journal } from './journal.ts';
import { movedInOriginal } from './moved.ts';
import type { ApplyOptions } from './options.ts';
import { Reconciliation } from './reconcile.ts';
import type { ApplyResult } from './results.ts';
import { Secrets } from './secrets.ts';
import { attach, attached, reverseOf, type Shape, type Trace, traceWrites } from './undo.ts';
import { foldersAbove } from './version.ts';
import { WITHHELD, Withholding } from './withheld.ts';

/** What `--undo` needs to know of an apply. */
interface Applied {
  copy: string;
  traces: Trace[];
  /** What the copy started from, where the apply has moved that on. */
  base: { place: string; shape?: Shape }[];
}

const NOTHING = {
  formatVersion: 1,
  applied: [],
  waiting: [],
  conflicts: [],
  withheld: [],
} satisfies Partial<ApplyResult>;
const pathsOf = (rows: { path: string }[]): string[] => unique(rows.map(({ path }) => path)).sort();

/** Only a survey can tell which files belong to a source type that is off-limits. */
async function withholdingOf(plan: Plan): Promise<Withholding> {
  const needsSurvey = itemsOf(plan.decisions, 'type').some((type) => type !== 'git-history');
  return new Withholding(plan, needsSurvey ? (await reassess(plan)).assessment.materials.closed : []);
}

async function reconcile(
  { plan, masker, work }: Changes,
  withholding: Withholding,
  edits: CopyEdit[],
): Promise<Reconciliation> {
  const { system } = plan;
  const moved = await movedInOriginal(system, masker, edits, (location) => {
    const spot = work.newcomerAt(location);
    return spot && !withholding.ofSpot(spot) ? spot : undefined;
  });
  const merge = new Reconciliation(system, masker, new Secrets(masker, work.maskedOriginals(withholding)), moved);
  for (const edit of edits) {
    const folder = edit.after && (edit.from || !edit.before) ? foldersAbove(edit).at(-1) : undefined;
    if (folder && !attempt(() => system.files.statLink(folder)) && work.wasGivenFolder(folder))
      merge.conflicts.push({ path: edit.path, reason: 'the original has deleted or renamed its folder' });
  }
  await merge.run(edits);
  return merge;
}

async function write({ plan, masker, work, copy }: Changes, merge: Reconciliation, edits: CopyEdit[]): Promise<void> {
  const { writes, emptied } = merge;
  const places = edits.flatMap(placesOf);
  if (writes.length > 0) {
    const { traces, attachments } = await traceWrites(plan.system, masker, writes);
    const base = places.map((place, at) => ({
      place,
      shape: attach(attachments, `${at}.base`, work.base.read(place)),
    }));
    const note = { copy: copy.name, traces, base };
    plan.signal?.throwIfAborted();
    await new Journal<Applied>(plan, plan.workspace, masker).commit({
      writes: writes.map(({ merged: _, ...one }) => one),
      emptied,
      note,
      attachments,
    });
  }
  const aside = pathsOf(writes.filter(({ isSetAside }) => isSetAside));
  if (aside.length > 0)
    plan.notify(
      `A secret that no commit holds was taken out of ${shortList(aside, 5)}. So that this can be undone, the old text stays in the project's .discover/ until the next apply.`,
    );
  const now = new Map(edits.map(({ place, after }) => [place, after]));
  // Last, as a copy whose changes seem applied may be discarded. If this is cut short, the next apply finds them in place.
  await moveBase(plan.system, copy, new Map(places.map((place) => [place, now.get(place)]))).catch((error) =>
    plan.notify(`The changes were applied, but the copy still lists them: ${causeOf(error)}.`),
  );
}

/**
 * Brings the chosen files back: by default, all that are not withheld. A settings file counts as accepted if it is chosen.
 * With `isTrial` it only says what it would do.
 */
export async function applyChanges(
  changes: Changes,
  chosen?: readonly string[],
  branch?: string,
  isTrial = false,
): Promise<ApplyResult> {
  const { plan, copy } = changes;
  if (plan.target.origin)
    throw new UserError(
      `${plan.target.origin.text} was fetched, so there is no folder of yours to apply to. Run \`discover diff ${copy.name} > ${copy.name}.patch\`, and \`git apply\` that in your own clone.`,
    );
  const withholding = await withholdingOf(plan);
  const picked = chosen && new Set(chosen);
  const result: ApplyResult = { ...NOTHING, copy: copy.name, withheld: [] };
  const edits: CopyEdit[] = [];
  for (const [path, { edit, withheld }] of changes.all) {
    const reason = withholding.ofSpot(edit) === 'offLimits' ? 'offLimits' : withheld;
    if (reason && !(reason === 'settings' && picked?.has(path)))
      result.withheld.push({ path, reason: WITHHELD[reason] });
    else if (!picked || picked.has(path)) edits.push(edit);
  }
  if (branch !== undefined) {
    if (isTrial) return { ...result, waiting: pathsOf(edits) };
    const { applied, withheld } = await applyOnBranch(changes, withholding, edits, branch);
    return { ...result, branch, applied, withheld: sortedBy([...result.withheld, ...withheld], ({ path }) => path) };
  }
  const merge = await reconcile(changes, withholding, edits);
  if (merge.conflicts.length > 0) return { ...result, conflicts: merge.conflicts };
  if (isTrial) return { ...result, waiting: pathsOf(merge.writes) };
  if (edits.length > 0) await write(changes, merge, edits);
  return { ...result, applied: pathsOf(merge.writes) };
}

async function undo(plan: Plan): Promise<ApplyResult> {
  const masker = await loadMasker(plan.system);
  const journal = new Journal<Applied>(plan, plan.workspace, masker);
  await journal.recover();
  const { last } = journal;
  if (!last?.note) throw new UserError('There is no apply to take back. Only the last one can be, and only once.');
  const { copy, traces, base } = last.note;
  const result = { ...NOTHING, copy, isUndo: true };
  const { conflicts, writes, emptied } = await reverseOf(plan.system, masker, journal, last, traces);
  if (conflicts.length > 0) return { ...result, conflicts };
  plan.signal?.throwIfAborted();
  // First, so that the copy's changes never seem applied when they are not.
  const source = copiesOf(plan.system, plan.workspace).find(({ name }) => name === copy);
  const then = new Map(base.map(({ place, shape }, at) => [place, attached(journal, last, `${at}.base`, shape)]));
  if (source)
    await moveBase(plan.system, source, then).catch((error) => {
      throw errorCode(error)
        ? new UserError(`Cannot take the apply back: ${causeOf(error)}. Mend that, and run this again.`)
        : error;
    });
  await journal.commit({ writes: writes.map(({ merged: _, ...one }) => one), emptied });
  return { ...result, applied: pathsOf(writes) };
}

export async function apply(caller: Caller, options: ApplyOptions): Promise<ApplyResult> {
  if (!options.undo) return applyChanges(await changesIn(caller, options), undefined, options.branch, !options.yes);
  if (options.branch !== undefined || options.copy !== undefined)
    throw new ArgumentError(
      (option) => `${option('undo')} takes back the last apply to your files, so it takes no copy and no branch.`,
    );
  return undo(await planFromWorkspace(caller, options));
}

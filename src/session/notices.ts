import type { Exclusion } from '../decisions/decisions.ts';
import type { Assessment } from '../inventory/assess.ts';
import { belongsInInventory } from '../inventory/gaps/gap.ts';
import { notUtf8Notices } from '../survey/files/not-utf8.ts';
import type { Files } from '../system/files.ts';
import { absolutePath } from '../target/target.ts';
import { counted } from '../text/wording.ts';
import { DECISIONS } from '../workspace/workspace.ts';
import type { Plan } from './plan.ts';

/** The path and glob exclusions that hide nothing, which usually means a typo. */
function idleExclusions(files: Files, { target, exclusions, offLimits }: Assessment): Exclusion[] {
  const exists = (path: string): boolean => {
    const absolute = absolutePath(target, path.replace(/\/$/, ''));
    return offLimits.wasSeen(path) || Boolean(files.stat(absolute) ?? files.linkTarget(absolute));
  };
  return exclusions.filter(({ kind, item }) =>
    kind === 'path' ? !exists(item) : kind === 'glob' && !offLimits.matchesAnything(item),
  );
}

/** Tells what the user should know about a run, whatever came of it. */
export function warn({ system, workspace, notify }: Plan, assessment: Assessment): void {
  notify(
    ...workspace.notices,
    ...notUtf8Notices(assessment.findings),
    ...idleExclusions(system.files, assessment).map(
      ({ item }) =>
        `The exclusion "${item}" matches nothing. If it is a typo, correct it in the wizard or in ${DECISIONS}.`,
    ),
    ...assessment.missingFolders.map((path) => `The added folder ${path} is no longer there.`),
  );
}

export function tellOfSuggestions({ notify }: Plan, { gaps }: Assessment): void {
  const { length } = gaps.filter((gap) => !belongsInInventory(gap) && !gap.answer);
  if (length > 0)
    notify(`Usage history gave ${counted(length, 'suggestion')}, kept out of the inventory. See discover usage.`);
}

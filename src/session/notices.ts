import type { Assessment } from '../inventory/assess.ts';
import { belongsInInventory } from '../inventory/gaps/gap.ts';
import { notUtf8Notices } from '../survey/files/not-utf8.ts';
import { inventoryPath } from '../target/target.ts';
import { counted, shortList } from '../text/wording.ts';
import { DECISIONS } from '../workspace/workspace.ts';
import type { Plan } from './plan.ts';

/** Tells what the user should know about a run, whatever came of it. */
export function warnAboutRun({ workspace, notify }: Plan, assessment: Assessment): void {
  const idle = new Set(
    assessment.matches.idle.map(({ kind, item }) => (kind === 'path' ? inventoryPath(assessment.target, item) : item)),
  );
  const { known } = assessment.closedServices;
  notify(
    ...workspace.notices,
    ...notUtf8Notices(assessment.findings),
    ...assessment.exclusions
      .filter(({ isGone }) => isGone)
      .map(
        ({ item }) =>
          `The exclusion "${item}" no longer matches anything. If it was renamed or moved, mark the new name off-limits.`,
      ),
    ...assessment.exclusions
      .filter(({ item }) => idle.has(item))
      .map(
        ({ item }) =>
          `The exclusion "${item}" matches nothing. If it is a typo, correct it in the wizard or in ${DECISIONS}.`,
      ),
    ...assessment.closedServices.unmatched.map(
      (name) =>
        `The exclusion "service:${name}" matches nothing. ${known.length > 0 ? `The services are: ${shortList(known, 40)}` : 'No service was found'}.`,
    ),
    ...assessment.missingFolders.map((path) => `The added folder ${path} is no longer there.`),
  );
}

export function tellOfSuggestions({ notify }: Plan, { gaps }: Assessment): void {
  const { length } = gaps.filter((gap) => !belongsInInventory(gap) && !gap.answer);
  if (length > 0)
    notify(`Usage history gave ${counted(length, 'suggestion')}, kept out of the inventory. See discover usage.`);
}

import type { Assessment } from '../inventory/assess.ts';
import { belongsInInventory } from '../inventory/gaps/gap.ts';
import { notUtf8Notices } from '../survey/files/not-utf8.ts';
import { inventoryPath } from '../target/target.ts';
import { counted, shortList } from '../text/wording.ts';
import { DECISIONS } from '../workspace/workspace.ts';
import type { Plan } from './plan.ts';

const MOST_NAMED = 10;

function oneWarning(items: string[], ofOne: string, ofMany: string): string[] {
  if (items.length === 0) return [];
  const names = shortList(items, MOST_NAMED, (item) => `"${item}"`);
  return [items.length === 1 ? `The exclusion ${names} ${ofOne}` : `The exclusions ${names} ${ofMany}`];
}

/** Tells what the user should know about a run, whatever came of it. */
export function warnAboutRun({ workspace, notify }: Plan, assessment: Assessment): void {
  const idle = new Set(
    assessment.matches.idle.map(({ kind, item }) => (kind === 'path' ? inventoryPath(assessment.target, item) : item)),
  );
  const { known, unmatched } = assessment.closedServices;
  const services = known.length > 0 ? `The services are: ${shortList(known, 40)}` : 'No service was found';
  notify(
    ...workspace.notices,
    ...notUtf8Notices(assessment.findings),
    ...oneWarning(
      assessment.exclusions.filter(({ isGone }) => isGone).map(({ item }) => item),
      'no longer matches anything. If it was renamed or moved, mark the new name off-limits.',
      'no longer match anything. If they were renamed or moved, mark the new names off-limits.',
    ),
    ...oneWarning(
      assessment.exclusions.map(({ item }) => item).filter((item) => idle.has(item)),
      `matches nothing. If it is a typo, correct it in the wizard or in ${DECISIONS}.`,
      `match nothing. If they are typos, correct them in the wizard or in ${DECISIONS}.`,
    ),
    ...oneWarning(
      unmatched.map((name) => `service:${name}`),
      `matches nothing. ${services}.`,
      `match nothing. ${services}.`,
    ),
    ...assessment.missingFolders.map((path) => `The added folder ${path} is no longer there.`),
  );
}

export function tellOfSuggestions({ notify }: Plan, { gaps }: Assessment): void {
  const { length } = gaps.filter((gap) => !belongsInInventory(gap) && !gap.answer);
  if (length > 0)
    notify(`Usage history gave ${counted(length, 'suggestion')}, kept out of the inventory. See discover usage.`);
}

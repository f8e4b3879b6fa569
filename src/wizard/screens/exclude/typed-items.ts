import type { Exclusion } from '../../../decisions/decisions.ts';
import { exclude } from '../../../decisions/edits.ts';
import { exclusionsFor, existingPath } from '../../../decisions/items.ts';
import { UserError } from '../../../system/errors.ts';
import { inventoryPath } from '../../../target/target.ts';
import { counted, grouped } from '../../../text/wording.ts';
import type { Wizard } from '../../store.ts';
import type { ShellState } from '../../widgets/shell.ts';
import type { ItemRow } from './rows.ts';

/** A URL, host or port is never doubted: the target need not name it. */
export function matchesNothing(
  { plan, survey, assessment }: Wizard,
  services: ItemRow[],
  { kind, item }: Exclusion,
): boolean {
  const { offLimits, closedServices } = assessment;
  if (kind === 'glob') return !offLimits.matchesAnything(item);
  // The tree lacks links, and what lies in folders that were not entered.
  if (kind === 'path')
    return !offLimits.wasSeen(inventoryPath(survey.target, item)) && !existingPath(plan.system, survey.target, item);
  if (kind !== 'service') return false;
  const names = [
    ...services.map(({ exclusion }) => exclusion.item),
    ...closedServices.known.map((name) => `service:${name}`),
  ];
  return !names.some((name) => name.toLowerCase() === item.toLowerCase());
}

export function askForItems(wizard: Wizard, services: ItemRow[], { ask, tell }: ShellState): void {
  const parse = (typed: string): Exclusion[] => exclusionsFor(wizard.plan.system, wizard.survey.target, typed);
  const isMiss = (exclusions: Exclusion[]): boolean => exclusions.every((it) => matchesNothing(wizard, services, it));
  const accepted: Exclusion[][] = [];
  ask({
    title: 'What else is off-limits?',
    hint: 'A path, a glob such as **/*.sql, a URL, port:5432 or service:db.',
    takesLines: true,
    doubtAbout: (line) => {
      try {
        return isMiss(parse(line)) ? 'This matches nothing so far.' : undefined;
      } catch (error) {
        // Half an item is no mistake yet. Enter says what is wrong with it.
        if (error instanceof UserError) return undefined;
        throw error;
      }
    },
    onSubmit: (line) => accepted.push(parse(line)),
    afterLines: () => {
      const lines = accepted.splice(0);
      if (lines.length === 0) return;
      const misses = lines.filter(isMiss).length;
      wizard.decide((decisions) => exclude(decisions, ...lines.flat()));
      const subject = lines.length === 1 ? `${lines[0]?.[0]?.item} is` : `${counted(lines.length, 'item')} are`;
      const missing = `${lines.length === 1 ? 'it' : grouped(misses)} ${misses === 1 ? 'matches' : 'match'}`;
      tell(`${subject} off-limits${misses > 0 ? `, but ${missing} nothing` : ''}.`);
    },
  });
}

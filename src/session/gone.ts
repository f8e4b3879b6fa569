// An exclusion that has stopped matching may have been renamed, and so lie open under its new name.
import { exclusionsNamed } from '../decisions/allow.ts';
import type { Exclusion } from '../decisions/decisions.ts';
import { isAboutFiles } from '../decisions/trail.ts';
import type { Assessment } from '../inventory/assess.ts';
import { ArgumentError, UserError } from '../system/errors.ts';
import { typedPath } from '../target/target.ts';
import { shellWord } from '../text/printable.ts';
import { shortList } from '../text/wording.ts';
import type { Plan } from './plan.ts';

export function goneItems({ exclusions }: Assessment): string[] {
  return exclusions.filter(({ isGone }) => isGone).map(({ item }) => item);
}

/** The exclusions that the user means by these words. */
export function exclusionsCalled({ system, target }: Plan, exclusions: Exclusion[], typed: string[]): Exclusion[] {
  return typed.flatMap((text) => {
    const meant = exclusionsNamed(system, target, exclusions.filter(isAboutFiles), text);
    if (meant.length > 0) return meant;
    throw new ArgumentError(
      (option) => `${option('gone')} takes a path or glob that is off-limits, spelled as the inventory lists it.`,
    );
  });
}

export function stopIfGone({ cwd, target, workspace }: Plan, assessment: Assessment): void {
  const items = goneItems(assessment);
  if (items.length === 0) return;
  const place = target.origin?.text ?? typedPath(cwd, target.path);
  const survey = `discover ${shellWord(/^\w+$/.test(place) ? `./${place}` : place)} --workspace ${shellWord(typedPath(cwd, workspace.folder))} --yes`;
  const named = shortList(
    items.map((item) => `"${item}"`),
    8,
  );
  const flags = items.map((item) => `--gone ${shellWord(item)}`).join(' ');
  throw new UserError(
    `Nothing was handed over: ${named} ${items.length === 1 ? 'is off-limits but no longer matches' : 'are off-limits but no longer match'} anything, and no new name was found. ` +
      `To confirm that it is gone and keep the exclusion, run \`${survey} ${flags}\`. If it was renamed or moved, add --off-limits with the new name.`,
  );
}

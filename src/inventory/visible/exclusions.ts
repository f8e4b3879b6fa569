import type { Exclusion } from '../../decisions/decisions.ts';
import { inventoryPath, type Target } from '../../target/target.ts';
import { isWithin } from '../../text/paths.ts';
import type { OffLimits } from './off-limits.ts';

export interface NamedExclusion extends Exclusion {
  /** It used to match, and no longer does. */
  isGone?: true;
}

/** With inventory paths. An exclusion beneath another stays saved, but is not named. */
export function namedExclusions(exclusions: NamedExclusion[], target: Target, offLimits: OffLimits): NamedExclusion[] {
  const folders = exclusions.filter(({ kind, item }) => kind === 'path' && item.endsWith('/'));
  const isInClosedFolder = (glob: string): boolean => {
    const anchored = glob.replace(/^\//, '');
    return folders.some(({ item }) => !/[*?[{]/.test(item) && anchored !== item && isWithin(anchored, item));
  };
  return exclusions
    .map((exclusion) =>
      exclusion.kind === 'path' ? { ...exclusion, item: inventoryPath(target, exclusion.item) } : exclusion,
    )
    .filter(({ kind, item }) =>
      kind === 'path' ? !offLimits.isBeneath(item) : kind !== 'glob' || !isInClosedFolder(item),
    );
}

import type { Exclusion } from '../../decisions/decisions.ts';
import { digestOf, isAboutFiles } from '../../decisions/trail.ts';
import type { ExclusionTrail } from '../../survey/exclusion-trail.ts';
import type { Survey } from '../../survey/survey.ts';
import { without } from '../../text/lists.ts';
import type { OffLimits } from './off-limits.ts';

/** What has become of the paths and globs that are off-limits. */
export interface ExclusionMatches {
  /** They used to match, and no longer do. */
  gone: Exclusion[];
  /** They never matched, which usually means a typo. */
  idle: Exclusion[];
  /** Undefined when there is no path or glob. */
  trail: ExclusionTrail | undefined;
}

export function exclusionMatchesOf(
  { trail, absentPaths, phases, trees }: Survey,
  all: Exclusion[],
  offLimits: OffLimits,
): ExclusionMatches {
  const exclusions = all.filter(isAboutFiles);
  if (exclusions.length === 0) return { gone: [], idle: [], trail: undefined };
  const among = (digests: string[]): ((exclusion: Exclusion) => boolean) => {
    const known = new Set(digests);
    return (exclusion) => known.has(digestOf(exclusion));
  };
  const usedToMatch = among(trail.matched);
  const absent = new Set(absentPaths);
  const isPartial = trees.some(({ findings }) => findings.unknown.some(({ isNotCheckedOut }) => isNotCheckedOut));
  const matching = exclusions.filter(
    ({ kind, item }) => isPartial || (kind === 'path' ? !absent.has(item) : offLimits.matchesAnything(item)),
  );
  const unmatched = without(exclusions, matching);
  const renamed = unmatched.filter(among(trail.renamed));
  const lost = without(unmatched, renamed);
  // What a glob matched may lie where this walk did not go.
  const hasNewFolder = matching.some((exclusion) => exclusion.item.endsWith('/') && !usedToMatch(exclusion));
  const isWalked = phases.filesystem === 'done';
  const unseen = lost.filter(usedToMatch).filter(({ kind }) => kind === 'glob' && (hasNewFolder || !isWalked));
  const gone = without(lost.filter(among([...trail.matched, ...trail.lost])), unseen);
  return {
    gone,
    idle: without(lost, gone),
    trail: {
      ...trail,
      matched: [...matching, ...(isWalked ? [] : unseen)].map(digestOf),
      lost: gone.map(digestOf),
      renamed: renamed.map(digestOf),
    },
  };
}

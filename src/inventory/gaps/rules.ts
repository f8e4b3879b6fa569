import { declaredLimitGaps } from './declared-limits.ts';
import { exposedSecrets } from './exposed-secrets.ts';
import type { Gap, GapFacts, GapRule } from './gap.ts';
import { historyGaps } from './git-history.ts';
import { goneExclusions } from './gone-exclusions.ts';
import { missingConverters, unmadeSources } from './missing-converters.ts';
import { missingSources } from './missing-sources.ts';
import { publicInformationGaps } from './public-information.ts';
import { runtimeGaps } from './runtime.ts';
import { unreadGaps } from './unread.ts';

/** Among gaps of one consequence, the most pressing first. */
const RULES: GapRule[] = [
  goneExclusions,
  exposedSecrets,
  declaredLimitGaps,
  unreadGaps,
  missingSources,
  historyGaps,
  runtimeGaps,
  publicInformationGaps,
  unmadeSources,
  missingConverters,
];

export function findGaps(facts: GapFacts): Gap[] {
  return RULES.flatMap((rule) => rule(facts));
}

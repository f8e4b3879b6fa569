import { exposedSecrets } from './exposed-secrets.ts';
import type { Facts, Gap, GapRule } from './gap.ts';
import { historyGaps } from './history.ts';
import { missingSources } from './missing-sources.ts';
import { missingTools } from './missing-tools.ts';
import { publicInformationGaps } from './public-information.ts';
import { runtimeGaps } from './runtime.ts';
import { toolingGaps } from './tooling.ts';
import { unreadGaps } from './unread.ts';

/** The most pressing first. */
const RULES: GapRule[] = [
  exposedSecrets,
  unreadGaps,
  missingSources,
  historyGaps,
  runtimeGaps,
  publicInformationGaps,
  missingTools,
  toolingGaps,
];

export function findGaps(facts: Facts): Gap[] {
  return RULES.flatMap((rule) => rule(facts));
}

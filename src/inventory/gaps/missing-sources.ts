import type { SourceType } from '../../decisions/decisions.ts';
import { capitalised } from '../../text/wording.ts';
import { SOURCE_TYPE_RECORDS } from '../source-types.ts';
import type { Gap, GapFacts } from './gap.ts';

/** Whether nobody would expect this type of source in a target such as this one. */
function isUsuallyAbsent(type: SourceType, { availability, findings, isPackage }: GapFacts): boolean {
  const hasSource = availability.source.status !== 'unavailable';
  if (type === 'binary') return hasSource;
  if (type === 'tests') return !hasSource || isPackage;
  return (type === 'runtime' || type === 'contracts') && findings.serverSigns.length === 0;
}

export function missingSources(facts: GapFacts): Gap[] {
  const { availability, findings, phases, components, additions } = facts;
  // With files that the scan did not see, these are unknown, not absent.
  if (phases.filesystem !== 'done' || findings.unknown.some(({ isNotCheckedOut }) => isNotCheckedOut)) return [];
  const gaps = Object.entries(SOURCE_TYPE_RECORDS).flatMap(([type, { gap }]): Gap[] => {
    const { status, why } = availability[type as SourceType];
    // An app can be run, although no runtime row can explore it.
    const isApp = type === 'runtime' && components.some(({ kind }) => kind === 'app');
    if (!gap || status !== 'unavailable' || isApp) return [];
    const { lookedFor, ...absence } = gap;
    return [
      {
        id: `no-${type}`,
        kind: 'missing-source',
        consequence: isUsuallyAbsent(type as SourceType, facts) ? 'none' : 'weaken',
        ...absence,
        evidence: [`Looked for ${lookedFor}.`, `${capitalised(why)}.`],
      },
    ];
  });
  const hasChangelog =
    findings.docs.some(({ type }) => type === 'changelog') ||
    additions.some(
      ({ role, item }) => role === 'docs' && /\b(change(log|s)|history|news|releases?)\b[^/]*\/?$/i.test(item),
    );
  if (availability.docs.status === 'available' && !hasChangelog) {
    gaps.push({
      id: 'no-changelog',
      kind: 'missing-source',
      consequence: 'none',
      closedBy: 'docs',
      title: 'No changelog',
      why: 'What changed between releases has to be read from the commits.',
      evidence: ['No CHANGELOG, CHANGES, HISTORY, NEWS or release notes were found among the files.'],
    });
  }
  return gaps;
}

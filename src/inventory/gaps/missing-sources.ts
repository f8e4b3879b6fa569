import type { SourceType } from '../../decisions/decisions.ts';
import { capitalised } from '../../text/wording.ts';
import { SOURCE_TYPE_RECORDS } from '../source-types.ts';
import type { Facts, Gap } from './gap.ts';

export function missingSources({ availability, findings, phases, components }: Facts): Gap[] {
  // After a scan that was cut short these are unknown, not absent.
  if (phases.filesystem !== 'done') return [];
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
        ...absence,
        evidence: [`Looked for ${lookedFor}.`, `${capitalised(why)}.`],
      },
    ];
  });
  if (availability.docs.status === 'available' && !findings.docs.some(({ type }) => type === 'changelog')) {
    gaps.push({
      id: 'no-changelog',
      kind: 'missing-source',
      title: 'No changelog',
      why: 'What changed between releases has to be read from the commits.',
      evidence: ['No CHANGELOG, CHANGES, HISTORY, NEWS or release notes were found among the files.'],
    });
  }
  return gaps;
}

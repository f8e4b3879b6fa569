import type { PublicRecord } from '../../survey/web/public-record.ts';
import { unique } from '../../text/lists.ts';
import { SOURCE_TYPE_RECORDS } from '../source-types.ts';
import type { Gap, GapFacts } from './gap.ts';

const SUBJECTS = {
  community: {
    name: 'Community',
    why: 'Issues, questions and tutorials show how the product is really used, and where it hurts.',
  },
  sdk: {
    name: 'SDK ecosystem',
    why: "Other people's clients and plugins show which parts of the interface are relied on.",
  },
};

function evidenceOf({ source, name, note = 'no answer' }: PublicRecord): string {
  return `${source}${name ? ` (${name})` : ''}: ${note}`;
}

export function publicInformationGaps({ publicRecords, availability, phases, wasLookedUp }: GapFacts): Gap[] {
  const canLookUp = phases.web !== 'done' && phases.web !== 'running';
  const gaps = (['community', 'sdk'] as const).flatMap((type): Gap[] => {
    if (availability[type].status !== 'unavailable') return [];
    const records = publicRecords.filter(({ category }) => SOURCE_TYPE_RECORDS[type].categories.includes(category));
    // Searches that wait for a provider do not unsettle what the keyless services answered.
    const answers = records.filter(({ status }) => status !== 'not-checked');
    const isSettled = answers.length > 0 && answers.every(({ status }) => status === 'absent');
    const isDoubtful = answers.some(({ status }) => status === 'unconfirmed');
    const { name, why } = SUBJECTS[type];
    const notes = unique(answers.flatMap((record) => (record.note ? evidenceOf(record) : [])));
    return [
      {
        id: `no-${type}`,
        kind: isSettled ? 'missing-source' : 'not-checked',
        // Most products have no clients or plugins by others.
        consequence: isSettled && type === 'sdk' ? 'none' : 'weaken',
        title: `${name} ${isSettled ? 'not found' : isDoubtful ? 'unconfirmed' : answers.length > 0 ? 'unknown' : 'not checked'}`,
        why,
        evidence: wasLookedUp && notes.length > 0 ? notes : ['No search was run.'],
        closedBy: type,
        canLookUp,
        row: type,
      },
    ];
  });
  const failed = publicRecords.filter(({ status }) => status === 'unknown');
  if (failed.length > 0) {
    gaps.push({
      id: 'look-ups-failed',
      kind: 'unknown',
      consequence: 'weaken',
      title: 'Some look-ups got no answer',
      why: 'What these services know is unknown, not absent.',
      evidence: unique(failed.map(evidenceOf)),
      advice: 'Check the network, or HTTPS_PROXY if you are behind a proxy.',
      canLookUp: phases.web !== 'running',
    });
  }
  return gaps;
}

import { capitalised, counted } from '../../text/wording.ts';
import type { Gap, GapFacts } from './gap.ts';

export function historyGaps({ history, availability }: GapFacts): Gap[] {
  const { status, why: cause } = availability['git-history'];
  const why = 'Commits explain why the code is as it is, and which parts still change.';
  if (status === 'excluded') return [];
  if (history.status === 'unknown') {
    return [
      {
        id: 'history-unread',
        kind: 'unknown',
        title: 'Git history could not be read',
        why,
        evidence: [capitalised(history.reason)],
        recheck: 'files',
      },
    ];
  }
  if (status === 'unavailable' || history.status === 'absent') {
    return [
      {
        id: 'no-git-history',
        kind: 'missing-source',
        // A download never has one.
        consequence: history.status === 'absent' ? 'none' : 'weaken',
        recheck: 'files',
        title: 'No git history',
        why,
        evidence: [`${capitalised(cause)}.`],
      },
    ];
  }
  if (!history.versionControl.shallow) return [];
  const evidence = [`This clone holds only ${counted(history.versionControl.commits, 'commit')}.`];
  return [
    {
      id: 'shallow-history',
      kind: 'missing-source',
      consequence: 'mislead',
      title: 'Git history is shallow',
      why,
      evidence,
      advice: 'Run `git fetch --unshallow` in the target.',
      recheck: 'files',
      hampers: 'git-history',
    },
  ];
}

import { shownPath } from '../../text/paths.ts';
import { counted } from '../../text/wording.ts';
import type { Gap, GapFacts } from './gap.ts';

export function unreadGaps({ findings, phases, missingFolders }: GapFacts): Gap[] {
  const gaps: Gap[] = [];
  const why = 'What was not read is unknown, not absent. The counts and the dispatch mapping may fall short.';
  if (phases.filesystem === 'partial') {
    const evidence = ['Phase 1 was skipped before it had read every folder.'];
    gaps.push({
      id: 'scan-unfinished',
      kind: 'unknown',
      title: 'The scan did not finish',
      why,
      evidence,
      advice: 'Run discover again, and let it finish.',
      recheck: 'files',
    });
  }
  const evidence = [
    ...findings.unknown.map(({ path, reason }) => `${shownPath(path)}: ${reason}`),
    ...missingFolders.map((path) => `${path}: added, but no longer there`),
  ];
  if (evidence.length > 0) {
    const paths = new Set([...findings.unknown.map(({ path }) => path), ...missingFolders]);
    const title = `${counted(paths.size, 'path')} could not be fully read`;
    gaps.push({
      id: 'unread-paths',
      kind: 'unknown',
      title,
      why,
      evidence,
      advice: 'Mend the cause and run discover again.',
      recheck: 'files',
    });
  }
  return gaps;
}

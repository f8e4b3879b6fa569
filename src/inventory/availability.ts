import { SOURCE_TYPES, type SourceType } from '../decisions/decisions.ts';
import { present, sum, unique } from '../text/lists.ts';
import { looksLikeUrl } from '../text/urls.ts';
import { counted, shortList } from '../text/wording.ts';
import { CATEGORIES_OF } from './dispatch/materials.ts';
import type { DispatchRow, PlannedRow } from './dispatch/rows.ts';
import type { VisibleSurvey } from './visible/visible.ts';

export type Availability = Record<SourceType, { status: 'available' | 'unavailable' | 'excluded'; why: string }>;

const NOUNS: Partial<Record<SourceType, string>> = {
  source: 'shipped file',
  tests: 'test file',
  contracts: 'contract',
  binary: 'compiled file',
};

function whyAvailable(type: SourceType, rows: DispatchRow[], { survey }: VisibleSurvey): string {
  const urls = unique(rows.flatMap(({ inputs }) => inputs).filter(looksLikeUrl));
  const files = sum(rows, (row) => (row.createdFrom ? 0 : row.files));
  if (type === 'git-history' && survey.history.status === 'found')
    return counted(survey.history.versionControl.commits, 'commit');
  if (type === 'runtime' && urls.length === 0) return 'declares a way to run';
  if (type === 'runtime' || type === 'visual') return `at ${shortList(urls, 2)}`;
  const noun = NOUNS[type] ?? 'file';
  return (
    present([files > 0 && counted(files, noun), urls.length > 0 && counted(urls.length, 'link')]).join(' and ') ||
    'added by you'
  );
}

function whyUnavailable(type: SourceType, { survey, publicRecords, offLimits, findings }: VisibleSurvey): string {
  const { phases, history } = survey;
  if (type === 'community' || type === 'sdk') {
    const statuses = publicRecords
      .filter(({ category }) => CATEGORIES_OF[type].includes(category))
      .map(({ status }) => status);
    if (statuses.includes('unknown')) return 'not known: a look-up failed';
    if (statuses.includes('unconfirmed')) return 'not known: the results may be about something else';
    return statuses.includes('absent') ? 'none found' : 'not checked';
  }
  if (type === 'git-history') {
    if (history.status === 'unknown') return `not known: ${history.reason}`;
    return history.status === 'absent' ? 'not a git repository' : 'no commits yet';
  }
  if (type === 'visual') return phases.services === 'skipped' ? 'not checked' : 'no web UI is answering';
  if (phases.filesystem !== 'done') return 'not known: the scan did not finish';
  if (type === 'runtime')
    return phases.services === 'skipped' ? 'declares no way to run' : 'not running, and declares no way to run';
  if (type === 'binary' && findings.binaries.length > 0) return 'only build tooling or fixtures';
  if (type === 'contracts' && findings.contracts.length > 0) return 'only samples or fixtures';
  const isAllRead = !findings.unknown.some(({ path }) => path === '' || path.endsWith('/'));
  if (!isAllRead) return 'none in what could be read';
  return offLimits.paths.some((path) => path.endsWith('/')) ? 'none outside what is off-limits' : 'none found';
}

/** `unrestricted` holds the types that there would be without the user's exclusions. */
export function availabilityOf(
  visible: VisibleSurvey,
  planned: PlannedRow[],
  unrestricted: ReadonlySet<SourceType>,
): Availability {
  const judge = (type: SourceType): Availability[SourceType] => {
    if (visible.excludedTypes.has(type)) return { status: 'excluded', why: 'you marked this source type off-limits' };
    const rows = planned.filter(({ row, hasMaterial }) => hasMaterial && row.sourceType === type).map(({ row }) => row);
    if (rows.length > 0) return { status: 'available', why: whyAvailable(type, rows, visible) };
    if (unrestricted.has(type)) return { status: 'excluded', why: 'all of it is off-limits' };
    return { status: 'unavailable', why: whyUnavailable(type, visible) };
  };
  return Object.fromEntries(SOURCE_TYPES.map((type) => [type, judge(type)])) as Availability;
}

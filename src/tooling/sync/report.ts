import { groupBy } from '../../text/lists.ts';
import { capitalised, counted, grouped } from '../../text/wording.ts';
import { type Discrepancy, LISTED_KINDS } from './discrepancy.ts';
import type { SyncStatus } from './status.ts';
import type { Toolset } from './toolset.ts';

const NAME_HEADINGS = {
  missing: 'Missing from documentation',
  stale: 'Documented, but not in the project',
  renamed: 'Probably renamed',
} as const;

function inventoryLines(tools: Toolset): string[] {
  return LISTED_KINDS.map((kind) => {
    const groups = [...groupBy(tools.of(kind), ({ group }) => group)].sort((a, b) => b[1].length - a[1].length);
    const shares = groups.map(([group, members]) => `${group} ${grouped(members.length)}`).join(', ');
    return `  ${capitalised(kind)}s: ${grouped(tools.of(kind).length)}${groups.length > 1 ? ` (${shares})` : ''}`;
  });
}

function discrepancyLines(discrepancies: readonly Discrepancy[]): string[] {
  const counts = discrepancies.flatMap((it) => {
    if (it.type !== 'count') return [];
    const difference = it.discovered - it.documented;
    const figures = `documented ${it.documented}, discovered ${it.discovered} (${difference > 0 ? '+' : ''}${difference})`;
    return `    Count${it.group ? ` of ${it.group}` : ''}: ${figures}`;
  });
  const names = Object.entries(NAME_HEADINGS).flatMap(([type, heading]) => {
    const lines = discrepancies.flatMap((it) =>
      it.type === 'count' || it.type !== type ? [] : `      ${it.type === 'renamed' ? `${it.from} → ` : ''}${it.name}`,
    );
    return lines.length > 0 ? [`    ${heading}:`, ...lines] : [];
  });
  return [...counts, ...names];
}

/** The lines are not yet made safe to show. */
export function syncReport(status: SyncStatus, date: Date): string[] {
  const { path, tools, discrepancies, diff, cautions, file, inSync } = status;
  const verdict = inSync
    ? `IN SYNC (${tools.size > 0 ? `${path} lists every tool` : 'this project has no tools to list'})`
    : `OUT OF SYNC (${counted(discrepancies.length, 'discrepancy', 'discrepancies')} in ${path})`;
  const head = [
    'Tool Discovery Report',
    `  Scan Date: ${date.toISOString().slice(0, 10)}`,
    `  Status: ${verdict}`,
    '',
    'Discovered Inventory',
    ...inventoryLines(tools),
    ...(tools.leftOut.length > 0 ? [`  Left out, because git ignores them: ${tools.leftOut.join(', ')}`] : []),
  ];
  if (inSync) return head;
  return [
    ...head,
    '',
    'Discrepancies Found',
    ...[...groupBy(discrepancies, ({ kind }) => kind)].flatMap(([kind, found]) => [
      `  ${capitalised(kind)}s`,
      ...discrepancyLines(found),
    ]),
    '',
    `Suggested Updates to ${path}${file.bytes ? '' : ' (a new file)'}`,
    ...diff.map((line) => line.replaceAll('\t', '    ')),
    ...cautions.flatMap((caution) => ['', `Warning: ${caution}`]),
  ];
}

/** A few differences are ordinary between two syncs. */
export function needsNudge({ discrepancies }: SyncStatus): boolean {
  return discrepancies.length > 3;
}

export function syncVerdict(status: SyncStatus): string {
  const { path, file, inSync, discrepancies } = status;
  if (!file.bytes)
    return `There is no ${path}.${inSync ? '' : ' Run discover sync to write one that lists the tools.'}`;
  if (inSync) return `${path} is in step.`;
  const nudge = needsNudge(status) ? ' Run discover sync to mend it.' : '';
  return `${path} is out of step: ${counted(discrepancies.length, 'discrepancy', 'discrepancies')}.${nudge}`;
}

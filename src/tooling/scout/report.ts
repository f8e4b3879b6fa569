import { groupBy, present } from '../../text/lists.ts';
import { clipped, counted } from '../../text/wording.ts';
import { AUDIT_LOG, type AuditedTask, type Verification } from './audit-log.ts';
import type { ScoutFinding } from './finding.ts';
import type { ListedTool } from './verdicts.ts';

function headline({ verdict, id, candidates }: ScoutFinding): string {
  const pair = candidates.slice(0, 2).map((candidate) => candidate.id);
  return present([verdict ?? 'Not checked', verdict === 'AMBIGUOUS' ? pair.join(' or ') : id]).join(': ');
}

/** Commands stand alone on their lines, so that they can be pasted. */
export function findingReport(finding: ScoutFinding): string[] {
  const { why, advice, scope, install } = finding;
  const lines = [headline(finding), why];
  if (install[0]) {
    const where = install[0].startsWith('/') ? 'Type in Claude Code:' : `Run in a shell (${scope} scope):`;
    lines.push('', where, ...install.map((command) => `  ${command}`));
  }
  return advice ? [...lines, '', advice] : lines;
}

const LONGEST_DESCRIPTION = 100;

/** Grouped by where they are. */
export function listingReport(all: ListedTool[]): string[] {
  return [...groupBy(all, ({ where }) => where)].flatMap(([where, group]) => [
    `What ${where} (${group.length}):`,
    ...group.map(({ id, kind, description }) =>
      `  ${id} (${kind})  ${clipped(description, LONGEST_DESCRIPTION)}`.trimEnd(),
    ),
  ]);
}

export function auditReport(audited: AuditedTask[], gaps: number): string[] {
  const rows = audited.flatMap(({ task, finding }) => [
    task,
    `  ${headline(finding)}`,
    ...finding.install.map((command) => `    ${command}`),
  ]);
  const unchecked = audited.find(({ finding }) => finding.verdict === null)?.finding;
  const outcome = gaps > 0 ? `${counted(gaps, 'gap')} added to ${AUDIT_LOG}` : 'nothing was logged';
  return [
    ...rows,
    '',
    ...present([`${counted(audited.length, 'task')}, ${outcome}.`, unchecked?.why, unchecked?.advice]),
  ];
}

export function verificationReport({ lines, problems }: Verification): string[] {
  if (lines === undefined) return [`There is no ${AUDIT_LOG} here yet. discover scout --audit FILE writes it.`];
  if (problems.length === 0) return [`${AUDIT_LOG} is sound: ${counted(lines, 'line')}, and every id is known.`];
  return [
    ...problems.map(({ line, problem }) => `${AUDIT_LOG}, line ${line}: ${problem}`),
    '',
    `${counted(problems.length, 'problem')}. Mend or remove those lines, or give the --catalog that the audit used.`,
  ];
}

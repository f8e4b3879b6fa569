import { join } from 'node:path';
import { Guard } from '../../file-index/guard.ts';
import { causeOf, UserError } from '../../system/errors.ts';
import { attempt, type Files } from '../../system/files.ts';
import { withLock } from '../../system/safe-writes.ts';
import type { System } from '../../system/system.ts';
import { checkJsonLimits } from '../../text/data-limits.ts';
import { decodeText } from '../../text/decode.ts';
import { present } from '../../text/lists.ts';
import { isRecord } from '../../text/loose-data.ts';
import { redact } from '../../text/secrets/redact.ts';
import { appendLines, cannotAdd, LARGEST_LOG } from './append.ts';
import { type ScoutFinding, VERDICTS } from './finding.ts';

export const AUDIT_LOG = 'skill-gaps.jsonl';
const MOST_PROBLEMS = 1000;

export interface AuditedTask {
  task: string;
  finding: ScoutFinding;
}

export interface Verification {
  /** Undefined when there is no log. */
  lines?: number;
  problems: { line: number; problem: string }[];
}

function isGap({ verdict }: ScoutFinding): boolean {
  return verdict !== null && verdict !== 'NO GAP' && verdict !== 'AGENT-COVERS';
}

/** Returns how many of the tasks were gaps. */
export async function logGaps({ files, now }: System, project: string, audited: AuditedTask[]): Promise<number> {
  const date = now().toISOString().slice(0, 10);
  const lines = audited
    .filter(({ finding }) => isGap(finding))
    .map(({ task, finding: { verdict, id, scope = 'user', why } }) =>
      JSON.stringify({ task: redact(task), verdict, recommended_id: id, scope, reason: why, date }).replace(
        // Some readers end a line at these.
        /[\u0085\u2028\u2029]/g,
        (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
      ),
    );
  if (lines.length === 0) return 0;
  const path = join(project, AUDIT_LOG);
  try {
    await withLock(files, join(project, `.${AUDIT_LOG}.lock`), () => appendLines(files, path, lines));
  } catch (error) {
    throw error instanceof UserError ? error : cannotAdd(path, error);
  }
  return lines.length;
}

function problemsOf(line: string, idProblem: (id: string) => string | undefined): string[] {
  const record: unknown = attempt(() => {
    checkJsonLimits(line);
    return JSON.parse(line);
  });
  if (!isRecord(record)) return [record === undefined ? 'it is not valid JSON' : 'it is not a JSON object'];
  const { task, verdict, recommended_id: id, scope, date } = record;
  const hasId = id !== undefined && id !== null;
  return present([
    (typeof task !== 'string' || task.trim() === '') && 'it has no "task"',
    !VERDICTS.some((known) => known === verdict) && `"verdict" must be one of ${VERDICTS.join(', ')}`,
    hasId && (typeof id === 'string' ? idProblem(id) : '"recommended_id" must be text'),
    hasId && verdict === 'NONEXISTENT' && 'a NONEXISTENT line takes no "recommended_id"',
    !hasId && verdict === 'MISSING' && 'a MISSING line needs a "recommended_id"',
    (scope ?? 'user') !== 'user' && scope !== 'project' && '"scope" must be user or project',
    date !== undefined && !(typeof date === 'string' && /^\d{4}-\d\d-\d\d/.test(date)) && '"date" must be YYYY-MM-DD',
  ]);
}

function readLog(guard: Guard, path: string): Buffer | undefined {
  try {
    return guard.whole(path, LARGEST_LOG);
  } catch (error) {
    throw new UserError(`Cannot read ${path}: ${causeOf(error)}. Mend that, and try again.`);
  }
}

export function verifyLog(files: Files, project: string, idProblem: (id: string) => string | undefined): Verification {
  const bytes = readLog(new Guard(files, project), join(project, AUDIT_LOG));
  if (!bytes) return { problems: [] };
  const problems: Verification['problems'] = [];
  let lines = 0;
  let line = 0;
  for (const [text] of decodeText(bytes).matchAll(/[^\n]*\n?/g)) {
    line++;
    if (text.trim() === '') continue;
    lines++;
    if (problems.length < MOST_PROBLEMS)
      problems.push(...problemsOf(text, idProblem).map((problem) => ({ line, problem })));
  }
  return { lines, problems };
}

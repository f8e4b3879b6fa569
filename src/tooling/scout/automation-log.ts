import { join } from 'node:path';
import type { System } from '../../system/system.ts';
import { escaped } from '../../text/markdown.ts';
import { changeState, stateFolder } from '../state.ts';
import { appendLines } from './append.ts';

export const PROCEDURE_VERDICTS = [
  'covered-installed',
  'covered-catalog',
  'covered-agent',
  'proposed-accepted',
  'proposed-declined',
] as const;
type ProcedureVerdict = (typeof PROCEDURE_VERDICTS)[number];

const HEADING = '# Automation gaps\n\n';

export function automationLogPath(project: string): string {
  return join(stateFolder(project), 'automation-gaps.md');
}

/** A procedure is an account of the steps that were observed, and never the user's request. */
export async function logProcedures(
  { files, now }: System,
  project: string,
  lines: { procedure: string; verdict: ProcedureVerdict }[],
): Promise<void> {
  if (lines.length === 0) return;
  const date = now().toISOString().slice(0, 10);
  const items = lines.map(
    ({ procedure, verdict }) => `- ${date} ${verdict}: ${escaped(procedure.trim().replace(/\s+/g, ' '))}`,
  );
  await changeState(files, project, () => appendLines(files, automationLogPath(project), items, HEADING));
}

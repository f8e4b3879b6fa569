import { join } from 'node:path';
import type { Files } from '../system/files.ts';
import { moveAcross } from '../system/move-across.ts';
import { replaceFiles } from '../system/safe-writes.ts';
import type { Workspace } from './workspace.ts';

export const FINDINGS = 'findings';
/** Tells our folder, which a survey passes over, from one of the user's own that has the same name. */
export const FINDINGS_MARK = `${FINDINGS}/.discover`;
export const FINDINGS_INDEX = `${FINDINGS}/README.md`;

export function makeFindingsFolder(files: Files, workspace: Workspace): string {
  const path = workspace.pathOf(FINDINGS_MARK);
  files.makeFolder(workspace.pathOf(FINDINGS));
  if (!files.stat(path)) replaceFiles(files, [{ path, content: 'Agents write their findings here.\n' }]);
  return workspace.pathOf(FINDINGS);
}

/** Lets an agent reach the findings by a path that does not name the original. Returns that path. */
export function linkFindings(files: Files, findings: string, copy: string, ours: string): string {
  const link = join(copy, ours, FINDINGS);
  if (files.linkTarget(link) !== findings) {
    // A folder there holds what an agent wrote, so it is moved aside.
    if (files.linkTarget(link)) files.remove(link);
    else if (files.stat(link)) moveAcross(files, link, join(findings, `found-in-the-copy-${Date.now()}`));
    files.linkFolder(findings, link);
  }
  return `${ours}/${FINDINGS}`;
}

// greenfield makes a repository of the workspace, and writes beside our files.
import { isInside } from '../file-index/guard.ts';
import { attempt, type Files } from '../system/files.ts';

export const PIPELINE_RECORD = 'workspace.json';
export const PIPELINE_FILES = [
  '.git',
  '.gitignore',
  '.gitkeep',
  PIPELINE_RECORD,
  'raw',
  'public',
  'output',
  'provenance',
];
const OURS =
  /^(inventory\.|decisions\.json|claude-settings\.json|\.(?!git))|^((discover-)?backups|findings|packets|derived)$/;

/**
 * What a pipeline may do with a workspace. It is `taken` when it is or holds the target, or holds files of the user's
 * own, for whom names such as `public` and `.git` mean something else.
 */
export function pipelineState(files: Files, workspace: string, target: string): 'free' | 'started' | 'taken' {
  if (isInside(target, workspace)) return 'taken';
  const names = (attempt(() => files.list(workspace)) ?? []).map(({ name }) => name).filter((name) => !OURS.test(name));
  if ([PIPELINE_RECORD, 'raw', 'provenance'].every((name) => names.includes(name))) return 'started';
  if (!names.every((name) => PIPELINE_FILES.includes(name))) return 'taken';
  if (names.includes('.git') || names.includes(PIPELINE_RECORD)) return 'started';
  return names.length === 0 ? 'free' : 'taken';
}

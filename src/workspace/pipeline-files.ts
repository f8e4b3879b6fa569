// greenfield makes a repository of the workspace, and writes beside our files.
import { dirname, join } from 'node:path';
import { isInside } from '../file-index/guard.ts';
import { attempt, type Files } from '../system/files.ts';
import { GITIGNORE, hasOurGitignore } from './local-state.ts';

export const PIPELINE_RECORD = 'workspace.json';
export const PIPELINE_FILES = [
  '.mcp.json',
  '.claude',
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
 * Whether a pipeline may have the workspace. Not when it is or holds the target, or holds files of the user's
 * own, for whom names such as `public` and `.git` mean something else.
 */
export function suitsPipeline(files: Files, workspace: string, target: string): boolean {
  if (isInside(target, workspace)) return false;
  const isOurs = (name: string): boolean =>
    OURS.test(name) || (name === GITIGNORE && hasOurGitignore(files, workspace));
  const names = (attempt(() => files.list(workspace)) ?? []).map(({ name }) => name).filter((name) => !isOurs(name));
  if ([PIPELINE_RECORD, 'raw', 'provenance'].every((name) => names.includes(name))) return true;
  if (!names.every((name) => PIPELINE_FILES.includes(name))) return false;
  return names.length === 0 || names.includes('.git') || names.includes(PIPELINE_RECORD);
}

/** Claude Code's sandbox mounts a device where a file of its settings is missing, and `git add -A` fails on those. */
export function makePipelineFolder(files: Files, folder: string): void {
  for (const [name, content] of Object.entries({
    '.mcp.json': '{ "mcpServers": {} }\n',
    '.claude/.gitignore': '*\n',
  })) {
    const path = join(folder, name);
    files.makeFolder(dirname(path));
    if (!files.stat(path)) files.create(path, content);
  }
}

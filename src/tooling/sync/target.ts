import { join, relative, resolve } from 'node:path';
import { type Guard, isInside } from '../../file-index/guard.ts';
import { causeOf, UserError } from '../../system/errors.ts';

/** Where a project's instructions may be, the usual place first. */
export const CLAUDE_MD_PATHS = ['CLAUDE.md', '.claude/CLAUDE.md'] as const;
export const AGENTS_MD_PATHS = ['AGENTS.md', '.claude/AGENTS.md'] as const;
export const LIST_PATHS = [...CLAUDE_MD_PATHS, ...AGENTS_MD_PATHS] as const;
export type ClaudeMdPath = (typeof LIST_PATHS)[number];

const MOST_BYTES = 2 * 2 ** 20;

export interface ClaudeMd {
  path: ClaudeMdPath;
  /** Absolute, with links resolved: the file to write. */
  realPath: string;
  /** From the project to `realPath`, when a link lies on the way. */
  detour?: string;
  leavesProject: boolean;
  /** Undefined when it does not exist. */
  bytes?: Buffer;
}

export function refuseIfOffLimits(guard: Guard): void {
  const [usual, other] = CLAUDE_MD_PATHS.map((path) => join(guard.project, path)) as [string, string];
  if (guard.hides(!guard.files.stat(usual) && guard.files.stat(other) ? other : usual))
    throw new UserError('CLAUDE.md is off-limits, so sync neither reads nor changes it. Lift that exclusion first.');
}

export function readClaudeMd(guard: Guard, path: ClaudeMdPath): ClaudeMd {
  const { files, project } = guard;
  const file = join(project, path);
  try {
    const bytes = guard.whole(file, MOST_BYTES);
    const link = files.linkTarget(file);
    if (!bytes && link) throw new Error(`it is a link to ${link}, which does not exist`);
    const root = files.realPath(project) ?? project;
    const realPath = files.realPath(file) ?? resolve(root, path);
    const way = relative(root, realPath);
    const detour = way.toLowerCase() === join(path).toLowerCase() ? undefined : way;
    return { path, realPath, bytes, detour, leavesProject: !isInside(realPath, root) };
  } catch (error) {
    throw new UserError(`Cannot read ${file}: ${causeOf(error)}. Mend that, then run discover sync again.`);
  }
}

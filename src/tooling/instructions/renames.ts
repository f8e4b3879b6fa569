import { join, relative, sep } from 'node:path';
import { isClosedToGit } from '../../file-index/git-inputs.ts';
import type { PathTest } from '../../file-index/without-off-limits.ts';
import { runGit } from '../../system/git.ts';
import type { System } from '../../system/system.ts';
import type { ProjectFiles } from './project-files.ts';

const MOST_PATHS = 200;
const MOST_COMMITS = 30;
const MOST_HOPS = 3;

/** Those of the paths that git once had, each with where it lies today if git can tell. All are absolute. */
export async function formerPaths(
  system: System,
  files: ProjectFiles,
  paths: string[],
  isOffLimits: PathTest | undefined,
  hops = 1,
): Promise<Map<string, string | undefined>> {
  const former = new Map<string, string | undefined>();
  const { top, finder } = files;
  if (paths.length === 0 || !system.files.stat(join(top, '.git')) || isClosedToGit(system, top, 'history', isOffLimits))
    return former;
  const git = async (...args: string[]): Promise<string> =>
    (await runGit(system, top, ['--literal-pathspecs', ...args])).stdout;
  const asked = paths.slice(0, MOST_PATHS).map((path) => relative(top, path).replaceAll(sep, '/'));
  const log = ['log', `-${MOST_COMMITS}`, '--format=%H', '--no-renames', '--diff-filter=D', '--', ...asked];
  const commits = (await git(...log)).split('\n').filter(Boolean);
  // To find a file that was also edited, git compares contents, and some may be off-limits.
  const options = ['-z', '--name-status', '--diff-filter=DR', isOffLimits ? '-M100%' : '-M'];
  const staged = isClosedToGit(system, top, 'index', isOffLimits)
    ? ''
    : await git('diff-index', '--cached', ...options, 'HEAD');
  const committed = commits.length > 0 ? await git('show', '--format=', ...options, ...commits) : '';
  for (const [, deleted, from = deleted ?? '', to] of `${staged}${committed}`.matchAll(
    /D\0([^\0]+)\0|R\d+\0([^\0]+)\0([^\0]+)\0/g,
  ))
    for (const path of asked.filter((it) => `${from}/`.startsWith(`${it}/`))) {
      const inner = from.slice(path.length);
      const moved = to?.endsWith(inner) ? join(top, to.slice(0, to.length - inner.length)) : undefined;
      if (!former.has(join(top, path))) former.set(join(top, path), moved);
    }
  const movedOn = [...former.values()].flatMap((path) => (path && files.lacks(path) ? path : []));
  const later = hops < MOST_HOPS ? await formerPaths(system, files, movedOn, isOffLimits, hops + 1) : undefined;
  for (const [path, moved] of former) former.set(path, moved && (finder.has(moved) ? moved : later?.get(moved)));
  return former;
}

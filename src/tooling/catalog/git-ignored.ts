import { basename, dirname, join, relative, sep } from 'node:path';
import { isClosedToGit } from '../../file-index/git-inputs.ts';
import { type GitRules, ignorePatterns, isCatchAll } from '../../file-index/git-rules.ts';
import { findWorkTree, inheritedRules } from '../../file-index/repository.ts';
import { type PathTest, withoutOffLimits } from '../../file-index/without-off-limits.ts';
import { runGit } from '../../system/git.ts';
import type { System } from '../../system/system.ts';
import { cached } from '../../text/cached.ts';
import { unique } from '../../text/lists.ts';
import type { Catalog } from './artifact.ts';
import type { ArtifactFinder } from './finder.ts';

/** Nothing is read until it is asked, and git runs only when an ignore rule matches. */
export function ignoredByGit(
  system: System,
  finder: ArtifactFinder,
  project: string,
  isOffLimits?: PathTest,
): Catalog['ignoredAmong'] {
  let lacksRules = false;
  const files = withoutOffLimits(system.files, isOffLimits, () => {
    lacksRules = true;
  });
  const known = new Map<string, GitRules>();
  const readRules = (folder: string): GitRules => {
    // A home folder under git often ignores everything, which says nothing of a project in it.
    const above =
      folder === project
        ? inheritedRules(files, project, (pattern) => !isCatchAll(pattern))
        : rulesIn(dirname(folder)).into(basename(folder));
    const file = join(folder, '.gitignore');
    if (files.stat(file) && finder.hides(file)) lacksRules = true;
    return finder.has(file) ? above.withIgnored(ignorePatterns(finder.text(file).content)) : above;
  };
  const rulesIn = (folder: string): GitRules => cached(known, folder, () => readRules(folder));
  /** The entry that git would keep for the path, if a rule matches it. */
  const matchedEntry = (path: string): string | undefined => {
    const file = join(project, path);
    let [reached, isMatched] = [project, false];
    for (const name of path.split('/')) {
      const next = join(reached, name);
      // To git, a link or another repository is one entry.
      const isLink = files.linkTarget(next) !== undefined;
      isMatched ||= rulesIn(reached).ignored.match(name, !isLink && next !== file) === true;
      reached = next;
      if (isLink || files.stat(join(next, '.git'))) break;
    }
    return isMatched ? reached : undefined;
  };
  return async (paths) => {
    const workTree = findWorkTree(files, project);
    if (!workTree) return { ignored: new Set(), isCertain: true };
    const inTree = (path: string): string => relative(workTree, path).replaceAll(sep, '/');
    const matched = paths.flatMap((path) => {
      const entry = matchedEntry(path);
      return entry ? { path, entry: inTree(entry) } : [];
    });
    if (matched.length === 0 || isClosedToGit(system, workTree, 'index', isOffLimits))
      return { ignored: new Set(matched.map(({ path }) => path)), isCertain: matched.length === 0, lacksRules };
    // A command line is short on Windows, so they are asked for by their top folders.
    const tops = unique(matched.map(({ path }) => inTree(join(project, path.replace(/\/.*/s, '')))));
    const { outcome, stdout } = await runGit(system, workTree, [
      '--literal-pathspecs',
      'ls-files',
      '-z',
      '--',
      ...tops,
    ]);
    const tracked = new Set(stdout.split('\0'));
    const ignored = new Set(matched.filter(({ entry }) => !tracked.has(entry)).map(({ path }) => path));
    return { ignored, isCertain: outcome === 'ok', lacksRules };
  };
}

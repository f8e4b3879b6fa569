import { basename, dirname, join, relative, sep } from 'node:path';
import { type GitRules, ignorePatterns, isCatchAll } from '../../file-index/git-rules.ts';
import { findWorkTree, inheritedRules, readRuleFile } from '../../file-index/repository.ts';
import type { Files } from '../../system/files.ts';
import type { Finder } from './finder.ts';
import { trackedPaths } from './git-index.ts';

/** Tells whether git ignores a path in the project and does not track it. Nothing is read until it is asked. */
export function ignoredByGit(files: Files, finder: Finder, project: string): (path: string) => boolean {
  const known = new Map<string, GitRules>();
  let tracked: Set<string> | undefined;
  const rulesIn = (folder: string): GitRules => {
    let rules = known.get(folder);
    if (rules) return rules;
    // A home folder under git often ignores everything, which says nothing of a project in it.
    rules =
      folder === project
        ? inheritedRules(files, project, (pattern) => !isCatchAll(pattern))
        : rulesIn(dirname(folder)).into(basename(folder));
    const file = join(folder, '.gitignore');
    if (files.stat(file) && !finder.hides(file)) rules = rules.withIgnored(ignorePatterns(readRuleFile(files, file)));
    known.set(folder, rules);
    return rules;
  };
  return (path) => {
    const workTree = findWorkTree(files, project);
    if (!workTree || finder.hides(join(workTree, '.git', 'index'))) return false;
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
    if (!isMatched) return false;
    tracked ??= trackedPaths(files, workTree);
    return !tracked.has(relative(workTree, reached).replaceAll(sep, '/'));
  };
}

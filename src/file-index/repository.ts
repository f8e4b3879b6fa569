import { basename, dirname, join, resolve } from 'node:path';
import { attempt, type Files } from '../system/files.ts';
import { decodeText } from '../text/decode.ts';
import { GitRules, ignorePatterns } from './git-rules.ts';
import type { Pattern } from './patterns.ts';

const LARGEST_RULE_FILE = 2 ** 20;

export function readRuleFile(files: Files, path: string): string {
  const bytes = attempt(() => files.readWhole(path, LARGEST_RULE_FILE));
  return bytes ? decodeText(bytes) : '';
}

/** The top folder of the git work tree that holds `folder`. */
export function findWorkTree(files: Files, folder: string): string | undefined {
  for (let current = folder; ; current = dirname(current)) {
    const dotGit = files.stat(join(current, '.git'));
    if (dotGit?.isFile() || (dotGit && files.stat(join(current, '.git', 'HEAD')))) return current;
    if (dirname(current) === current) return undefined;
  }
}

/** In a linked worktree or a submodule, `.git` is a file that names the real folder. */
export function linkedGitFolder(files: Files, workTree: string): string | undefined {
  const link = /^gitdir: *(.+)$/m.exec(readRuleFile(files, join(workTree, '.git')))?.[1];
  return link && resolve(workTree, link);
}

/** The folder that all work trees of a repository have in common. */
export function sharedGitFolder(files: Files, workTree: string): string {
  const own = linkedGitFolder(files, workTree) ?? join(workTree, '.git');
  return resolve(own, readRuleFile(files, join(own, 'commondir')).trim());
}

/** The rules that reach `folder` from outside it: `info/exclude`, and the rule files of the folders above it. */
export function inheritedRules(files: Files, folder: string, keep: (pattern: Pattern<boolean>) => boolean): GitRules {
  const workTree = findWorkTree(files, folder);
  if (!workTree) return new GitRules();
  const patternsIn = (path: string): Pattern<boolean>[] => ignorePatterns(readRuleFile(files, path)).filter(keep);
  const rulesFor = (current: string): GitRules => {
    if (current === workTree)
      return new GitRules().withIgnored(patternsIn(join(sharedGitFolder(files, workTree), 'info', 'exclude')));
    const parent = dirname(current);
    return rulesFor(parent)
      .withIgnored(patternsIn(join(parent, '.gitignore')))
      .withAttributes(readRuleFile(files, join(parent, '.gitattributes')))
      .into(basename(current));
  };
  return rulesFor(folder);
}

import { basename, dirname, join, resolve } from 'node:path';
import { attempt, type Files } from '../system/files.ts';
import { decodeText } from '../text/decode.ts';
import { GitRules, ignorePatterns } from './git-rules.ts';
import type { Pattern } from './patterns.ts';

/** It lies beside a fetched folder, which belongs to no repository above it. */
export const FETCH_STAMP = '.discover-origin.json';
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
    if (dirname(current) === current || files.stat(join(dirname(current), FETCH_STAMP))) return undefined;
  }
}

/** In a linked worktree or a submodule, `.git` is a file that names the real folder. */
export function linkedGitFolder(files: Files, workTree: string): string | undefined {
  const link = /^gitdir: *(.+)$/m.exec(readRuleFile(files, join(workTree, '.git')))?.[1];
  return link && resolve(workTree, link);
}

/** Takes a bare repository too. */
export function ownGitFolder(files: Files, workTree: string): string {
  return linkedGitFolder(files, workTree) ?? (isBare(files, workTree) ? resolve(workTree) : join(workTree, '.git'));
}

/** The folder that all work trees of a repository have in common. */
export function sharedGitFolder(files: Files, workTree: string): string {
  const own = ownGitFolder(files, workTree);
  return resolve(own, readRuleFile(files, join(own, 'commondir')).trim());
}

/** Whether the repository's own settings, where git puts those that describe a checkout, switch this one on. */
export function isSwitchedOn(files: Files, workTree: string, setting: 'ignoreCase' | 'sparseCheckout'): boolean {
  const own = ownGitFolder(files, workTree);
  const text = [join(sharedGitFolder(files, workTree), 'config'), join(own, 'config.worktree')]
    .map((path) => readRuleFile(files, path))
    .join('\n');
  const line = text.match(new RegExp(`^[ \\t]*${setting}\\b.*`, 'gim'))?.at(-1);
  return line !== undefined && !/=\s*"?(false|no|off|0)\b/i.test(line);
}

/** A repository with no work tree, or the `.git` folder of one. */
export function isBare(files: Files, folder: string): boolean {
  return ['HEAD', 'objects', 'refs'].every((name) => files.stat(join(folder, name)));
}

/** The rules that reach `folder` from outside it: those in `.git/info`, and the rule files of the folders above it. */
export function inheritedRules(files: Files, folder: string, keep: (pattern: Pattern<boolean>) => boolean): GitRules {
  const workTree = findWorkTree(files, folder);
  if (!workTree) return new GitRules();
  const patternsIn = (path: string): Pattern<boolean>[] => ignorePatterns(readRuleFile(files, path)).filter(keep);
  const rulesFor = (current: string): GitRules => {
    if (current === workTree)
      return GitRules.none(isSwitchedOn(files, workTree, 'ignoreCase'))
        .withIgnored(patternsIn(join(sharedGitFolder(files, workTree), 'info', 'exclude')))
        .withAttributes(readRuleFile(files, join(sharedGitFolder(files, workTree), 'info', 'attributes')));
    const parent = dirname(current);
    return rulesFor(parent)
      .withIgnored(patternsIn(join(parent, '.gitignore')))
      .withAttributes(readRuleFile(files, join(parent, '.gitattributes')))
      .into(basename(current));
  };
  return rulesFor(folder);
}

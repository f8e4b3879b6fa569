// An ordinary checkout's own files give what would otherwise cost a start of git each.

import { delimiter, join, resolve } from 'node:path';
import { userSettingsFiles } from '../../file-index/git-inputs.ts';
import { isBare, readRuleFile } from '../../file-index/repository.ts';
import { type PathTest, withoutOffLimits } from '../../file-index/without-off-limits.ts';
import { attempt, type Files } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import { unique } from '../../text/lists.ts';

const REMOTE_SECTION = /\[\s*remote\b/gi;
const AS_GIT_WRITES_IT = /^\[remote "([\w.-]+)"\]\n\turl = ([^\s"#;\\]+)$/gm;
/** Other files, rewritten addresses, continued lines, and the empty address that clears those before it. */
const NEEDS_GIT = /\[\s*include|insteadOf|worktreeConfig|\\\r?$|url\s*=[\s"]*([#;]|$)/im;

const PLAIN_REF = /^(?!0+ )([\da-f]{40}) (refs(?:\/[\w+@-]+(?:\.[\w+@-]+)*(?<!\.lock))+)$/;

function hasOwnGitFolder(files: Files, folder: string): boolean {
  return isBare(files, join(folder, '.git')) && !files.stat(join(folder, '.git', 'commondir'));
}

/** What `git rev-parse` would say: not shallow, the commit, and the refs. Undefined when only git can tell. */
export function plainRefs(files: Files, folder: string): string | undefined {
  const at = (name: string): string => join(folder, '.git', name);
  if (!hasOwnGitFolder(files, folder) || files.stat(at('shallow')) || files.linkTarget(at('HEAD'))) return undefined;
  const read = (name: string): string => readRuleFile(files, at(name)).trimEnd();
  const loose = (parent: string): string[] =>
    files.list(at(parent)).flatMap((entry) => {
      const name = `${parent}/${entry.name}`;
      if (entry.isDirectory()) return loose(name);
      return /^refs\/remotes\/[^/]+\/HEAD$/.test(name) ? [] : `${entry.isFile() ? read(name) : ''} ${name}`;
    });
  // Git packs a ref before it removes the loose one, so this order misses none.
  const unpacked = attempt(() => loose('refs'));
  const packed = files.stat(at('packed-refs')) ? read('packed-refs').split('\n') : [];
  if (!unpacked) return undefined;
  const refs = new Map<string, string>();
  for (const line of [...packed.filter((it) => !/^[#^]/.test(it)), ...unpacked]) {
    const [, id, name] = PLAIN_REF.exec(line) ?? [];
    if (!id || !name) return undefined;
    refs.set(name, id);
  }
  const head = read('HEAD');
  const commit = /^[\da-f]{40}$/.test(head) ? head : refs.get(head.replace(/^ref: /, ''));
  return commit && ['false', commit, ...refs.keys(), ''].join('\n');
}

/** What `git remote --verbose` would say of fetching, in an ordinary checkout. Undefined when only git can tell. */
export function plainRemotes(system: System, folder: string, isOffLimits?: PathTest): string | undefined {
  const { files, env } = system;
  if (env.GIT_CONFIG_COUNT || !hasOwnGitFolder(files, folder)) return undefined;
  // Git keeps the machine's settings under the prefix where it is installed.
  const programFolders = ['/bin', ...(env.PATH ?? '').split(delimiter)];
  const machineWide = programFolders.map((bin) => join(bin, '..', 'etc', 'gitconfig'));
  const paths = unique([join('.git', 'config'), ...userSettingsFiles(system), ...machineWide]);
  const [own, ...others] = paths.map((name) => {
    const path = resolve(folder, name);
    return files.stat(path)?.size ? readRuleFile(withoutOffLimits(files, isOffLimits), path) || undefined : '';
  });
  if (!own || others.includes(undefined)) return undefined;
  const all = [own, ...others].join('\n');
  const remotes = new Map([...own.matchAll(AS_GIT_WRITES_IT)].map(([, name = '', address]) => [name, address]));
  if (NEEDS_GIT.test(all) || remotes.size !== (all.match(REMOTE_SECTION)?.length ?? 0)) return undefined;
  const names = [...remotes.keys()].sort();
  return names.map((name) => `${name}\t${remotes.get(name)} (fetch)\n`).join('');
}

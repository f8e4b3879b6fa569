// Git opens files on our behalf, so it is not started when one of them is off-limits.

import { dirname, join, resolve } from 'node:path';
import { attempt } from '../system/files.ts';
import type { System } from '../system/system.ts';
import { present } from '../text/lists.ts';
import { captures } from '../text/loose-data.ts';
import { expandHome } from '../text/paths.ts';
import { ownGitFolder, readRuleFile, sharedGitFolder } from './repository.ts';
import { leadsOffLimits, type PathTest } from './without-off-limits.ts';

/** What each kind of command opens, beyond the settings. A folder stands for all that it holds. */
const INPUTS = {
  index: { inGitFolder: /^(HEAD|index|sharedindex\..*)$/, inWorkTree: [] },
  history: { inGitFolder: /^(HEAD|refs|packed-refs|reftable|objects|shallow)$/, inWorkTree: [] },
  changes: {
    inGitFolder: /^(HEAD|refs|packed-refs|reftable|objects|shallow|index|sharedindex\..*|info)$/,
    inWorkTree: ['.gitmodules', '.gitattributes'],
  },
};

const MOST_SETTINGS_FILES = 100;

/** The settings files that hold for all of the user's repositories. */
export function userSettingsFiles({ home, env }: System): string[] {
  return [
    join(home, '.gitconfig'),
    join(env.XDG_CONFIG_HOME || join(home, '.config'), 'git', 'config'),
    ...present([env.GIT_CONFIG_GLOBAL, env.GIT_CONFIG_SYSTEM]),
  ];
}

/** Whether git would open something that is off-limits, to list the index, read the history or compare commits. */
export function isClosedToGit(
  system: System,
  workTree: string,
  job: keyof typeof INPUTS,
  isOffLimits: PathTest | undefined,
): boolean {
  if (!isOffLimits) return false;
  const { files, home } = system;
  const hides = (path: string): boolean => leadsOffLimits(files, isOffLimits, path);
  const hidesAny = (path: string): boolean =>
    hides(path) ||
    (attempt(() => files.list(path)) ?? []).some((entry) =>
      (entry.isDirectory() ? hidesAny : entry.isFile() ? isOffLimits : hides)(join(path, entry.name)),
    );
  if (hides(join(workTree, '.git'))) return true;
  const own = ownGitFolder(files, workTree);
  if (hides(own) || hides(join(own, 'commondir'))) return true;
  const shared = sharedGitFolder(files, workTree);
  if (hides(shared)) return true;

  const settings = new Set([join(shared, 'config'), join(own, 'config.worktree'), ...userSettingsFiles(system)]);
  for (const path of settings) {
    if (hides(path) || settings.size > MOST_SETTINGS_FILES) return true;
    const text = readRuleFile(files, path);
    const named = (key: string, from: string): string[] =>
      captures(text, new RegExp(`^(?:\\[.*\\])?[ \\t]*${key}[ \\t]*=[ \\t]*"?([^"\\n#;]*[^"\\s#;])`, 'gim')).map(
        (value) => resolve(from, expandHome(home, value)),
      );
    for (const included of named('path', dirname(path))) settings.add(included);
    // As in `mailmap.file`.
    if (job !== 'index' && named('file', workTree).some(hides)) return true;
  }
  const { inGitFolder, inWorkTree } = INPUTS[job];
  const inputsIn = (folder: string): string[] =>
    (attempt(() => files.list(folder)) ?? []).flatMap(({ name }) => (inGitFolder.test(name) ? join(folder, name) : []));
  return [...new Set([own, shared])]
    .flatMap(inputsIn)
    .concat(inWorkTree.map((name) => join(workTree, name)))
    .some(hidesAny);
}

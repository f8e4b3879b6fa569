// What a copy's repository needs, so that `git status` shows there what it shows in the original.
import { resolve } from 'node:path';
import { isPackageSettings } from '../../masks/logins.ts';
import { pathFromGit, type Repository } from '../../survey/git/changes.ts';
import { attempt } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import { forwardSlashes, inventoryPath } from '../../target/target.ts';
import { present } from '../../text/lists.ts';
import type { Likeness } from './git-folder.ts';
import type { HistoryRequest } from './request.ts';
import { configFor, excludesFor, settingsIn } from './settings.ts';
import { textAt } from './store.ts';

export async function likenessOf(
  { files, platform }: System,
  repository: Repository,
  { target, copied, isOffLimits }: HistoryRequest,
): Promise<Omit<Likeness, 'gone'>> {
  const [settings, place, chosen, listed] = await Promise.all([
    settingsIn(repository),
    repository.text(['rev-parse', '--path-format=absolute', '--git-path', 'info/exclude']),
    repository.text(['config', '--path', '--default=', 'core.excludesFile']),
    repository.text(['ls-files', '-tsz']),
  ]);
  const passedOver: string[] = [];
  // Links, and what a sparse checkout passes over.
  for (const [, mark, bytes = ''] of listed.matchAll(/(?<=^|\0)(S(?= )|\w(?= 120000))[^\t]*\t([^\0]*)/g)) {
    const path = repository.inTarget(pathFromGit(bytes));
    if (path === undefined) continue;
    const link = copied.get(path)?.link;
    if (mark === 'S' || (link !== undefined && link !== attempt(() => files.readLink(target.location + path))))
      passedOver.push(bytes.slice(Buffer.byteLength(repository.prefix)));
  }
  const above = present(repository.prefix.split('/')).map((_, at) => resolve(target.location, '../'.repeat(at + 1)));
  const named = present([chosen, place].map((path) => pathFromGit(path).trimEnd()));
  const ruleFiles = [
    ...named.map((path) => resolve(above.at(-1) ?? target.location, path)),
    ...above.toReversed().map((folder) => resolve(folder, '.gitignore')),
  ];
  const rules = present(ruleFiles.map((path) => files.realPath(path)))
    .filter((path) => !isOffLimits(inventoryPath(target, forwardSlashes(path))))
    .flatMap((path) => textAt(files, path)?.split(/\r?\n/) ?? [])
    // The copy of a subfolder has another top, so only the rules that hold at any depth come along.
    .filter((rule) => above.length === 0 || !/\/./.test(rule));
  // A package manager's settings are in the copy but not in its history, so an agent would commit them as new.
  const unrecorded = [...copied.keys()].filter((path) => isPackageSettings(path) && isOffLimits(path));
  return { config: configFor(settings, platform), excludes: excludesFor(unrecorded, rules, isOffLimits), passedOver };
}

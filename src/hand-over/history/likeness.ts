// What a copy's repository needs, so that `git status` shows there what it shows in the original.
import { pathFromGit, type Repository } from '../../survey/git/changes.ts';
import { attempt } from '../../system/files.ts';
import type { System } from '../../system/system.ts';
import type { Likeness } from './git-folder.ts';
import type { HistoryRequest } from './request.ts';
import { configFor, excludesFor, settingsIn } from './settings.ts';
import { textAt } from './store.ts';

export async function likenessOf(
  { files, platform }: System,
  repository: Repository,
  { target, copied, isOffLimits }: HistoryRequest,
): Promise<Omit<Likeness, 'gone'>> {
  const [settings, place, listed] = await Promise.all([
    settingsIn(repository),
    repository.text(['rev-parse', '--path-format=absolute', '--git-path', 'info/exclude']),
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
  const rules = textAt(files, pathFromGit(place).trimEnd()) ?? '';
  return { config: configFor(settings, platform), excludes: excludesFor([], rules, isOffLimits), passedOver };
}

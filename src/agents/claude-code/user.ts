import { basename, dirname, isAbsolute, join } from 'node:path';
import { at, textAt } from '../../text/loose-data.ts';
import type { CatalogEntry } from '../../tooling/catalog/artifact.ts';
import type { Origin } from '../../tooling/catalog/entry.ts';
import { fileEntry, serversIn } from '../../tooling/catalog/json-files.ts';
import { declaresTools, readPlace } from '../../tooling/catalog/patterns.ts';
import { USER_PLACES } from './patterns.ts';
import type { UserPlaces } from './places.ts';

const CONFIG = '~/.claude/';

export function readUser(
  origin: Origin,
  { stateFile }: UserPlaces,
  projectState: unknown,
  isQuick: boolean,
): CatalogEntry[] {
  const state = { ...origin, file: stateFile, pattern: '~/.claude.json' };
  const { content, problem } = origin.finder.json(stateFile);
  return [
    ...USER_PLACES.filter((place) => !isQuick || declaresTools(place)).flatMap((place) =>
      readPlace(origin, place, {}, CONFIG),
    ),
    ...(problem ? [fileEntry('settings', state)] : []),
    ...serversIn(state, at(projectState, 'mcpServers'), 'local'),
    ...serversIn(state, at(content, 'mcpServers'), 'user'),
  ];
}

/** Every project's memory is listed, but only this project's is loaded here. */
export function readMemory(user: Origin, project: string, home: string): CatalogEntry[] {
  const { finder, root } = user;
  const origin: Origin = { ...user, category: 'F' };
  const own = finder
    .real(project)
    .normalize('NFC')
    .replace(/[^a-zA-Z0-9]/g, '-');
  // Only the user's own settings may move it: a cloned project's could name any folder.
  const setting = textAt(finder.json(join(root, 'settings.json')).content, 'autoMemoryDirectory') ?? '';
  const moved = setting.replace(/^~(?=$|[\\/])/, () => home);
  const isMoved = isAbsolute(moved);
  const entries = readPlace(origin, ['memory', 'projects/*/memory/*.md'], {}, CONFIG);
  for (const { inner } of entries) inner.isInstalled = !isMoved && basename(dirname(dirname(inner.file))) === own;
  return isMoved
    ? [...entries, ...readPlace({ ...origin, root: moved }, ['memory', '*.md'], {}, 'autoMemoryDirectory/')]
    : entries;
}

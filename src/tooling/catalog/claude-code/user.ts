import { basename, dirname, isAbsolute, join } from 'node:path';
import type { UserPaths } from '../../../agents/adapter.ts';
import { claudeCode } from '../../../agents/agents.ts';
import { at, textAt } from '../../../text/loose-data.ts';
import { expandHome } from '../../../text/paths.ts';
import type { CatalogEntry } from '../artifact.ts';
import type { ArtifactOrigin } from '../entry.ts';
import { fileEntry, serversIn } from '../json-files.ts';
import { declaresTools, readMatching } from '../patterns.ts';

const CONFIG = '~/.claude/';

export function readUser(
  origin: ArtifactOrigin,
  { stateFile }: UserPaths,
  projectState: unknown,
  isQuick: boolean,
): CatalogEntry[] {
  const state = { ...origin, file: stateFile, pattern: '~/.claude.json' };
  const { content, problem } = origin.finder.json(stateFile);
  return [
    ...claudeCode.layout.inUserFolder
      .filter((place) => !isQuick || declaresTools(place))
      .flatMap((place) => readMatching(origin, place, {}, CONFIG)),
    ...(problem ? [fileEntry('settings', state)] : []),
    ...serversIn(state, at(projectState, 'mcpServers'), 'local'),
    ...serversIn(state, at(content, 'mcpServers'), 'user'),
  ];
}

/** Every project's memory is listed, but only this project's is loaded here. */
export function readMemory(user: ArtifactOrigin, project: string, home: string): CatalogEntry[] {
  const { finder, root } = user;
  const origin: ArtifactOrigin = { ...user, category: 'F' };
  const own = finder
    .real(project)
    .normalize('NFC')
    .replace(/[^a-zA-Z0-9]/g, '-');
  // Only the user's own settings may move it: a cloned project's could name any folder.
  const setting = textAt(finder.json(join(root, 'settings.json')).content, 'autoMemoryDirectory') ?? '';
  const moved = expandHome(home, setting);
  const isMoved = isAbsolute(moved);
  const entries = readMatching(origin, ['memory', 'projects/*/memory/*.md'], {}, CONFIG);
  for (const { inner } of entries) inner.isInstalled = !isMoved && basename(dirname(dirname(inner.file))) === own;
  return isMoved
    ? [...entries, ...readMatching({ ...origin, root: moved }, ['memory', '*.md'], {}, 'autoMemoryDirectory/')]
    : entries;
}

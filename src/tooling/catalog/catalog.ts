import { join, resolve } from 'node:path';
import type { UserPaths } from '../../agents/adapter.ts';
import { claudeCode, PLACES_IN_HOME, PLACES_IN_PROJECT } from '../../agents/agents.ts';
import { Guard } from '../../file-index/guard.ts';
import { NOT_CHECKED_OUT, notCheckedOut } from '../../file-index/not-checked-out.ts';
import type { System } from '../../system/system.ts';
import { at } from '../../text/loose-data.ts';
import { capitalised } from '../../text/wording.ts';
import type { Catalog, CatalogEntry } from './artifact.ts';
import { readInstalledPlugins, readPluginsAmongSkills } from './claude-code/installed-plugins.ts';
import { countInstructions } from './claude-code/instructions.ts';
import {
  foldersAbove,
  projectWalk,
  readFoldersAbove,
  readInstalledInProject,
  readWholeProject,
} from './claude-code/project.ts';
import { readSettings } from './claude-code/settings.ts';
import { applySwitches } from './claude-code/switches.ts';
import { readMemory, readUser } from './claude-code/user.ts';
import type { ArtifactOrigin } from './entry.ts';
import { ArtifactFinder } from './finder.ts';
import { ignoredByGit } from './git-ignored.ts';
import { assignGroups } from './groups.ts';
import { frontmatterHooks } from './markdown-files.ts';
import { readMatching, TOOL_KINDS, withoutDuplicates } from './patterns.ts';
import { walkProject } from './walked-project.ts';

interface CatalogOptions {
  /** False reads nothing of the user's, of installed plugins or of memory. */
  withUser?: boolean;
  /** Only the skills, agents, commands, hooks and servers that Claude Code loads here. The tree is not walked. */
  onlyInstalled?: boolean;
  isOffLimits?(absolutePath: string): boolean;
}

function readEveryAgent(origin: ArtifactOrigin, places: UserPaths): CatalogEntry[] {
  const { finder, root } = origin;
  const { patterns, except } = projectWalk(root, places);
  const project = walkProject(origin, [...patterns, ...PLACES_IN_PROJECT.map(({ pattern }) => pattern)], except);
  return [
    ...readWholeProject(origin, project),
    ...PLACES_IN_PROJECT.flatMap(({ agent, kind, pattern }) =>
      finder.isFolder(join(root, pattern))
        ? []
        : project.read({ ...origin, agent, isInstalled: false }, [kind, pattern]),
    ),
  ];
}

function readHome(origin: ArtifactOrigin): CatalogEntry[] {
  return PLACES_IN_HOME.flatMap(({ agent, kind, pattern }) =>
    readMatching({ ...origin, agent, isInstalled: false }, [kind, pattern], {}, '~/'),
  );
}

/** Finds the agent tooling of a project. A file that cannot be read becomes a warning or an unknown, never a throw. */
export function readCatalog(system: System, folder: string, options: CatalogOptions = {}): Catalog {
  const { withUser = true, onlyInstalled = false, isOffLimits } = options;
  const project = resolve(folder);
  const places = claudeCode.layout.userPaths(system);
  const hidden = new Set<string>();
  const noting = isOffLimits && ((path: string): boolean => isOffLimits(path) && Boolean(hidden.add(path)));
  const finder = new ArtifactFinder(new Guard(system.files, project, noting));
  const own: ArtifactOrigin = {
    finder,
    root: project,
    scope: 'project',
    category: 'B',
    isInstalled: true,
    home: system.home,
  };
  const user: ArtifactOrigin = { ...own, root: places.config, scope: 'user' };
  const above = foldersAbove(system, project);
  const settings = readSettings(finder, project, above, withUser ? places.config : undefined);
  const states = withUser ? at(finder.json(places.stateFile).content, 'projects') : undefined;
  const projectState =
    at(states, finder.real(project)) ?? at(states, project) ?? at(states, project.replaceAll('\\', '/'));

  const found = [
    readPluginsAmongSkills(own, '.claude/skills'),
    onlyInstalled ? readInstalledInProject(own) : readEveryAgent(own, places),
    readFoldersAbove(own, above, onlyInstalled),
  ];
  if (withUser) {
    found.push(readPluginsAmongSkills(user, 'skills'));
    found.push(readUser(user, places, projectState, onlyInstalled));
    found.push(readInstalledPlugins(own, places.plugins, settings));
    if (!onlyInstalled) found.push(readHome({ ...user, root: system.home }), readMemory(user, project, system.home));
  }
  const listed = withoutDuplicates(own, found.flat());
  const entries = onlyInstalled
    ? listed.filter(({ kind }) => TOOL_KINDS.has(kind))
    : listed.flatMap((entry) => [entry, ...frontmatterHooks(own, entry)]);
  applySwitches(entries, settings, projectState);
  if (!onlyInstalled) countInstructions(own, entries, withUser);
  assignGroups(finder, project, entries);
  return {
    project,
    entries,
    unknown: finder.unknown,
    refused: finder.guard.refused,
    hidden: [...hidden].filter((path) => system.files.stat(path)),
    notCheckedOut: [],
    isOffLimits,
    ignoredAmong: ignoredByGit(system, finder, project, isOffLimits),
  };
}

const TOOLING_PATH = /^(\.claude\/|(CLAUDE|AGENTS)\.md$|\.mcp\.json$)/;

/** The catalog, with what a sparse checkout leaves out of it as unknown. */
export async function withNotCheckedOut(system: System, catalog: Catalog): Promise<Catalog> {
  const { project, isOffLimits, unknown } = catalog;
  const paths = (await notCheckedOut(system, project, isOffLimits)).filter((path) => TOOLING_PATH.test(path));
  const named = paths.filter((path) => !isOffLimits?.(join(project, path)));
  return {
    ...catalog,
    notCheckedOut: paths.map((path) => resolve(project, path)),
    unknown: [...unknown, ...named.map((subject) => ({ subject, reason: `${capitalised(NOT_CHECKED_OUT)}.` }))],
  };
}

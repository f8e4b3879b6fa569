import { basename, dirname, join, resolve } from 'node:path';
import type { System } from '../../system/system.ts';
import { unique } from '../../text/lists.ts';
import { at } from '../../text/loose-data.ts';
import { type UserPlaces, userPlaces } from '../places.ts';
import type { ArtifactKind, Catalog, CatalogEntry } from './artifact.ts';
import type { Origin } from './entry.ts';
import { Finder } from './finder.ts';
import { assignGroups } from './groups.ts';
import { readInstalledPlugins } from './installed-plugins.ts';
import { serversIn } from './json-files.ts';
import { readListedPlugins } from './marketplace.ts';
import { OTHER_AGENTS_PLACES } from './other-agents.ts';
import { listedOnce, type Place, PROJECT_PLACES, readFile, readPlace, USER_PLACES } from './patterns.ts';
import { readPlugin } from './plugin.ts';
import { applySwitches } from './switches.ts';

export interface CatalogOptions {
  /** False reads nothing of the user's, of installed plugins or of memory. */
  withUser?: boolean;
  /** Only the skills, agents, commands, hooks and servers that Claude Code loads here. The tree is not walked. */
  onlyInstalled?: boolean;
  isOffLimits?(absolutePath: string): boolean;
}

const INSTALLED_KINDS = new Set<ArtifactKind>(['skill', 'agent', 'command', 'hook', 'mcp-server']);
const ANYWHERE = '**/';
const NESTED_MANIFESTS = '**/.claude-plugin/plugin.json';
/** Finds the packages that have a `.claude` folder of their own. */
const NESTED_TOOLING = '**/.claude/{skills,agents,commands,rules}/**/*.md';

const declaresInstalled = ([kind]: Place): boolean => INSTALLED_KINDS.has(kind) || kind === 'settings';

function readInstalledInProject(origin: Origin): CatalogEntry[] {
  return [
    ...readPlace({ ...origin, category: 'A' }, ['mcp-server', '.mcp.json']),
    ...PROJECT_PLACES.filter(declaresInstalled).flatMap((place) => readPlace(origin, place)),
  ];
}

function readWholeProject(origin: Origin, places: UserPlaces): CatalogEntry[] {
  const { finder, root } = origin;
  const except = [places.plugins, places.projects, join(root, '.claude', 'worktrees')];
  const others = OTHER_AGENTS_PLACES.filter(({ pattern }) => !pattern.startsWith('~/'));
  const patterns = [...PROJECT_PLACES.map(([, pattern]) => pattern), ...others.map(({ pattern }) => pattern)];
  const wanted = [...patterns.filter((pattern) => pattern.startsWith(ANYWHERE)), NESTED_MANIFESTS, NESTED_TOOLING];
  const walked = finder.findAll(root, wanted, { skipsOutput: true, staysInTree: true, except });
  const read = (from: Origin, [kind, pattern]: Place): CatalogEntry[] => {
    if (!pattern.startsWith(ANYWHERE)) return readPlace(from, [kind, pattern], { except });
    // Deeper down, `agents.md` and `claude.md` are pages of documentation.
    const isNamed = (file: string): boolean =>
      basename(file) === basename(pattern) ||
      (dirname(file) === root && basename(file).toLowerCase() === basename(pattern).toLowerCase());
    return walked.filter(isNamed).flatMap((file) => readFile(kind, { ...from, isInstalled: false, file, pattern }));
  };
  const source: Origin = { ...origin, category: 'A', isInstalled: false };
  const plugins = walked.filter((file) => basename(file) === 'plugin.json').map((file) => dirname(dirname(file)));
  const packages = unique(walked.flatMap((file) => /^(.+)\/\.claude\//.exec(finder.shown(file))?.[1] ?? []));
  const nestedPlaces = PROJECT_PLACES.filter(([kind]) => INSTALLED_KINDS.has(kind) || kind === 'rule');
  return [
    ...readPlugin(source),
    // The root's .mcp.json is both a plugin's file and what Claude Code loads here.
    ...readPlace({ ...source, isInstalled: true }, ['mcp-server', '.mcp.json']),
    ...readListedPlugins(source).flatMap(({ entries }) => entries),
    ...plugins.filter((folder) => folder !== root).flatMap((folder) => readPlugin({ ...source, root: folder })),
    ...PROJECT_PLACES.flatMap((place) => read(origin, place)),
    ...packages.flatMap((folder) =>
      nestedPlaces.flatMap((place) =>
        readPlace({ ...origin, root: join(root, folder), isInstalled: false }, place, {}, ANYWHERE),
      ),
    ),
    ...others.flatMap(({ tool, kind, pattern }) =>
      finder.isFolder(join(root, pattern)) ? [] : read({ ...origin, tool, isInstalled: false }, [kind, pattern]),
    ),
  ];
}

function readUser(origin: Origin, { stateFile }: UserPlaces, projectState: unknown, isQuick: boolean): CatalogEntry[] {
  const prefix = '~/.claude/';
  const state = { ...origin, file: stateFile, pattern: '~/.claude.json' };
  return [
    ...USER_PLACES.filter((place) => !isQuick || declaresInstalled(place)).flatMap((place) =>
      readPlace(origin, place, {}, prefix),
    ),
    ...serversIn(state, at(projectState, 'mcpServers'), 'local'),
    ...serversIn(state, at(origin.finder.json(stateFile).content, 'mcpServers'), 'user'),
  ];
}

function readUsersOtherAgents(origin: Origin): CatalogEntry[] {
  return OTHER_AGENTS_PLACES.filter(({ pattern }) => pattern.startsWith('~/')).flatMap(({ tool, kind, pattern }) =>
    readPlace({ ...origin, tool, isInstalled: false }, [kind, pattern.slice(2)], {}, '~/'),
  );
}

/** Every project's memory is listed, but only this project's is loaded here. */
function readMemory(origin: Origin, project: string): CatalogEntry[] {
  const own = origin.finder
    .real(project)
    .normalize('NFC')
    .replace(/[^a-zA-Z0-9]/g, '-');
  const entries = readPlace({ ...origin, category: 'F' }, ['memory', 'projects/*/memory/*.md'], {}, '~/.claude/');
  for (const { inner } of entries) inner.isInstalled = basename(dirname(dirname(inner.file))) === own;
  return entries;
}

/** Finds the agent tooling of a project. A file that cannot be read becomes a warning or an unknown, never a throw. */
export function readCatalog(system: System, folder: string, options: CatalogOptions = {}): Catalog {
  const { withUser = true, onlyInstalled = false, isOffLimits } = options;
  const project = resolve(folder);
  const places = userPlaces(system);
  const finder = new Finder(system.files, project, isOffLimits);
  const own: Origin = { finder, root: project, scope: 'project', category: 'B', isInstalled: true };
  const user: Origin = { ...own, root: places.config, scope: 'user' };
  const settingsFiles = ['settings.local.json', 'settings.json'].map((name) => join(project, '.claude', name));
  if (withUser) settingsFiles.push(join(places.config, 'settings.json'));
  const settings = settingsFiles.map((file) => finder.json(file).content);
  const states = withUser ? at(finder.json(places.stateFile).content, 'projects') : undefined;
  const projectState =
    at(states, finder.real(project)) ?? at(states, project) ?? at(states, project.replaceAll('\\', '/'));

  const found = [onlyInstalled ? readInstalledInProject(own) : readWholeProject(own, places)];
  if (withUser) {
    found.push(readUser(user, places, projectState, onlyInstalled));
    found.push(readInstalledPlugins(finder, project, places.plugins, settings));
    if (!onlyInstalled) found.push(readUsersOtherAgents({ ...user, root: system.home }), readMemory(user, project));
  }
  const entries = listedOnce(own, found.flat()).filter(({ kind }) => !onlyInstalled || INSTALLED_KINDS.has(kind));
  applySwitches(entries, settings, projectState);
  assignGroups(finder, project, entries);
  return { project, entries, unknown: finder.unknown };
}

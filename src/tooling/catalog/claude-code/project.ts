import { basename, dirname, join, relative, sep } from 'node:path';
import type { ArtifactPattern, UserPaths } from '../../../agents/adapter.ts';
import { claudeCode } from '../../../agents/agents.ts';
import { isCallable } from '../../../agents/artifact-kinds.ts';
import { findWorkTree } from '../../../file-index/repository.ts';
import type { System } from '../../../system/system.ts';
import { unique } from '../../../text/lists.ts';
import type { CatalogEntry } from '../artifact.ts';
import type { ArtifactOrigin } from '../entry.ts';
import { declaresTools, readMatching } from '../patterns.ts';
import { ANYWHERE, type WalkedProject } from '../walked-project.ts';
import { readListedPlugins } from './marketplace.ts';
import { readPlugin } from './plugin.ts';

const { inProject, userPaths } = claudeCode.layout;
const NESTED_MANIFESTS = '**/.claude-plugin/plugin.json';
/** Finds the packages that have a `.claude` folder of their own. */
const NESTED_TOOLING = '**/.claude/{skills,agents,commands,rules}/**/*.md';

/** From the project's parent to its repository's root. A home folder under git still holds the user's own tools. */
export function foldersAbove(system: System, project: string): string[] {
  const root = findWorkTree(system.files, project) ?? project;
  const real = (path: string): string => system.files.realPath(path) ?? path;
  const usersOwn = [join(system.home, '.claude'), userPaths(system).config].map(real);
  const folders: string[] = [];
  for (let folder = project; folder !== root; folder = dirname(folder)) folders.push(dirname(folder));
  return folders.filter((folder) => !usersOwn.includes(real(join(folder, '.claude'))));
}

/** Of the settings up there, Claude Code reads only the local file, which it keeps at the repository's root. */
export function readFoldersAbove(origin: ArtifactOrigin, folders: string[], isQuick: boolean): CatalogEntry[] {
  const isInherited = ([kind, pattern]: ArtifactPattern, folder: string): boolean => {
    if (kind === 'settings') return pattern.endsWith('.local.json') && folder === folders.at(-1);
    return (
      isCallable({ kind }) ||
      (!isQuick && (kind === 'rule' || kind === 'instructions') && !pattern.startsWith(ANYWHERE))
    );
  };
  return folders.flatMap((root, index) =>
    inProject
      .filter((place) => isInherited(place, root))
      .flatMap((place) => readMatching({ ...origin, root }, place))
      .map((entry) => ({
        ...entry,
        path: relative(origin.root, entry.inner.file).replaceAll(sep, '/'),
        inner: { ...entry.inner, levelsUp: index + 1 },
      })),
  );
}

export function readInstalledInProject(origin: ArtifactOrigin): CatalogEntry[] {
  return [
    ...readMatching({ ...origin, category: 'A' }, ['mcp-server', '.mcp.json']),
    ...inProject.filter(declaresTools).flatMap((place) => readMatching(origin, place)),
  ];
}

/** A package's skill stays beside the project's of the same name, and is then called by its folder too. */
function readPackage(origin: ArtifactOrigin, folder: string, own: CatalogEntry[]): CatalogEntry[] {
  const from = { ...origin, root: join(origin.root, folder), isInstalled: false };
  const clashes = ({ kind, name }: CatalogEntry): boolean =>
    kind === 'skill' && own.some((other) => other.kind === kind && other.name === name);
  return inProject
    .filter(([kind]) => isCallable({ kind }) || kind === 'rule')
    .flatMap((place) => readMatching(from, place, {}, ANYWHERE))
    .map((entry) => (clashes(entry) ? { ...entry, name: `${folder.replaceAll('/', ':')}:${entry.name}` } : entry));
}

/** What the walk of a project is to find for Claude Code, and the folders that it is to leave out. */
export function projectWalk(root: string, places: UserPaths): { patterns: string[]; except: string[] } {
  return {
    patterns: [...inProject.map(([, pattern]) => pattern), NESTED_MANIFESTS, NESTED_TOOLING],
    except: [places.plugins, places.projects, join(root, '.claude', 'worktrees')],
  };
}

export function readWholeProject(origin: ArtifactOrigin, { walked, read }: WalkedProject): CatalogEntry[] {
  const { finder, root } = origin;
  const source: ArtifactOrigin = { ...origin, category: 'A', isInstalled: false };
  const plugins = walked.filter((file) => basename(file) === 'plugin.json').map((file) => dirname(dirname(file)));
  const packages = unique(walked.flatMap((file) => /^(.+)\/\.claude\//.exec(finder.shown(file))?.[1] ?? []));
  const own = inProject.flatMap((place) => read(origin, place));
  return [
    ...readPlugin(source),
    // The root's .mcp.json is both a plugin's file and what Claude Code loads here.
    ...readMatching({ ...source, isInstalled: true }, ['mcp-server', '.mcp.json']),
    ...readListedPlugins(source).flatMap(({ entries }) => entries),
    ...plugins.filter((folder) => folder !== root).flatMap((folder) => readPlugin({ ...source, root: folder })),
    ...own,
    ...packages.flatMap((folder) => readPackage(origin, folder, own)),
  ];
}

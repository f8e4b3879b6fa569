// Projects that a workspace tool declares, and that need no `package.json`.
import { parseJson } from '../../../text/formats.ts';
import { at, entriesAt, keysAt, textAt, textsAt } from '../../../text/loose-data.ts';
import type { Commands, ComponentKind, Declared, ManifestSource, Member } from '../../manifest.ts';
import { commandsOf } from '../../tasks/choose.ts';
import { fileAt, folderAt, hasFile } from '../../tree.ts';
import { startsServer } from './kinds.ts';
import { packageManagerOf, runnerOf } from './package-manager.ts';

function kindOfApplication(source: ManifestSource, builders: string): ComponentKind | undefined {
  const { folder } = source;
  if (/expo|react-native|electron|nativescript/.test(builders) || hasFile(folder, /^metro\.config\./)) return 'app';
  const hasPages =
    fileAt(folder, 'index.html') ||
    fileAt(folder, 'src/index.html') ||
    hasFile(folder, /^(next|nuxt|remix|astro)\.config\./);
  if (hasPages || /angular|\/next:/.test(builders)) return 'web-ui';
  return startsServer(source, ['src/main.ts', 'src/main.js']) ? 'server' : undefined;
}

/** Nx took the shape of a project from Angular. */
function projectOf(source: ManifestSource, project: unknown, name: string, tool: 'nx' | 'ng'): Declared {
  const targets = at(project, 'targets') ?? at(project, 'architect');
  const builders = entriesAt(targets).map(([, target]) => textAt(target, 'executor') ?? textAt(target, 'builder'));
  const isLibrary = textAt(project, 'projectType') === 'library';
  const runner = runnerOf(packageManagerOf(source));
  const tasks: Commands = /^[\w@][\w@./-]*$/.test(name)
    ? commandsOf(
        keysAt(targets).map((target) => ({
          runner: tool,
          name: target,
          command: /^(build|test|serve|lint)$/.test(target)
            ? `${runner}${tool} ${target} ${name}`
            : `${runner}${tool} run ${name}:${target}`,
        })),
      )
    : {};
  return {
    name,
    isPrivate: true,
    kind: isLibrary ? 'library' : kindOfApplication(source, builders.join(' ')),
    zone: /(^|[-_])e2e$/.test(name) ? 'test' : undefined,
    tasks,
    frameworks: builders.some((builder) => builder?.includes('angular')) ? ['angular'] : [],
    ports: textsAt(targets, 'serve', 'options', 'port'),
  };
}

/** Other tools have a `project.json` too. */
export function nxProjectIn(source: ManifestSource): Declared | undefined {
  const file = fileAt(source.folder, 'project.json');
  if (!file || !source.upward().some((folder) => fileAt(folder, 'nx.json'))) return undefined;
  const data = file === source.file ? parseJson(source.text) : source.parsed(file, parseJson);
  if (!keysAt(data).some((key) => /^(\$schema|projectType|sourceRoot|targets)$/.test(key))) return undefined;
  return projectOf(source, data, textAt(data, 'name') ?? source.folder.name, 'nx');
}

/** The projects of the `angular.json` beside the manifest that have no manifest of their own. */
export function angularMembersOf({ folder, parsed }: ManifestSource): Member[] {
  return entriesAt(parsed(fileAt(folder, 'angular.json'), parseJson), 'projects')
    .flatMap(([, project]) => folderAt(folder, textAt(project, 'root')?.replace(/^\.\//, '') ?? '') ?? [])
    .filter((place) => place !== folder && !hasFile(place, /^((package|project)\.json|tsconfig\.app\.json)$/))
    .map((place) => ({ place, declaredIn: fileAt(folder, 'angular.json'), read: angularProjectIn }));
}

export function angularProjectIn(source: ManifestSource): Declared | undefined {
  const folders = source.upward();
  const level = folders.findIndex((folder) => fileAt(folder, 'angular.json'));
  if (level < 0) return undefined;
  const way = folders
    .slice(0, level)
    .map(({ name }) => name)
    .reverse()
    .join('/');
  const projects = entriesAt(source.parsed(fileAt(folders[level], 'angular.json'), parseJson), 'projects');
  const found = projects.find(([, project]) => (textAt(project, 'root') ?? '').replace(/^\.\/?|\/$/g, '') === way);
  return found && projectOf(source, found[1], found[0], 'ng');
}

import { parseJson } from '../../../text/formats.ts';
import { present } from '../../../text/lists.ts';
import { at, captures, entriesAt, isRecord, keysAt, listAt, textAt } from '../../../text/loose-data.ts';
import type { Declared, ManifestFormat, ManifestSource, Runtime } from '../../manifest.ts';
import { commandsOf } from '../../tasks/choose.ts';
import { judge } from '../../tasks/judge.ts';
import { type FolderView, fileAt, hasFile, upwardFrom } from '../../tree.ts';
import { frameworkAmong } from './frameworks.ts';
import { entryPointsOf, packageKindOf, programsIn, startsServer } from './kinds.ts';
import { angularMembersOf, angularProjectIn, nxProjectIn } from './members.ts';
import { packageManagerOf, runnerOf } from './package-manager.ts';
import { RUN_SCRIPTS, scriptsAt, tasksAt, testScriptOf, toolCommands } from './scripts.ts';
import { isLeftOut, packageDataOf } from './workspaces.ts';

// A bare `-p` means other things to most programs.
const PORT_OPTION =
  /(?:(?<!\S)(?:--port[= ]|PORT=)|\b(?:next|nuxt|gatsby|serve|http-server)\b[^&|;]{0,200}? -p )(?:\$\{PORT:-)?(\d{2,5})\b/g;
const ALIAS = /^(?:npm|workspace):(@?[a-z][^@]*)@/;
const TOOL_FIELDS = { eslintConfig: 'eslint', prettier: 'prettier', stylelint: 'stylelint', xo: 'xo' };
/** Without any other field, the file only tells Node how to load the files around it. */
const LOADER_FIELD = /^(type|main|module|types|typings|browser|sideEffects)$/;

function runtimesOf(data: unknown): Runtime[] {
  return ['node', 'bun', 'deno'].flatMap((name) => {
    const forDevelopment = listAt(data, 'devEngines', 'runtime').find((engine) => textAt(engine, 'name') === name);
    const version = textAt(data, 'engines', name) ?? textAt(data, 'volta', name) ?? textAt(forDevelopment, 'version');
    return version && version !== '*' ? { name, version } : [];
  });
}

/** What a generator copies: it has blanks in its name, or lies among the generator's templates. */
function isTemplate(folder: FolderView, name = ''): boolean {
  const isCopied = (inner: FolderView): boolean =>
    /^templates?([-_]|$)/.test(inner.name) && /^(create|generator)(-|$)/.test(inner.parent?.name ?? '');
  return folder.parent !== undefined && (/\{\{|<%|\$\{|^__\w+__$/.test(name) || upwardFrom(folder).some(isCopied));
}

/** It lies among another package's files, with nothing of its own but tools and their settings. */
function onlyPinsTools(folder: FolderView, data: unknown): boolean {
  const isCode = ({ name }: { name: string }): boolean => /(?<!\.config)\.([cm]?[jt]sx?|vue|svelte)$/.test(name);
  return (
    folder.parent !== undefined &&
    keysAt(data).join() === 'devDependencies' &&
    folder.folders.length === 0 &&
    !folder.files.some(isCode)
  );
}

/** npm prefers the registry of a package's scope. Restricted access is as good as a private registry. */
function destinationsOf(data: unknown): string[] {
  const setting = (key: string): string | undefined => textAt(data, 'publishConfig', key);
  if (setting('access') === 'restricted') return ['restricted'];
  return present([setting(`${textAt(data, 'name')?.split('/')[0]}:registry`) ?? setting('registry')]);
}

function readPackage(source: ManifestSource): Declared | undefined {
  const { folder } = source;
  const data = packageDataOf(source);
  if (!isRecord(data)) throw new Error('not a JSON object');
  const fields = keysAt(data);
  if (folder.parent && fields.length > 0 && fields.every((field) => LOADER_FIELD.test(field))) return undefined;
  const manager = packageManagerOf(source);
  const runner = runnerOf(manager);
  const scripts = scriptsAt(data, 'scripts');
  const isPrivate = data.private === true || data.private === 'true';
  const nature = packageKindOf(source, data, scripts, isPrivate);
  const project = nxProjectIn(source) ?? angularProjectIn(source);
  const declaredTasks = tasksAt(data, 'scripts', manager);
  const tasks = commandsOf(declaredTasks);
  // A library's `dev` script is a watcher, not a way to run it.
  if (nature.isForReuse && !nature.isProgram && !nature.isWrapper) tasks.run = undefined;
  const installed = [...entriesAt(data, 'dependencies'), ...entriesAt(data, 'devDependencies')];
  const specifiers = installed.map(([, specifier]) => textAt(specifier) ?? '');
  const byTools = toolCommands(
    source,
    installed.map(([name]) => name),
    runner,
  );
  // A suite that needs a browser is still the package's own `test`, where it has no other.
  if (!tasks.test && /^$|playwright/.test(byTools.test ?? '') && judge(scripts.get('test') ?? '').isBrowserSuite)
    tasks.test = declaredTasks.find(({ name }) => name === 'test')?.command;
  // npm refuses these, so it is no guess to fall back on.
  const needsAnother = !manager && specifiers.some((specifier) => /^(workspace|catalog):/.test(specifier));
  const isOutsider = isLeftOut(source);
  const canInstall = (installed.length > 0 || nature.isWrapper) && !needsAnother;
  return {
    name: textAt(data, 'name'),
    version: textAt(data, 'version'),
    description: textAt(data, 'description'),
    licence: textAt(data, 'license') ?? textAt(data, 'license', 'type'),
    language: fileAt(folder, 'tsconfig.json') ? 'TypeScript' : undefined,
    isPrivate,
    publishesTo: destinationsOf(data),
    programs: textAt(data, 'bin') ? present([textAt(data, 'name')?.split('/').at(-1)]) : keysAt(data, 'bin'),
    ...nature,
    // The root's dependencies name a framework, which a member's do not.
    kind: nature.kind ?? (folder.parent && !nature.isProgram ? project?.kind : undefined),
    zone: isTemplate(folder, textAt(data, 'name'))
      ? 'fixture'
      : (project?.zone ?? (onlyPinsTools(folder, data) ? 'upkeep' : undefined)),
    entryPoints: entryPointsOf(data, scripts, nature.isForReuse),
    members: angularMembersOf(source),
    isLinkedByPath: isOutsider,
    // An alias stands for the package that it names.
    runtime: entriesAt(data, 'dependencies').map(
      ([name, specifier]) => ALIAS.exec(textAt(specifier) ?? '')?.[1] ?? name,
    ),
    development: ['devDependencies', 'peerDependencies', 'optionalDependencies'].flatMap((key) => keysAt(data, key)),
    links: {
      repository: textAt(data, 'repository') ?? textAt(data, 'repository', 'url'),
      homepage: textAt(data, 'homepage'),
      issues: textAt(data, 'bugs') ?? textAt(data, 'bugs', 'url'),
    },
    tasks,
    declaredTasks,
    commands: {
      install: canInstall
        ? `${manager ?? 'npm'} install${isOutsider && manager === 'pnpm' ? ' --ignore-workspace' : ''}`
        : undefined,
      ...byTools,
      ...project?.tasks,
    },
    runner,
    testScript: testScriptOf(scripts),
    tools: present([
      manager,
      ...Object.entries(TOOL_FIELDS).map(([field, tool]) => (field in data ? tool : undefined)),
    ]),
    runtimes: runtimesOf(data),
    uses: specifiers.flatMap(
      (specifier) => /^(?:(?:file|link|portal):|workspace:(?=\.))(.+)(?<!\.tgz)$/.exec(specifier)?.[1] ?? [],
    ),
    ports: [
      ...(tasks.run ? RUN_SCRIPTS.flatMap((script) => captures(scripts.get(script) ?? '', PORT_OPTION)) : []),
      ...(project?.ports ?? []),
    ],
  };
}

function holdsDenoTests(folder: FolderView): boolean {
  return hasFile(folder, /(^|[._])test\.m?[jt]sx?$/) || folder.folders.some(holdsDenoTests);
}

function readDeno(source: ManifestSource): Declared {
  const data = parseJson(source.text);
  const scripts = scriptsAt(data, 'tasks');
  const declaredTasks = tasksAt(data, 'tasks', 'deno');
  const isForReuse = Boolean(at(data, 'exports'));
  const runtime = entriesAt(data, 'imports').flatMap(
    ([, specifier]) => /^(?:npm|jsr):\/?(@?[^@]+)/.exec(textAt(specifier) ?? '')?.[1] ?? [],
  );
  const programs = ['main.ts', ...RUN_SCRIPTS.flatMap((name) => programsIn(scripts.get(name) ?? ''))];
  const isPlainServer = !isForReuse && !frameworkAmong(runtime, runtime) && startsServer(source, programs);
  // Beside a `package.json`, it may be there only to publish to JSR.
  const isAlone = !fileAt(source.folder, 'package.json');
  const test = holdsDenoTests(source.folder) ? 'deno test' : undefined;
  return {
    name: textAt(data, 'name'),
    version: textAt(data, 'version'),
    licence: textAt(data, 'license'),
    isPrivate: at(data, 'publish') === false,
    isWrapper: Boolean(at(data, 'workspace')) && !isForReuse,
    isForReuse,
    kind: isPlainServer ? 'server' : undefined,
    runtime,
    tasks: commandsOf(declaredTasks),
    declaredTasks,
    commands: isAlone ? { install: 'deno install', test, lint: 'deno lint', format: 'deno fmt' } : {},
    tools: isAlone ? ['deno'] : [],
    testScript: testScriptOf(scripts),
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  {
    label: 'Node.js',
    language: 'JavaScript',
    registry: 'npm',
    files: ['package.json'],
    marksPackage: true,
    read: readPackage,
  },
  {
    label: 'Node.js',
    language: 'JavaScript',
    registry: 'npm',
    files: ['package.{yaml,json5}'],
    read(source) {
      // Other tools have a `package.yaml` too.
      const isForPnpm = source.file.extension === 'json5' || source.upward().some((above) => hasFile(above, /^pnpm-/));
      const isHpack = /^[ \t]*(source-dirs|ghc-options):/m.test(source.text);
      return isForPnpm && !isHpack && !fileAt(source.folder, 'package.json') ? readPackage(source) : undefined;
    },
  },
  { label: 'Deno', language: 'TypeScript', files: ['deno.json{,c}'], read: readDeno },
  {
    label: 'Nx',
    language: 'TypeScript',
    files: ['project.json'],
    read: (source) => (fileAt(source.folder, 'package.json') ? undefined : nxProjectIn(source)),
  },
  // `angular.json` declares many projects, so each is known by the one file that the CLI puts in its own folder.
  {
    label: 'Angular',
    language: 'TypeScript',
    files: ['tsconfig.app.json'],
    isBuildFile: true,
    read: (source) => (hasFile(source.folder, /^(package|project)\.json$/) ? undefined : angularProjectIn(source)),
  },
];

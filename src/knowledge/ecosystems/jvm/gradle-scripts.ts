// Gathers the scripts that configure one Gradle project, and reads their plugins and dependencies.

import { posix } from 'node:path';
import { parseToml } from '../../../text/formats.ts';
import { captures, entriesAt, textAt } from '../../../text/loose-data.ts';
import type { Call } from '../../build-code/call.ts';
import { scanCalls } from '../../build-code/scan.ts';
import type { ManifestSource } from '../../manifest.ts';
import { type FileView, type FolderView, fileAt, folderAt } from '../../tree.ts';
import { filesBelow } from './sources.ts';

interface Declarations {
  plugins: string[];
  runtime: string[];
  development: string[];
  /** The paths of the scripts that it applies. */
  applied: string[];
}

/** What the projects of one build share. */
export interface GradleBuild {
  /** By accessor, without `libs.`: a plugin's id, or the artifacts of a library or a bundle. */
  catalog: ReadonlyMap<string, string[]>;
  /** The files that define the build's own plugins, by id. */
  conventions: ReadonlyMap<string, FileView>;
  /** The names in its settings. */
  members: ReadonlySet<string>;
  /** What the root's script gives to all its projects. */
  shared: Call[];
  /** By script, as hundreds of projects may apply one. */
  declarations: Map<Call, Declarations>;
}

const LOGIC_FOLDERS = ['buildSrc', 'build-logic', 'buildLogic', 'build-conventions', 'gradle/plugins'];
const CORE_PLUGIN = /^(application|war|java(-[a-z-]+)?|maven-publish|checkstyle|pmd)$/;
export const RUNTIME_SCOPES = 'implementation api compile runtimeOnly';
const DEVELOPMENT_SCOPES = /(^|\.)((test|\w+Test)[A-Z]\w*|compileOnly|developmentOnly)$/;
const builds = new WeakMap<FolderView, GradleBuild>();

const scanGradle = (text: string): Call => scanCalls(text, 'gradle');
/** `plugins.kiln` for `libs.plugins.kiln.get()`. */
const aliasOf = (call: Call | undefined): string | undefined =>
  /^libs\.(.+?)(\.asProvider|\.get)?$/.exec(call?.path ?? '')?.[1];
const accessor = (alias: string): string => alias.replace(/[-_]/g, '.');

export function callsOf({ parsed }: ManifestSource, file: FileView | undefined): Call {
  return (parsed(file, scanGradle) as Call | undefined) ?? scanGradle('');
}

export function scriptIn(folder: FolderView | undefined, name: string): FileView | undefined {
  return fileAt(folder, `${name}.gradle`) ?? fileAt(folder, `${name}.gradle.kts`);
}

function catalogOf(data: unknown): GradleBuild['catalog'] {
  const catalog = new Map<string, string[]>();
  for (const [alias, entry] of entriesAt(data, 'libraries')) {
    const artifact = textAt(entry, 'name') ?? (textAt(entry, 'module') ?? textAt(entry))?.split(':')[1];
    if (artifact) catalog.set(accessor(alias), [artifact]);
  }
  for (const [alias, members] of entriesAt(data, 'bundles')) {
    const artifacts = [members].flat().flatMap((member) => catalog.get(accessor(textAt(member) ?? '')) ?? []);
    catalog.set(`bundles.${accessor(alias)}`, artifacts);
  }
  for (const [alias, entry] of entriesAt(data, 'plugins'))
    catalog.set(`plugins.${accessor(alias)}`, (textAt(entry, 'id') ?? textAt(entry))?.split(':', 1) ?? []);
  return catalog;
}

export function gradleBuildAt(source: ManifestSource, root: FolderView): GradleBuild {
  const known = builds.get(root);
  if (known) return known;
  const catalog = catalogOf(source.parsed(fileAt(root, 'gradle/libs.versions.toml'), parseToml));
  const conventions = new Map<string, FileView>();
  const files = LOGIC_FOLDERS.flatMap((path) => filesBelow(folderAt(root, path)));
  for (const file of files) {
    const name = /^(.+)\.gradle(\.kts)?$/.exec(file.name)?.[1];
    if (name && name !== 'build') conventions.set(name, file);
    if (name !== 'build') continue;
    for (const { parent, value } of callsOf(source, file).all('implementationClass')) {
      const [written] = parent?.all('id') ?? [];
      const id = written?.value ?? catalog.get(aliasOf(written?.args[0]) ?? '')?.[0];
      const className = value?.split('.').at(-1);
      const definition = files.find((one) => one.name === `${className}.${one.extension}`);
      if (id && definition) conventions.set(id, definition);
    }
  }
  const named = callsOf(source, scriptIn(root, 'settings')).filter(({ text }) => text !== undefined);
  const members = new Set(named.flatMap(({ text = '' }) => text.split(':').slice(-1)));
  const shared = callsOf(source, scriptIn(root, 'build')).body.filter(({ path }) => /^(sub|all)projects$/.test(path));
  const build = { catalog, conventions, members, shared, declarations: new Map() };
  builds.set(root, build);
  return build;
}

function pluginsIn(script: Call, { catalog }: GradleBuild): string[] {
  // `apply false` only fixes a version, `withId` only waits for a plugin, and `id = …` defines one.
  const isApplied = (call: Call): boolean =>
    !(call.name === 'id' && call.operator) && !call.all('apply').some(({ args }) => args[0]?.path === 'false');
  const named = script
    .all('id apply plugin alias kotlin')
    .filter(isApplied)
    .flatMap(({ name, value, args }) => {
      if (name === 'kotlin') return value === 'multiplatform' || value === 'jvm' ? `org.jetbrains.kotlin.${value}` : [];
      const alias = aliasOf(args[0]);
      return value ?? (alias?.startsWith('plugins.') ? (catalog.get(alias) ?? alias.replace('plugins.', '')) : []);
    });
  const core = script.all(CORE_PLUGIN).filter(({ isStatement, args }) => isStatement && args.length === 0);
  return [...named, ...core.map(({ path }) => path)];
}

/** These scripts, followed by the scripts and the build's own plugins that they apply. */
export function withApplied(source: ManifestSource, first: readonly Call[], root: FolderView): Call[] {
  const build = gradleBuildAt(source, root);
  const scripts = new Set(first);
  const near = (path: string): string => posix.join(source.folder.path.slice(root.path.length), path);
  for (const script of scripts) {
    const { plugins, applied } = declaredIn(script, build);
    const files = [
      ...plugins.map((id) => build.conventions.get(id)),
      ...applied.map((path) => fileAt(root, near(path)) ?? fileAt(root, path)),
    ];
    for (const file of files) if (file) scripts.add(callsOf(source, file));
  }
  return [...scripts];
}

function artifactsIn(dependencies: readonly Call[], { catalog }: GradleBuild): string[] {
  const artifacts = (notation: Call): string[] => {
    const alias = aliasOf(notation);
    if (alias) return catalog.get(alias) ?? [alias.replaceAll('.', '-')];
    if (notation.path === 'name') return notation.parent?.has('group') ? notation.strings : [];
    const [coordinates = ''] = /^(platform)?$/.test(notation.path) ? notation.strings : [];
    return captures(coordinates, /^[\w.-]+:([\w.-]+)/g);
  };
  return dependencies.flatMap(({ args }) => args.flatMap(artifacts)).map((name) => name.replace(/-jvm$/, ''));
}

export function declaredIn(script: Call, build: GradleBuild): Declarations {
  const declared = build.declarations.get(script) ?? {
    plugins: pluginsIn(script, build),
    runtime: artifactsIn(script.all(RUNTIME_SCOPES), build),
    development: artifactsIn(script.all(DEVELOPMENT_SCOPES), build),
    applied: script
      .all('from')
      .filter(({ parent }) => parent?.name === 'apply')
      .flatMap((from) => from.filter(({ text }) => text !== undefined)[0]?.text?.replace(/^\$[\w.{}]+\//, '') ?? []),
  };
  build.declarations.set(script, declared);
  return declared;
}

// Gathers the scripts that configure one Gradle project, and reads their plugins and dependencies.
import { posix } from 'node:path';
import { parseToml } from '../../../text/formats.ts';
import { captures, entriesAt, textAt } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import type { ManifestSource } from '../../manifest.ts';
import { type FileView, type FolderView, fileAt, folderAt } from '../../tree.ts';
import { filesBelow } from './sources.ts';

interface Declarations {
  plugins: string[];
  runtime: string[];
  development: string[];
}

/** What the projects of one build share. */
export interface Build {
  /** By accessor, without `libs.`: a plugin's id, or the artifacts of a library or a bundle. */
  catalog: ReadonlyMap<string, string[]>;
  /** The files that define the build's own plugins, by id. */
  conventions: ReadonlyMap<string, FileView>;
  /** The names in its settings. */
  members: ReadonlySet<string>;
  /** What the root's script gives to all its projects. */
  shared: string;
  /** By a script's code, as hundreds of projects may apply one script. */
  declarations: Map<string, Declarations>;
}

const LOGIC_FOLDERS = ['buildSrc', 'build-logic', 'buildLogic', 'build-conventions', 'gradle/plugins'];
const PLUGIN_ID = /(?:\bid|\bapply|\bplugin\s*[:=])[ (]*['"]([\w.-]+)['"]/g;
const CORE_PLUGIN =
  /^[ \t]*(?:plugins\s*\{\s*)?`?(application|war|java(?:-[a-z-]+)?|maven-publish|checkstyle|pmd)`?[ \t]*(?:[{}]|$)/gm;
const builds = new WeakMap<FolderView, Build>();

const uncommented = (text: string): string => withoutComments(text, 'slashes');
const accessor = (alias: string): string => alias.replace(/[-_]/g, '.');

export function codeOf({ parsed }: ManifestSource, file: FileView | undefined): string {
  return textAt(parsed(file, uncommented)) ?? '';
}

export function scriptIn(folder: FolderView | undefined, name: string): FileView | undefined {
  return fileAt(folder, `${name}.gradle`) ?? fileAt(folder, `${name}.gradle.kts`);
}

function catalogOf(data: unknown): Build['catalog'] {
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

export function buildAt(source: ManifestSource, root: FolderView): Build {
  const known = builds.get(root);
  if (known) return known;
  const catalog = catalogOf(source.parsed(fileAt(root, 'gradle/libs.versions.toml'), parseToml));
  const conventions = new Map<string, FileView>();
  const files = LOGIC_FOLDERS.flatMap((path) => filesBelow(folderAt(root, path)));
  for (const file of files) {
    const name = /^(.+)\.gradle(\.kts)?$/.exec(file.name)?.[1];
    if (name && name !== 'build') conventions.set(name, file);
    if (name !== 'build') continue;
    const registered =
      /\bid\s*=\s*(?:['"]([\w.-]+)['"]|libs\.([\w.]+?)(?:\.asProvider\(\))?\.get\(\)\S*)\s*implementationClass\s*=\s*['"][\w.]*?(\w+)['"]/g;
    for (const [, written, alias = '', className] of codeOf(source, file).matchAll(registered)) {
      const id = written ?? catalog.get(alias)?.[0];
      const definition = files.find((one) => one.name === `${className}.${one.extension}`);
      if (id && definition) conventions.set(id, definition);
    }
  }
  const members = new Set(captures(codeOf(source, scriptIn(root, 'settings')), /[:'"]([\w.-]+)(?=['"])/g));
  const shared = blocksIn(codeOf(source, scriptIn(root, 'build')), 'subprojects|allprojects');
  const build = { catalog, conventions, members, shared, declarations: new Map() };
  builds.set(root, build);
  return build;
}

function pluginsIn(code: string, { catalog }: Build): string[] {
  // `apply false` only fixes a version, and `withId` only waits for a plugin.
  const applied = /\bapply\W+false/.test(code) ? code.replace(/^.*\bapply\W+false.*$/gm, '') : code;
  return [
    ...captures(applied, PLUGIN_ID),
    ...captures(applied, CORE_PLUGIN),
    ...captures(applied, /\bkotlin\("(multiplatform|jvm)"\)/g).map((name) => `org.jetbrains.kotlin.${name}`),
    ...captures(applied, /\b(?:alias|id|apply)[ (]+libs\.(plugins(?:\.(?!get\b)\w+)+)/g).flatMap(
      (alias) => catalog.get(alias) ?? alias.replace('plugins.', ''),
    ),
  ];
}

/** The bodies of the blocks that open with one of these names, at the start of a line. */
export function blocksIn(code: string, names: string): string {
  return captures(code, new RegExp(`^(?:${names})\\s*\\{((?:.*\\}[ \\t]*$)|[\\s\\S]*?^\\})`, 'gm')).join('\n');
}

/** The code, followed by the scripts and the build's own plugins that it applies. */
export function withApplied(source: ManifestSource, code: string, root: FolderView): string[] {
  const build = buildAt(source, root);
  const seen = new Set<FileView>();
  const scripts = [code];
  for (const script of scripts) {
    const paths = captures(script, /\bapply[ (]+from\s*[:=][\w .(]*['"]([^'"\n]+)['"]/g).map((path) =>
      path.replace(/^\$[\w.{}]+\//, ''),
    );
    const files = [
      ...declaredIn(script, build).plugins.map((id) => build.conventions.get(id)),
      ...paths.map(
        (path) => fileAt(root, posix.join(source.folder.path.slice(root.path.length), path)) ?? fileAt(root, path),
      ),
    ];
    for (const file of files) {
      if (!file || seen.has(file)) continue;
      seen.add(file);
      scripts.push(codeOf(source, file));
    }
  }
  return scripts;
}

function artifactsIn(code: string, configurations: string, { catalog }: Build): string[] {
  const after = (notation: string): string[] =>
    captures(code, new RegExp(`\\b(?:${configurations})[ (]+${notation}`, 'g'));
  return [
    ...after(`(?:platform\\()?['"][\\w.-]+:([\\w.-]+)`),
    ...after('group\\W+[\\w.-]+\\W+name\\W+([\\w.-]+)'),
    ...after('libs\\.([\\w.]+)').flatMap((alias) => catalog.get(alias) ?? alias.replaceAll('.', '-')),
  ].map((name) => name.replace(/-jvm$/, ''));
}

export function declaredIn(script: string, build: Build): Declarations {
  const declared = build.declarations.get(script) ?? {
    plugins: pluginsIn(script, build),
    runtime: artifactsIn(script, 'implementation|api|compile|runtimeOnly', build),
    development: artifactsIn(script, '(?:test|\\w+Test)[A-Z]\\w*|compileOnly|developmentOnly', build),
  };
  build.declarations.set(script, declared);
  return declared;
}

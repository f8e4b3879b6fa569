import { posix } from 'node:path';
import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import {
  type ComponentKind,
  type Declared,
  launcher,
  type ManifestFormat,
  type ManifestSource,
  quotedAfter,
} from '../../manifest.ts';
import { type FolderView, fileAt, folderAt, upwardFrom } from '../../tree.ts';
import { blocksIn, buildAt, codeOf, declaredIn, scriptIn, withApplied } from './gradle-scripts.ts';
import { pluginCommands, pluginTools } from './plugins.ts';
import { hasMain, hasTests, isFixture, languageOf, programKind } from './sources.ts';

const FOR_CENTRAL = /sonatype|nexus-?publish|publish-plugin|plugin-publish|vanniktech|nmcp|jreleaser/i;
const REPOSITORY_ADDRESS = /\bmaven\s*(?:\(|\{[^}]{0,300}?\b(?:url|setUrl)\b)[\s=(]*(?:uri\()?['"]?([^\s'")]+)/g;
const RUN_TASKS: readonly [plugin: RegExp, task: string][] = [
  [/^org\.springframework\.boot$/, 'bootRun'],
  [/^io\.quarkus$/, 'quarkusDev'],
  [/^(application|io\.ktor\.plugin|io\.micronaut(\.minimal)?\.application)$/, 'run'],
];
const ANDROID = /(^|\.)android\.?(application|library|dynamic.feature)$/i;
const ANDROID_APP = /(^|\.)android\.?application$/i;
const FOR_REUSE = /^java-(library|gradle-plugin|platform)$|maven.publish|android\.(\w+\.\w+\.)?library$|intellij/;
const JAVA_VERSION =
  /\b(?:JavaLanguageVersion\.of\(|jvmToolchain\(|sourceCompatibility[ =]+(?:JavaVersion\.VERSION_|['"])?)(\d[\d._]*)/;

/** The folders of the projects that it depends on, from the root of the build. */
function projectsIn(code: string, root: FolderView): string[] {
  const plain = (name: string): string => name.replace(/[-_]/g, '').toLowerCase();
  return captures(
    code,
    /\b(?:implementation|api|compile|runtimeOnly)[ (]+project(?:s\.|\([\w =:]*['"])([\w:.-]+)/g,
  ).flatMap(
    (path) =>
      path
        .split(path.includes(':') ? ':' : '.')
        .filter(Boolean)
        .reduce<FolderView | undefined>(
          (outer, part) =>
            outer?.folders.find(({ name }) => name === part) ??
            outer?.folders.find(({ name }) => plain(name) === plain(part)),
          root,
        )?.path ?? [],
  );
}

function readBuildScript(source: ManifestSource): Declared {
  const { text, folder, head } = source;
  const root = upwardFrom(folder).find((above) => scriptIn(above, 'settings')) ?? folder;
  const isMember = root !== folder;
  const settings = isMember ? '' : codeOf(source, scriptIn(root, 'settings'));
  const own = withoutComments(text, 'slashes');
  const build = buildAt(source, root);
  const scripts = withApplied(source, own, root);
  // What the root gives to all its projects may hang on a condition, so it does not say what this one is.
  const allScripts = [...scripts, ...withApplied(source, isMember ? build.shared : '', root)];
  const [code, whole] = [scripts.join('\n'), allScripts.join('\n')];
  const plugins = scripts.flatMap((script) => declaredIn(script, build).plugins);
  const allPlugins = allScripts.flatMap((script) => declaredIn(script, build).plugins);
  // A plugin that is written in code is not followed, but Gradle looks for Checkstyle's rules in a fixed place.
  if (fileAt(root, 'config/checkstyle/checkstyle.xml')) allPlugins.push('checkstyle');
  const applies = (plugin: RegExp): boolean => plugins.some((id) => plugin.test(id));
  const properties = upwardFrom(folder)
    .map((above) => head(fileAt(above, 'gradle.properties')))
    .join('\n');
  const field = (key: string): string | undefined =>
    quotedAfter(own, new RegExp(`^[ \\t]*${key}\\s*=?`)) ?? new RegExp(`^${key} *= *(.+)`, 'im').exec(properties)?.[1];
  // Gradle names a project after its folder, unless the settings say otherwise.
  const artifact = quotedAfter(settings, /rootProject\.name\s*=/) ?? (folder.parent ? folder.name : undefined);
  const group = field('group');
  const isWrapper =
    !folderAt(folder, 'src') && (isMember ? blocksIn(own, 'subprojects') !== '' : /^[ \t]*include\b/m.test(settings));
  const isAndroidApp = applies(ANDROID_APP) || /^[ \t]*applicationId\b/m.test(own);
  const isAndroid = isAndroidApp || applies(ANDROID);
  const isDesktop = /\bcompose\.desktop\s*\{\s*application\b|\bcompose\.desktop\.application\b/.test(code);
  const isMultiplatform = applies(/kotlin\.?multiplatform$/i);
  const hasNoJar = /\bbootJar\b[^}]{0,60}\benabled\s*=\s*false/.test(own);
  const runTask = RUN_TASKS.find(([plugin]) => applies(plugin))?.[1] ?? (isDesktop ? 'run' : undefined);
  const task = isWrapper || hasNoJar ? undefined : runTask;
  const isPublished = !task && applies(FOR_REUSE);
  const isProgram = !isWrapper && (isAndroidApp || task !== undefined || (!isPublished && hasMain(source)));
  const runtime = scripts.flatMap((script) => declaredIn(script, build).runtime);
  const development = allScripts.flatMap((script) => declaredIn(script, build).development);
  // Members are used by path, so an artifact with a member's name is a stranger's, and must not be taken for it.
  const isDistinct = (name: string): boolean => !build.members.has(name);
  const kinds: [boolean, ComponentKind | undefined][] = [
    [isAndroidApp || isDesktop || (isProgram && applies(/javafxplugin$/)), 'app'],
    [!isWrapper && applies(/^war$/), 'server'],
    [isProgram, programKind(folder, runtime)],
  ];
  const gradle = launcher(folder, 'gradlew', 'gradle');
  const checks = pluginCommands(allPlugins, 'gradle', gradle);
  const java = JAVA_VERSION.exec(whole)?.[1];
  return {
    name: group && artifact ? `${group}:${artifact}` : artifact,
    version: field('version') ?? field('versionName'),
    description: field('description'),
    publishesTo: FOR_CENTRAL.test(whole) ? [] : captures(blocksIn(whole, 'publishing'), REPOSITORY_ADDRESS),
    language: languageOf(isWrapper ? (folderAt(folder, 'app') ?? folder) : folder),
    isWrapper,
    isProgram,
    isForReuse: !isProgram && (isPublished || isMember || isMultiplatform),
    kind: kinds.find(([fits]) => fits)?.[1],
    zone: isFixture(folder) ? 'fixture' : applies(/^com\.android\.test$/) ? 'test' : undefined,
    runtime: runtime.filter(isDistinct),
    development: development.filter(isDistinct),
    tools: ['gradle', ...pluginTools(allPlugins)],
    runtimes: java ? [{ name: 'java', version: java.replace('_', '.') }] : [],
    uses: projectsIn(own, root).map((path) => posix.relative(`/${folder.path}`, `/${path}`)),
    commands: {
      // A release build of an Android project needs its signing key.
      build: `${gradle} ${isAndroid ? 'assembleDebug' : 'build'}`,
      test: isWrapper || hasTests(folder) ? `${gradle} ${isMultiplatform ? 'allTests' : 'test'}` : undefined,
      run: task && `${gradle} ${task}`,
      lint: isAndroid ? `${gradle} lint` : checks.lint,
      format: checks.format,
    },
  };
}

/** A build needs no script at its root, and its settings may give each project's script the project's name. */
function readOtherScript(source: ManifestSource): Declared | undefined {
  const { file, folder, text } = source;
  if (scriptIn(folder, 'build')) return undefined;
  if (file === scriptIn(folder, 'settings'))
    return /^[ \t]*include\b/m.test(text) ? readBuildScript({ ...source, text: '' }) : undefined;
  const isNamesake = folder.parent && file.name.replace(/\.gradle(\.kts)?$/, '').endsWith(folder.name);
  const renames = (above: FolderView): boolean => /[bB]uildFile/.test(codeOf(source, scriptIn(above, 'settings')));
  return isNamesake && upwardFrom(folder).some(renames) ? readBuildScript(source) : undefined;
}

const FORMAT = { label: 'Gradle', language: 'Java', registry: 'maven' } as const;

export const GRADLE: readonly ManifestFormat[] = [
  { ...FORMAT, files: ['build.gradle{,.kts}'], marksPackage: true, read: readBuildScript },
  { ...FORMAT, files: ['settings.gradle{,.kts}'], isBuildFile: true, read: readOtherScript },
  { ...FORMAT, files: ['*.gradle{,.kts}'], read: readOtherScript },
];

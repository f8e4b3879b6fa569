import { posix } from 'node:path';
import { present, unique } from '../../../text/lists.ts';
import { captures } from '../../../text/loose-data.ts';
import type { Call } from '../../build-code/call.ts';
import { scanCalls } from '../../build-code/scan.ts';
import {
  type ComponentKind,
  type Declared,
  launcher,
  type ManifestFormat,
  type ManifestSource,
  type Member,
} from '../../manifest.ts';
import { type FolderView, fileAt, folderAt, upwardFrom } from '../../tree.ts';
import { callsOf, declaredIn, gradleBuildAt, RUNTIME_SCOPES, scriptIn, withApplied } from './gradle-scripts.ts';
import { pluginCommands, pluginTools } from './plugins.ts';
import { hasMain, hasTests, isFixture, languageOf, mainClassFiles, programKind } from './sources.ts';

const FOR_CENTRAL = /sonatype|nexus-?publish|publish-plugin|plugin-publish|vanniktech|nmcp|jreleaser/i;
const RUN_TASKS: readonly [plugin: RegExp, task: string][] = [
  [/^org\.springframework\.boot$/, 'bootRun'],
  [/^io\.quarkus$/, 'quarkusDev'],
  [/^(application|io\.ktor\.plugin|io\.micronaut(\.minimal)?\.application)$/, 'run'],
];
const ANDROID = /(^|\.)android\.?(application|library|dynamic.feature)$/i;
const ANDROID_APP = /(^|\.)android\.?application$/i;
const FOR_REUSE = /^java-(library|gradle-plugin|platform)$|maven.publish|android\.(\w+\.\w+\.)?library$|intellij/;
const TASK = /(^|\.)(tasks?|register|named|create|withType|val)\b/;

/** A task has a `group` and a `description` of its own, and a `group` with a block is some plugin's. */
const isProjectSetting = (call: Call): boolean =>
  call.isStatement && call.strings.length > 0 && call.body.length === 0 && !call.enclosing(TASK);

interface ScriptFacts {
  java?: string;
  isForCentral: boolean;
  repositories: string[];
}

/** Hundreds of projects may apply one script. */
const sharedFacts = new WeakMap<Call, ScriptFacts>();

function factsOf(script: Call): ScriptFacts {
  const facts = sharedFacts.get(script) ?? {
    java: script
      .all(/(^|\.)(JavaLanguageVersion\.of|jvmToolchain|sourceCompatibility)$/)
      .flatMap(({ args: [one] }) =>
        captures(one?.text ?? one?.path ?? '', /^(?:JavaVersion\.VERSION_)?(\d[\d._]*)/g),
      )[0],
    isForCentral: script.filter(({ path, text }) => FOR_CENTRAL.test(text ?? path)).length > 0,
    // Inside another block, publishing may hang on a condition.
    repositories: script
      .all('maven')
      .filter((maven) => maven.enclosing('publishing')?.parent === script && !script.parent)
      .flatMap((maven) => {
        const [given] = (maven.all('url setUrl')[0] ?? maven).args;
        const address = given?.name === 'uri' ? given.args[0] : given;
        return address?.text ?? address?.path ?? [];
      }),
  };
  sharedFacts.set(script, facts);
  return facts;
}

/** The folders of the projects that it depends on, from the root of the build. */
function projectsIn(script: Call, root: FolderView): string[] {
  const plain = (name: string): string => name.replace(/[-_]/g, '').toLowerCase();
  const pathOf = (used: Call): string[] =>
    used.path === 'project' ? present([used.value ?? used.setting('path')]) : captures(used.path, /^projects\.(.+)/g);
  return script
    .all(RUNTIME_SCOPES)
    .flatMap(({ args }) => args.flatMap(pathOf))
    .flatMap(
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

/** The projects in the settings that have no `build.gradle`: their script has another name, or the root configures them. */
function membersOf(settings: Call, root: FolderView): Member[] {
  const texts = settings.filter(({ text }) => text !== undefined).map(({ text }) => text);
  return settings
    .all(/^include$/)
    .flatMap(({ strings }) => strings)
    .flatMap((path) => folderAt(root, path.replaceAll(':', '/')) ?? [])
    .flatMap((folder): Member[] => {
      if (folder === root || scriptIn(folder, 'build')) return [];
      const scripts = folder.files.filter(({ name }) => /\.gradle(\.kts)?$/.test(name));
      const place =
        scripts.find(({ name }) => texts.includes(name)) ?? (scripts.length === 0 && folderAt(folder, 'src') && folder);
      return place
        ? [{ place, declaredIn: scriptIn(root, 'settings'), read: (source) => readBuildScript(source) }]
        : [];
    });
}

function readBuildScript(source: ManifestSource, own = scanCalls(source.text, 'gradle')): Declared {
  const { folder, head } = source;
  const root = upwardFrom(folder).find((above) => scriptIn(above, 'settings')) ?? folder;
  const isMember = root !== folder;
  const settings = callsOf(source, isMember ? undefined : scriptIn(root, 'settings'));
  const build = gradleBuildAt(source, root);
  const scripts = withApplied(source, [own], root);
  // What the root gives to all its projects may hang on a condition, so it does not say what this one is.
  const allScripts = [...scripts, ...withApplied(source, isMember ? build.shared : [], root)];
  const facts = allScripts.map(factsOf);
  const plugins = scripts.flatMap((script) => declaredIn(script, build).plugins);
  const allPlugins = unique(allScripts.flatMap((script) => declaredIn(script, build).plugins));
  // A plugin that is written in code is not followed, but Gradle looks for Checkstyle's rules in a fixed place.
  if (fileAt(root, 'config/checkstyle/checkstyle.xml')) allPlugins.push('checkstyle');
  const applies = (plugin: RegExp): boolean => plugins.some((id) => plugin.test(id));
  const properties = upwardFrom(folder)
    .map((above) => head(fileAt(above, 'gradle.properties')))
    .join('\n');
  const field = (key: string): string | undefined =>
    own.filter((one) => one.path === key && isProjectSetting(one))[0]?.value ??
    new RegExp(`^${key} *= *(.+)`, 'im').exec(properties)?.[1];
  // Gradle names a project after its folder, unless the settings say otherwise.
  const artifact = settings.setting(/^rootProject\.name$/) ?? (folder.parent ? folder.name : undefined);
  const group = field('group');
  const isWrapper =
    !folderAt(folder, 'src') &&
    (isMember ? own.body.some(({ path }) => path === 'subprojects') : settings.has(/^include$/));
  const isAndroidApp = applies(ANDROID_APP) || own.all(/^applicationId$/).some(({ isStatement }) => isStatement);
  const isAndroid = isAndroidApp || applies(ANDROID);
  const isDesktop = scripts.some((script) =>
    script.all(/^compose\.desktop(\.application\b|$)/).some((one) => one.name !== 'desktop' || one.has('application')),
  );
  const isMultiplatform = applies(/kotlin\.?multiplatform$/i);
  const hasNoJar = own
    .filter(({ path, value }) => /\bbootJar\b/.test(path) || value === 'bootJar')
    .some((jar) =>
      [jar, ...jar.all('enabled')].some(({ name, args }) => name === 'enabled' && args[0]?.path === 'false'),
    );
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
  const java = facts.find((one) => one.java)?.java;
  return {
    name: group && artifact ? `${group}:${artifact}` : artifact,
    version: field('version') ?? field('versionName'),
    description: field('description'),
    publishesTo: facts.some((one) => one.isForCentral) ? [] : facts.flatMap((one) => one.repositories),
    language: languageOf(isWrapper ? (folderAt(folder, 'app') ?? folder) : folder),
    isWrapper,
    isProgram,
    frameworks: present([
      isAndroid && 'android',
      applies(/^org\.springframework\.boot$/) && !isWrapper && 'spring-boot',
    ]),
    entryPoints: mainClassFiles(source.text),
    members: membersOf(settings, folder),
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
  const { file, folder } = source;
  if (scriptIn(folder, 'build')) return undefined;
  if (file === scriptIn(folder, 'settings'))
    return callsOf(source, file).has(/^include$/) ? readBuildScript(source, scanCalls('', 'gradle')) : undefined;
  const isNamesake = folder.parent && file.name.replace(/\.gradle(\.kts)?$/, '').endsWith(folder.name);
  const renames = (above: FolderView): boolean => callsOf(source, scriptIn(above, 'settings')).has(/[bB]uildFile/);
  return isNamesake && upwardFrom(folder).some(renames) ? readBuildScript(source) : undefined;
}

const FORMAT = { label: 'Gradle', language: 'Java', registry: 'maven' } as const;

export const GRADLE: readonly ManifestFormat[] = [
  { ...FORMAT, files: ['build.gradle{,.kts}'], marksPackage: true, read: readBuildScript },
  { ...FORMAT, files: ['settings.gradle{,.kts}'], isBuildFile: true, read: readOtherScript },
  { ...FORMAT, files: ['*.gradle{,.kts}'], read: readOtherScript },
];

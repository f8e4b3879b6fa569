import { parseXml } from '../../../text/formats.ts';
import { present } from '../../../text/lists.ts';
import { at, listAt, textAt } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import { type Declared, launcher, type ManifestFormat, type ManifestSource } from '../../manifest.ts';
import { fileAt, upwardFrom } from '../../tree.ts';
import { pluginCommands, pluginTools } from './plugins.ts';
import { hasMain, hasTests, isFixture, languageOf, mainClassFiles, programKind } from './sources.ts';

/** The project, then those of its parents that lie in the folders above it. */
function lineageOf(project: unknown, { folder, parsed }: ManifestSource): unknown[] {
  const lineage = [project];
  for (const above of upwardFrom(folder.parent)) {
    const candidate = at(parsed(fileAt(above, 'pom.xml'), parseXml), 'project');
    const wanted = textAt(lineage.at(-1), 'parent', 'artifactId');
    if (wanted && textAt(candidate, 'artifactId') === wanted) lineage.push(candidate);
  }
  return lineage;
}

/** A module cannot find its siblings until they are installed, unless it is built from the top along with them. */
function reactorOptions({ folder, parsed }: ManifestSource, artifact: string | undefined): string {
  const top = upwardFrom(folder).findLastIndex((above) =>
    at(parsed(fileAt(above, 'pom.xml'), parseXml), 'project', 'modules'),
  );
  return top > 0 && artifact ? ` -f ${'../'.repeat(top)}pom.xml -pl ${shellWord(`:${artifact}`)} -am` : '';
}

function readPom(source: ManifestSource): Declared {
  const project = at(parseXml(source.text), 'project');
  if (project === undefined) throw new Error('has no <project> element');
  const lineage = lineageOf(project, source);
  const inherited = (...path: string[]): string | undefined => lineage.map((pom) => textAt(pom, ...path)).find(Boolean);
  const resolved = (value: string | undefined): string | undefined => {
    const text = value?.replace(
      /\$\{([^}]+)\}/g,
      (whole, key: string) => inherited('properties', key) ?? textAt({ project }, ...key.split('.')) ?? whole,
    );
    return text?.includes('${') ? undefined : text;
  };
  const coordinate = (key: string): string | undefined =>
    resolved(textAt(project, key) ?? textAt(project, 'parent', key));
  const [group, artifact] = [coordinate('groupId'), resolved(textAt(project, 'artifactId'))];
  const artifacts = (items: unknown[]): string[] => items.flatMap((item) => textAt(item, 'artifactId') ?? []);
  const dependencies = listAt(project, 'dependencies', 'dependency');
  const isRuntime = (dependency: unknown): boolean =>
    !/^(test|provided)$/.test(textAt(dependency, 'scope') ?? '') && textAt(dependency, 'optional') !== 'true';
  const pluginsOf = (pom: unknown): string[] => artifacts(listAt(pom, 'build', 'plugins', 'plugin'));
  const [plugins, allPlugins] = [pluginsOf(project), lineage.flatMap(pluginsOf)];
  const runtime = artifacts(dependencies.filter(isRuntime));
  const packaging = textAt(project, 'packaging');
  const maven = launcher(source.folder, 'mvnw', 'mvn');
  const isWrapper = packaging === 'pom';
  const isPublished =
    packaging === 'maven-plugin' ||
    /-(starter|plugin|autoconfigure)\b/.test(artifact ?? '') ||
    lineage.some((pom) => at(pom, 'distributionManagement')) ||
    /<artifactId>(maven-(source|gpg|javadoc)|(central-publishing|nexus-staging)-maven)-plugin</.test(source.text);
  const goalIn = (some: string[]): string | undefined => some.map((plugin) => RUN_GOALS.get(plugin)).find(Boolean);
  const startsItself = goalIn(plugins) !== undefined || /<(mainClass|Main-Class|start-class)>/.test(source.text);
  const isProgram =
    !isWrapper && (startsItself || ((!isPublished || goalIn(allPlugins) !== undefined) && hasMain(source)));
  // A parent's plugin reaches every module, but runs only those with a program.
  const goal = isProgram ? goalIn([...plugins, ...allPlugins]) : undefined;
  const java = JAVA_PROPERTIES.map((key) => resolved(inherited('properties', key))).find(Boolean);
  const usesSibling = dependencies.some(
    (dependency) =>
      resolved(textAt(dependency, 'groupId')) === group || textAt(dependency, 'groupId')?.includes('project.'),
  );
  const deployedTo = inherited('distributionManagement', 'repository', 'url');
  const goesToCentral = deployedTo && JSON.stringify(lineage).includes('central-publishing-maven-plugin');
  const reactor = usesSibling ? reactorOptions(source, artifact) : '';
  return {
    name: group && artifact ? `${group}:${artifact}` : artifact,
    version: coordinate('version'),
    description: resolved(textAt(project, 'description')),
    licence: lineage.map((pom) => textAt(listAt(pom, 'licenses', 'license')[0], 'name')).find(Boolean),
    isPrivate: inherited('properties', 'maven.deploy.skip') === 'true',
    publishesTo: goesToCentral ? [] : present([resolved(deployedTo) ?? deployedTo]),
    language: languageOf(source.folder),
    isWrapper,
    isProgram,
    entryPoints: mainClassFiles(source.text),
    // A module names a folder or a file.
    members: [project, ...listAt(project, 'profiles', 'profile')]
      .flatMap((scope) => listAt(scope, 'modules', 'module'))
      .flatMap((module) => fileAt(source.folder, textAt(module)?.replace(/^\.\//, '') ?? '') ?? [])
      .map((place) => ({ place, read: readPom })),
    isForReuse: !isProgram && (isWrapper || isPublished || lineage.length > 1),
    kind: packaging === 'war' ? 'server' : isProgram ? programKind(source.folder, runtime) : undefined,
    zone: isFixture(source.folder) ? 'fixture' : undefined,
    tools: ['mvn', ...pluginTools(allPlugins)],
    runtimes: java ? [{ name: 'java', version: java }] : [],
    runtime,
    development: artifacts(dependencies.filter((dependency) => !isRuntime(dependency))),
    links: {
      repository: resolved(inherited('scm', 'url') ?? inherited('scm', 'connection')),
      homepage: resolved(inherited('url')),
      issues: resolved(inherited('issueManagement', 'url')),
    },
    commands: {
      build: `${maven} package${reactor}`,
      test: isWrapper || hasTests(source.folder) ? `${maven} test${reactor}` : undefined,
      run: goal && `${maven} ${goal}`,
      ...pluginCommands(allPlugins, 'maven', maven),
    },
  };
}

const JAVA_PROPERTIES = ['maven.compiler.release', 'java.version', 'maven.compiler.source', 'maven.compiler.target'];

const RUN_GOALS: ReadonlyMap<string, string> = new Map([
  ['spring-boot-maven-plugin', 'spring-boot:run'],
  ['quarkus-maven-plugin', 'quarkus:dev'],
  ['micronaut-maven-plugin', 'mn:run'],
  ['jetty-maven-plugin', 'jetty:run'],
  ['javafx-maven-plugin', 'javafx:run'],
  ['liberty-maven-plugin', 'liberty:dev'],
]);

export const MAVEN: readonly ManifestFormat[] = [
  { label: 'Maven', language: 'Java', registry: 'maven', files: ['pom.xml'], marksPackage: true, read: readPom },
];

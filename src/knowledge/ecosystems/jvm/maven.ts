import { parseXml } from '../../../text/formats.ts';
import { at, listAt, textAt } from '../../../text/loose-data.ts';
import { type Declared, launcher, type ManifestFormat, type ManifestSource } from '../../manifest.ts';
import { fileAt, upwardFrom } from '../../tree.ts';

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
  const plugins = artifacts(listAt(project, 'build', 'plugins', 'plugin'));
  const packaging = textAt(project, 'packaging');
  const maven = launcher(source.folder, 'mvnw', 'mvn');
  const goal = packaging === 'pom' ? undefined : plugins.map((plugin) => RUN_GOALS.get(plugin)).find(Boolean);
  const isProgram = goal !== undefined || (packaging !== 'pom' && source.text.includes('<mainClass>'));
  return {
    name: group && artifact ? `${group}:${artifact}` : artifact,
    version: coordinate('version'),
    description: resolved(textAt(project, 'description')),
    licence: lineage.map((pom) => textAt(listAt(pom, 'licenses', 'license')[0], 'name')).find(Boolean),
    isPrivate: inherited('properties', 'maven.deploy.skip') === 'true',
    isWrapper: packaging === 'pom',
    isProgram,
    isForReuse: !isProgram && (packaging === 'pom' || /-(starter|plugin|autoconfigure)\b/.test(artifact ?? '')),
    kind: packaging === 'war' ? 'server' : undefined,
    runtime: artifacts(dependencies.filter(isRuntime)),
    development: artifacts(dependencies.filter((dependency) => !isRuntime(dependency))),
    links: {
      repository: resolved(inherited('scm', 'url') ?? inherited('scm', 'connection')),
      homepage: resolved(inherited('url')),
      issues: resolved(inherited('issueManagement', 'url')),
    },
    commands: { build: `${maven} package`, test: `${maven} test`, run: goal && `${maven} ${goal}` },
  };
}

const RUN_GOALS: ReadonlyMap<string, string> = new Map([
  ['spring-boot-maven-plugin', 'spring-boot:run'],
  ['quarkus-maven-plugin', 'quarkus:dev'],
  ['micronaut-maven-plugin', 'mn:run'],
  ['jetty-maven-plugin', 'jetty:run'],
]);

export const MAVEN: readonly ManifestFormat[] = [
  { label: 'Maven', language: 'Java', registry: 'maven', files: ['pom.xml'], marksPackage: true, read: readPom },
];

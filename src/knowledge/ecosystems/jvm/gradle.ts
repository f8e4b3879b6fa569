import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { type Declared, launcher, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { fileAt, folderAt, upwardFrom } from '../../tree.ts';

const RUN_TASKS: readonly [plugin: RegExp, task: string][] = [
  [/['"]org\.springframework\.boot['"](?!.*apply\W+false)/, 'bootRun'],
  [/['"]io\.quarkus['"](?!.*apply\W+false)/, 'quarkusDev'],
  [/(\bid|plugin:)[ (]*['"]application['"]|^[ \t]*application\s*(\{|$)/m, 'run'],
];

function readBuildScript({ text, folder, head }: ManifestSource): Declared {
  const code = withoutComments(text, 'slashes');
  const settingsFile = fileAt(folder, 'settings.gradle') ?? fileAt(folder, 'settings.gradle.kts');
  const settings = withoutComments(head(settingsFile), 'slashes');
  const properties = upwardFrom(folder)
    .map((above) => head(fileAt(above, 'gradle.properties')))
    .join('\n');
  const field = (key: string): string | undefined =>
    quotedAfter(code, new RegExp(`^[ \\t]*${key}\\s*=?`)) ?? new RegExp(`^${key} *= *(.+)`, 'im').exec(properties)?.[1];
  // Gradle names a project after its folder, unless the settings say otherwise.
  const artifact = quotedAfter(settings, /rootProject\.name\s*=/) ?? (folder.parent ? folder.name : undefined);
  const group = field('group');
  const artifactsIn = (configuration: string): string[] => [
    ...captures(code, new RegExp(`\\b(?:${configuration})[ (]+(?:platform\\()?['"][\\w.-]+:([\\w.-]+)`, 'g')),
    ...captures(code, new RegExp(`\\b(?:${configuration})[ (]+group\\W+[\\w.-]+\\W+name\\W+([\\w.-]+)`, 'g')),
    ...captures(code, new RegExp(`\\b(?:${configuration})[ (]+libs\\.([\\w.]+)`, 'g')).map((alias) =>
      alias.replaceAll('.', '-'),
    ),
  ];
  const gradle = launcher(folder, 'gradlew', 'gradle');
  const task = RUN_TASKS.find(([plugin]) => plugin.test(code))?.[1];
  return {
    name: group && artifact ? `${group}:${artifact}` : artifact,
    version: field('version'),
    description: field('description'),
    language: folderAt(folder, 'src/main/kotlin') ? 'Kotlin' : undefined,
    isWrapper: /^[ \t]*include\b/m.test(settings) && !folderAt(folder, 'src'),
    isProgram: task !== undefined,
    isForReuse: !task && /java-library|maven-publish|java-gradle-plugin/.test(code),
    runtime: artifactsIn('implementation|api|compile|runtimeOnly'),
    development: artifactsIn('(?:test|\\w+Test)[A-Z]\\w*|compileOnly|developmentOnly'),
    commands: { build: `${gradle} build`, test: `${gradle} test`, run: task && `${gradle} ${task}` },
  };
}

export const GRADLE: readonly ManifestFormat[] = [
  {
    label: 'Gradle',
    language: 'Java',
    registry: 'maven',
    files: ['build.gradle{,.kts}'],
    marksPackage: true,
    read: readBuildScript,
  },
];

// What the plugins of Maven, Gradle and sbt say about a project.
import type { Commands } from '../../manifest.ts';

interface ToolPlugin {
  tool: string;
  /** Tested against a plugin's id or artifact. */
  plugin: RegExp;
  gradle?: Commands;
  maven?: Commands;
}

/** For each job, the first row with a command gives it. */
const TOOL_PLUGINS: readonly ToolPlugin[] = [
  { tool: 'detekt', plugin: /detekt/, gradle: { lint: 'detekt' }, maven: { lint: 'detekt:check' } },
  {
    tool: 'ktlint',
    plugin: /gradle\.ktlint$|^ktlint-maven-plugin$/,
    gradle: { lint: 'ktlintCheck', format: 'ktlintFormat' },
    maven: { lint: 'ktlint:check', format: 'ktlint:format' },
  },
  { tool: 'ktlint', plugin: /kotlinter$/, gradle: { lint: 'lintKotlin', format: 'formatKotlin' } },
  { tool: 'checkstyle', plugin: /checkstyle/, gradle: { lint: 'check' }, maven: { lint: 'checkstyle:check' } },
  { tool: 'pmd', plugin: /\bpmd\b/, gradle: { lint: 'check' }, maven: { lint: 'pmd:check' } },
  { tool: 'spotbugs', plugin: /spotbugs/, gradle: { lint: 'check' }, maven: { lint: 'compile spotbugs:check' } },
  { tool: 'codenarc', plugin: /codenarc/, gradle: { lint: 'check' } },
  {
    tool: 'spotless',
    plugin: /spotless/,
    gradle: { lint: 'spotlessCheck', format: 'spotlessApply' },
    maven: { lint: 'spotless:check', format: 'spotless:apply' },
  },
  {
    tool: 'spring-javaformat',
    plugin: /spring.javaformat/,
    gradle: { lint: 'checkFormat', format: 'format' },
    maven: { format: 'spring-javaformat:apply' },
  },
  {
    tool: 'google-java-format',
    plugin: /sherter\.google-java-format$|^fmt-maven-plugin$/,
    gradle: { format: 'googleJavaFormat' },
    maven: { format: 'fmt:format' },
  },
  { tool: 'palantir-java-format', plugin: /palantir\.java-format$/ },
  { tool: 'formatter-maven-plugin', plugin: /^formatter-maven-plugin$/, maven: { format: 'formatter:format' } },
  { tool: 'ktfmt', plugin: /ktfmt/, gradle: { format: 'ktfmtFormat' } },
  { tool: 'errorprone', plugin: /errorprone/ },
  { tool: 'nullaway', plugin: /nullaway/ },
  { tool: 'checker-framework', plugin: /^org\.checkerframework$/ },
  { tool: 'dependency-check', plugin: /owasp\.dependencycheck$|^dependency-check-maven$|^sbt-dependency-check$/ },
  { tool: 'scalafmt', plugin: /scalafmt/ },
  { tool: 'scalafix', plugin: /scalafix/ },
  { tool: 'scalastyle', plugin: /scalastyle/ },
  { tool: 'wartremover', plugin: /wartremover/ },
];

const rowsFor = (plugins: readonly string[]): ToolPlugin[] =>
  TOOL_PLUGINS.filter(({ plugin }) => plugins.some((id) => plugin.test(id)));

export function pluginTools(plugins: readonly string[]): string[] {
  return rowsFor(plugins).map(({ tool }) => tool);
}

export function pluginCommands(plugins: readonly string[], builder: 'gradle' | 'maven', launcher: string): Commands {
  const offered = rowsFor(plugins).map((row) => row[builder]);
  const command = (job: 'lint' | 'format'): string | undefined => {
    const task = offered.find((tasks) => tasks?.[job])?.[job];
    return task && `${launcher} ${task}`;
  };
  return { lint: command('lint'), format: command('format') };
}

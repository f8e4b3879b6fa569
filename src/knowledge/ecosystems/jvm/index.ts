// Java, Kotlin, Scala and Groovy.

import { words } from '../../../text/lists.ts';
import type { Pack, Tool, ToolCategory } from '../../schema.ts';
import { numberedWithSql } from '../../signs.ts';
import { DRIVERS } from './drivers.ts';
import { GRADLE } from './gradle.ts';
import { MAVEN } from './maven.ts';
import { PORT_SETTINGS } from './ports.ts';
import { SBT } from './sbt.ts';
import { TESTS } from './tests.ts';

/** Tools with no file of their own, which only a build script shows. */
const declaredOnly = (category: ToolCategory, names: string): Tool[] =>
  words(names).map((name) => ({ name, category }));

export const jvm: Pack = {
  manifests: [...GRADLE, ...MAVEN, ...SBT],
  tools: [
    { name: 'ant', category: 'build', label: 'Ant', files: ['build.xml'] },
    {
      name: 'gradle',
      category: 'package-manager',
      listedAs: 'build',
      label: 'Gradle settings',
      files: ['settings.gradle{,.kts}'],
    },
    { name: 'scalafmt', category: 'format', label: 'Scalafmt', files: ['.scalafmt{,[._-]*}'] },
    { name: 'checkstyle', category: 'lint', label: 'Checkstyle', files: ['checkstyle.xml'] },
    { name: 'detekt', category: 'lint', files: ['detekt{,-config}.{yml,yaml}'] },
    {
      name: 'detekt',
      category: 'lint',
      files: ['config.yml'],
      inFolder: ['**/detekt/'],
      sample: 'detekt/config.yml',
    },
    { name: 'spotbugs', category: 'lint', label: 'SpotBugs', files: ['spotbugs-{exclude,include}.xml'] },
    { name: 'pmd', category: 'lint', label: 'PMD', files: ['pmd{,-ruleset,-rules}.xml'] },
    { name: 'scalafix', category: 'lint', label: 'Scalafix', files: ['.scalafix.conf'] },
    { name: 'scalastyle', category: 'lint', label: 'Scalastyle', files: ['scalastyle-config.xml'] },
    {
      name: 'mill',
      category: 'package-manager',
      label: 'Mill build',
      files: ['build.mill', '.mill-version'],
      listedAs: 'build',
    },
    ...declaredOnly('package-manager', 'mvn sbt'),
    ...declaredOnly('lint', 'ktlint codenarc errorprone wartremover'),
    ...declaredOnly(
      'format',
      'spotless spring-javaformat google-java-format palantir-java-format formatter-maven-plugin ktfmt',
    ),
    ...declaredOnly('typecheck', 'nullaway checker-framework'),
    ...declaredOnly('security', 'dependency-check'),
    {
      name: 'spring',
      category: 'env',
      label: 'Application settings',
      files: ['application{,-*}.{properties,yml,yaml}'],
    },
  ],
  versionFiles: [
    { runtime: 'java', files: ['.java-version'] },
    { runtime: 'java', files: ['.sdkmanrc'], version: /^java *= *(\S+)/m },
    { runtime: 'java', files: ['system.properties'], version: /^java\.runtime\.version *= *(\S+)/m },
  ],
  drivers: DRIVERS,
  frameworks: [
    {
      kind: 'server',
      names: words(`spring-boot-starter-web spring-boot-starter-webmvc spring-boot-starter-webflux quarkus-rest
        quarkus-rest-jackson quarkus-resteasy quarkus-resteasy-jackson quarkus-resteasy-reactive
        spring-boot-starter-jersey spring-boot-starter-data-rest spring-boot-starter-websocket
        spring-cloud-config-server spring-cloud-starter-gateway spring-cloud-starter-netflix-eureka-server
        quarkus-vertx-http quarkus-grpc micronaut-http-server-netty ktor-server-core ktor-server-netty
        dropwizard-core javalin vertx-web http4s-ember-server akka-http pekko-http ktor-server-cio
        grpc-server-spring-boot-starter spring-grpc-spring-boot-starter spring-boot-starter-grpc-server
        spring-cloud-starter-gateway-server-webflux helidon-webserver jooby-netty spark-java armeria zio-http
        http4s-blaze-server http4k-server-jetty http4k-server-netty http4k-server-undertow jetty-server undertow-core`),
    },
  ],
  folders: [
    { means: 'cache', names: ['.gradle', '.kotlin', '.bloop', '.metals'] },
    { means: 'upkeep', names: ['buildSrc', 'build-logic'], beside: ['{build,settings}.gradle{,.kts}'] },
    { means: 'upkeep', names: ['project'], beside: ['build.sbt'] },
    { means: 'fixture', names: ['archetype-resources', 'sbt-test'] },
    { means: 'test', names: ['*[a-z]Test', 'testFixtures', 'test{Debug,Release}'], within: 'src' },
    { means: 'test', names: ['{smoke,system,integration}-test{,s}'], beside: ['settings.gradle{,.kts}', 'pom.xml'] },
    { means: 'generated', names: ['target'], beside: ['pom.xml', 'build.sbt'] },
    { means: 'generated', names: ['build'], beside: ['build.gradle{,.kts}'] },
    { means: 'test', names: ['{android,common,jvm,js,ios,native}Test'] },
  ],
  sourceRoots: [/(^|\/)src\/\w+\/(java|kotlin|scala|groovy)\//],
  shippedRoots: ['**/src/main/{java,kotlin,scala,groovy}/**'],
  languages: [
    {
      name: 'Scala',
      signs: { sc: /^[ \t]*(import [\w$]+\.|(val|def|object|trait|case class) \w|println\(|\/\/> using )/m },
    },
    { name: 'FreeMarker', signs: { ftl: /<[#@]\w/ } },
  ],
  testFiles: ['*[a-z0-9]Test{,s}.{java,kt,scala,groovy}'],
  buildScripts: ['{gradlew,mvnw}{,.bat,.cmd}', '*.sbt', '*.gradle.kts'],
  buildWrappers: ['{gradle,maven}-wrapper.jar', 'sbt-launch*.jar'],
  tests: TESTS,
  portSettings: PORT_SETTINGS,
  migrations: [
    { framework: 'Flyway', path: /\/[VR][\d._]*__[^/]+\.(sql|java|kt)$/ },
    { framework: 'Liquibase', path: /\.(xml|ya?ml|json|sql)$/, content: /databaseChangeLog|liquibase formatted/ },
    numberedWithSql('java|kt'),
  ],
  orms: [
    { framework: 'Room', extensions: ['java', 'kt'], content: /androidx\.room[\s\S]*^@Entity\b/m },
    { framework: 'JPA', extensions: ['java', 'kt'], content: /^@Entity\b/m },
  ],
  sqlExtensions: ['sq'],
  docsGenerators: [{ name: 'Javadoc', sign: /Generated by javadoc/i }],
  shell: [
    {
      commands: { build: 'javac' },
      taskRunners: 'gradle gradlew mvn mvnw',
    },
  ],
  communityTags: words('java kotlin scala maven gradle'),
};

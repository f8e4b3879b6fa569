import type { Call } from '../../build-code/call.ts';
import { scanCalls } from '../../build-code/scan.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { fileAt, folderAt } from '../../tree.ts';
import { pluginTools } from './plugins.ts';
import { hasMain, hasTests, isFixture } from './sources.ts';

const wrappedString = (call: Call | undefined): Call | undefined =>
  call && /^\w+$/.test(call.path) ? wrappedString(call.args[0]) : call?.path ? undefined : call;

/** Each `"group" %% "name" % version % scope`. */
function modulesIn(code: Call): { name: string; isForTests: boolean }[] {
  const after = (call: Call | undefined): Call | undefined =>
    call?.next?.path.startsWith('%') ? call.next.next : undefined;
  const inner = new Set(code.filter(({ path }) => path.startsWith('%')).map(({ next }) => next));
  return code
    .filter((one) => one.text !== undefined && !inner.has(one))
    .flatMap((group) => {
      const [name, version] = [after(group), after(after(group))];
      const scope = after(version);
      return name?.text && version
        ? { name: name.text, isForTests: /^test/i.test(scope?.text ?? scope?.path ?? '') }
        : [];
    });
}

function readBuild(source: ManifestSource): Declared | undefined {
  const { text, folder, head } = source;
  // That one builds the build.
  if (folder.name === 'project' && fileAt(folder.parent, 'build.sbt')) return undefined;
  const code = scanCalls(text, 'scala');
  // The string may be wrapped, as in `Some(url("…"))`.
  const setting = (key: string): string | undefined =>
    code.all(key).flatMap((one) => (one.operator === ':=' && wrappedString(one.args[0])?.value) || [])[0];
  const [group, artifact] = [setting('organization'), setting('name')];
  const dependencies = modulesIn(code);
  const isPlay = code.all('enablePlugins').some((call) => call.has('PlayScala PlayJava'));
  const plugins = modulesIn(scanCalls(head(fileAt(folder, 'project/plugins.sbt')), 'scala')).map(({ name }) => name);
  const tools = pluginTools(plugins);
  const isDefinition = ({ parent }: Call): boolean => (parent?.path === '(' ? parent.parent : parent)?.operator === '=';
  const isWrapper =
    !folderAt(folder, 'src') &&
    (code.has('aggregate') || (!isPlay && code.all(/^(cross)?project\b/i).some(isDefinition)));
  const isPublished = code.has('publishTo crossScalaVersions developers') || plugins.includes('sbt-ci-release');
  const isProgram =
    !isWrapper &&
    (isPlay || code.has('mainClass JavaAppPackaging JavaServerAppPackaging') || (!isPublished && hasMain(source)));
  const scala = setting('scalaVersion');
  return {
    name: group && artifact ? `${group}:${artifact}` : artifact,
    version: setting('version'),
    description: setting('description'),
    publishesTo: code.all('publishTo').flatMap((call) => call.all('at')[0]?.next?.text ?? []),
    isWrapper,
    zone: isFixture(folder) ? 'fixture' : undefined,
    tools: ['sbt', ...tools],
    runtimes: scala ? [{ name: 'scala', version: scala }] : [],
    isProgram,
    isForReuse: !isProgram && isPublished,
    kind: isPlay ? 'server' : undefined,
    runtime: dependencies.flatMap(({ name, isForTests }) => (isForTests ? [] : name)),
    development: dependencies.flatMap(({ name, isForTests }) => (isForTests ? name : [])),
    links: { homepage: setting('homepage') },
    commands: {
      build: 'sbt compile',
      test: isWrapper || hasTests(folder) ? 'sbt test' : undefined,
      run: isProgram ? 'sbt run' : undefined,
      lint: tools.includes('scalafix') ? 'sbt "scalafixAll --check"' : undefined,
      format: tools.includes('scalafmt') ? 'sbt scalafmtAll' : undefined,
    },
  };
}

export const SBT: readonly ManifestFormat[] = [
  { label: 'sbt', language: 'Scala', registry: 'maven', files: ['build.sbt'], marksPackage: true, read: readBuild },
];

import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { fileAt, folderAt } from '../../tree.ts';
import { pluginTools } from './plugins.ts';
import { hasMain, hasTests, isFixture } from './sources.ts';

function readBuild(source: ManifestSource): Declared | undefined {
  const { text, folder, head } = source;
  // That one builds the build.
  if (folder.name === 'project' && fileAt(folder.parent, 'build.sbt')) return undefined;
  const code = withoutComments(text, 'slashes');
  const setting = (key: string): string | undefined => quotedAfter(code, new RegExp(`\\b${key}\\s*:=[ \\w(]{0,80}`));
  const [group, artifact] = [setting('organization'), setting('name')];
  const dependencies = [...code.matchAll(/"[\w.-]+"\s*%{1,3}\s*"([\w.-]+)"\s*%\s*[^\s,)]+(\s*%\s*"?test)?/gi)];
  const isPlay = /enablePlugins\([^)]{0,500}Play(Scala|Java)/.test(code);
  const plugins = captures(
    withoutComments(head(fileAt(folder, 'project/plugins.sbt')), 'slashes'),
    /%\s*"([\w-]+)"\s*%/g,
  );
  const tools = pluginTools(plugins);
  const isWrapper =
    !folderAt(folder, 'src') && (code.includes('.aggregate(') || (!isPlay && /=\s*\(?(cross)?project\b/i.test(code)));
  const isPublished = /\b(publishTo|crossScalaVersions|developers)\b/.test(code) || plugins.includes('sbt-ci-release');
  const isProgram =
    !isWrapper && (isPlay || /\bmainClass\b|Java(Server)?AppPackaging/.test(code) || (!isPublished && hasMain(source)));
  const scala = quotedAfter(code, /\bscalaVersion\s*:=/);
  return {
    name: group && artifact ? `${group}:${artifact}` : artifact,
    version: setting('version'),
    description: setting('description'),
    publishesTo: captures(code, /\bpublishTo\s*:=[^\n]{0,200}?\bat\s+"([^"]+)/g),
    isWrapper,
    zone: isFixture(folder) ? 'fixture' : undefined,
    tools: ['sbt', ...tools],
    runtimes: scala ? [{ name: 'scala', version: scala }] : [],
    isProgram,
    isForReuse: !isProgram && isPublished,
    kind: isPlay ? 'server' : undefined,
    runtime: dependencies.flatMap(([, name, scope]) => (name && !scope ? name : [])),
    development: dependencies.flatMap(([, name, scope]) => (name && scope ? name : [])),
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

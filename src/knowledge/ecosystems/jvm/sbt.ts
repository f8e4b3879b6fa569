import { withoutComments } from '../../comments.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { folderAt } from '../../tree.ts';

function readBuild({ text, folder }: ManifestSource): Declared {
  const code = withoutComments(text, 'slashes');
  const setting = (key: string): string | undefined => quotedAfter(code, new RegExp(`\\b${key}\\s*:=[ \\w(]{0,80}`));
  const [group, artifact] = [setting('organization'), setting('name')];
  const dependencies = [...code.matchAll(/"[\w.-]+"\s*%{1,3}\s*"([\w.-]+)"\s*%\s*[^\s,)]+(\s*%\s*"?test)?/gi)];
  const isPlay = /enablePlugins\([^)]{0,500}Play(Scala|Java)/.test(code);
  const isProgram = isPlay || /\bmainClass\b|JavaAppPackaging/.test(code);
  return {
    name: group && artifact ? `${group}:${artifact}` : artifact,
    version: setting('version'),
    description: setting('description'),
    isWrapper: code.includes('.aggregate(') && !folderAt(folder, 'src'),
    isProgram,
    isForReuse: !isProgram && /\b(publishTo|crossScalaVersions|developers)\b/.test(code),
    kind: isPlay ? 'server' : undefined,
    runtime: dependencies.flatMap(([, name, scope]) => (name && !scope ? name : [])),
    development: dependencies.flatMap(([, name, scope]) => (name && scope ? name : [])),
    links: { homepage: setting('homepage') },
    commands: { build: 'sbt compile', test: 'sbt test', run: isProgram ? 'sbt run' : undefined },
  };
}

export const SBT: readonly ManifestFormat[] = [
  { label: 'sbt', language: 'Scala', registry: 'maven', files: ['build.sbt'], marksPackage: true, read: readBuild },
];

import { parseYaml } from '../../../text/formats.ts';
import { at, entriesAt, keysAt, textAt } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { commandsOf } from '../../tasks/choose.ts';
import { fileAt, folderAt, hasFile } from '../../tree.ts';

const PLATFORMS = ['android', 'ios', 'macos', 'windows', 'linux'];

function readPubspec({ text, folder, parsed }: ManifestSource): Declared {
  const data = parseYaml(text);
  const [runtime, development] = [keysAt(data, 'dependencies'), keysAt(data, 'dev_dependencies')];
  const tool =
    [...runtime, ...development].some((name) => /^flutter(_test)?$/.test(name)) || at(data, 'environment', 'flutter')
      ? 'flutter'
      : 'dart';
  // An app with flavours has an entry for each, and none that `flutter run` finds by itself.
  const isApp = tool === 'flutter' && hasFile(folderAt(folder, 'lib'), /^main(_\w+)?\.dart$/);
  const isWebOnly = folderAt(folder, 'web') && !PLATFORMS.some((name) => folderAt(folder, name));
  const isProgram = isApp || hasFile(folderAt(folder, 'bin'), /\.dart$/);
  // A bare `dart run` only finds the script that is named after the package.
  const scripts = folderAt(folder, 'bin')?.files.filter(({ extension }) => extension === 'dart') ?? [];
  const isNamesake = isApp
    ? fileAt(folder, 'lib/main.dart')
    : scripts.some(({ name }) => name === `${textAt(data, 'name')}.dart`);
  const script = scripts.find(({ name }) => /^(main|server)\./.test(name)) ?? scripts[0];
  const run = isNamesake ? `${tool} run` : script && `dart run ${shellWord(`bin/${script.name}`)}`;
  const publishTo = textAt(data, 'publish_to');
  const isPrivate = publishTo !== undefined && !/^https:\/\/pub\.(dev|dartlang\.org)\/?$/.test(publishTo);
  const hasTests = folderAt(folder, 'test') !== undefined || development.some((name) => /^(flutter_)?test$/.test(name));
  const isWrapper = Boolean(at(data, 'workspace') ?? fileAt(folder, 'melos.yaml')) && !folderAt(folder, 'lib');
  const melos = at(data, 'melos') ?? parsed(fileAt(folder, 'melos.yaml'), parseYaml);
  const declaredTasks = entriesAt(melos, 'scripts').map(([name, script]) => {
    const step = textAt(script) ?? textAt(script, 'run') ?? textAt(script, 'exec');
    return { runner: 'melos', name, command: `melos run ${name}`, body: step ? [step] : undefined };
  });
  return {
    name: textAt(data, 'name'),
    version: textAt(data, 'version'),
    description: textAt(data, 'description'),
    isPrivate,
    isWrapper,
    isProgram,
    isForReuse: isProgram
      ? !isPrivate && at(data, 'executables') !== undefined
      : folderAt(folder, 'lib') !== undefined && !folderAt(folder, 'routes'),
    kind: isApp ? (isWebOnly ? 'web-ui' : 'app') : undefined,
    runtime,
    development,
    links: {
      repository: textAt(data, 'repository'),
      homepage: textAt(data, 'homepage'),
      documentation: textAt(data, 'documentation'),
      issues: textAt(data, 'issue_tracker'),
    },
    tools: melos ? ['pub', 'melos'] : ['pub'],
    runtimes: Object.entries({ dart: 'sdk', flutter: 'flutter' }).flatMap(([name, key]) => {
      const version = textAt(data, 'environment', key);
      return version ? { name, version } : [];
    }),
    uses: entriesAt(data, 'dependencies').flatMap(([, dependency]) => textAt(dependency, 'path') ?? []),
    tasks: commandsOf(declaredTasks),
    declaredTasks,
    commands: {
      install: melos ? 'melos bootstrap' : `${tool} pub get`,
      test: hasTests ? `${tool} test` : undefined,
      run,
      lint: `${tool} analyze`,
      format: 'dart format .',
    },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Dart', language: 'Dart', registry: 'pub', files: ['pubspec.yaml'], marksPackage: true, read: readPubspec },
];

import { parseYaml } from '../../../text/formats.ts';
import { at, keysAt, textAt } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import type { Declared, ManifestFormat, ManifestSource } from '../../manifest.ts';
import { fileAt, folderAt, hasFile } from '../../tree.ts';

function readPubspec({ text, folder }: ManifestSource): Declared {
  const data = parseYaml(text);
  const [runtime, development] = [keysAt(data, 'dependencies'), keysAt(data, 'dev_dependencies')];
  const tool = runtime.includes('flutter') ? 'flutter' : 'dart';
  const isApp = tool === 'flutter' && fileAt(folder, 'lib/main.dart') !== undefined;
  const isProgram = isApp || hasFile(folderAt(folder, 'bin'), /\.dart$/);
  // A bare `dart run` only finds the script that is named after the package.
  const scripts = folderAt(folder, 'bin')?.files.filter(({ extension }) => extension === 'dart') ?? [];
  const isNamesake = isApp || scripts.some(({ name }) => name === `${textAt(data, 'name')}.dart`);
  const script = scripts.find(({ name }) => /^(main|server)\./.test(name)) ?? scripts[0];
  const run = isNamesake ? `${tool} run` : script && `dart run ${shellWord(`bin/${script.name}`)}`;
  const publishTo = textAt(data, 'publish_to');
  const isPrivate = publishTo !== undefined && !/^https:\/\/pub\.(dev|dartlang\.org)\/?$/.test(publishTo);
  const hasTests = folderAt(folder, 'test') !== undefined || development.some((name) => /^(flutter_)?test$/.test(name));
  return {
    name: textAt(data, 'name'),
    version: textAt(data, 'version'),
    description: textAt(data, 'description'),
    isPrivate,
    isWrapper: Boolean(at(data, 'workspace') ?? fileAt(folder, 'melos.yaml')) && !folderAt(folder, 'lib'),
    isProgram,
    isForReuse: !isPrivate && (!isProgram || at(data, 'executables') !== undefined),
    kind: isApp ? (folderAt(folder, 'web') ? 'web-ui' : 'app') : undefined,
    runtime,
    development,
    links: {
      repository: textAt(data, 'repository'),
      homepage: textAt(data, 'homepage'),
      documentation: textAt(data, 'documentation'),
      issues: textAt(data, 'issue_tracker'),
    },
    commands: { test: hasTests ? `${tool} test` : undefined, run },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Dart', language: 'Dart', registry: 'pub', files: ['pubspec.yaml'], marksPackage: true, read: readPubspec },
];

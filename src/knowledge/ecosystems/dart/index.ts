import { words } from '../../../text/lists.ts';
import type { Pack } from '../../schema.ts';
import { numberedWithSql, PORT_VARIABLE } from '../../signs.ts';
import { MANIFESTS } from './manifests.ts';

export const dart: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'melos', category: 'package-manager', label: 'Dart workspace', files: ['melos.yaml'] },
    { name: 'dart analyze', category: 'lint', label: 'Dart analyzer', files: ['analysis_options.yaml'] },
    { name: 'pub', category: 'package-manager' },
    { name: 'custom_lint', category: 'lint', dependencies: ['custom_lint'] },
  ],
  versionFiles: [
    { runtime: 'flutter', files: ['.fvmrc', 'fvm_config.json'], version: /"flutter(?:SdkVersion)?"\s*:\s*"([^"]+)"/ },
  ],
  drivers: [
    { software: 'postgres', dependencies: ['postgres', 'drift_postgres', 'serverpod'] },
    { software: 'mysql', dependencies: ['mysql1', 'mysql_client'] },
    { software: 'sqlite', dependencies: ['sqflite', 'sqlite3{,_flutter_libs}', 'drift_flutter'] },
    { software: 'mongodb', dependencies: ['mongo_dart'] },
    { software: 'redis', dependencies: ['redis'] },
    { software: 'mqtt', dependencies: ['mqtt_client'] },
  ],
  frameworks: [{ kind: 'server', names: words('dart_frog serverpod shelf_router shelf') }],
  platformHosts: ['flutter'],
  folders: [
    { means: 'dependencies', names: ['.pub-cache'] },
    // flutter_rust_bridge copies it in.
    { means: 'vendored', names: ['cargokit'], holding: ['build_tool'] },
    { means: 'cache', names: ['.dart_tool'] },
    { means: 'generated', names: ['build'], beside: ['pubspec.yaml'] },
    { means: 'test', names: ['test_driver', 'integration_test'], ignoreCase: true },
    { means: 'fixture', names: ['__brick__'] },
  ],
  generatedFiles: ['*.pb{,enum,json,grpc,server}.dart', '*.{g,freezed,gr,mocks}.dart'],
  tests: [
    {
      extensions: ['dart'],
      names: /_test\.dart$/,
      nameDecides: true,
      declares: /^[ \t]*(test|testWidgets)\(/m,
      helpers: /(?<!_test)\.dart$/,
      frameworks: [
        { name: 'flutter test', sign: /package:flutter_test\/|\btestWidgets\(/, dependency: /^flutter(_test)?$/ },
        // Importing `package:test` says nothing: only Flutter can run the tests of a package that needs it.
        { name: 'dart test', dependency: /^test$/ },
      ],
      usual: 'dart test',
    },
  ],
  listenCalls: [
    {
      extensions: ['dart'],
      comments: 'slashes',
      call: /\b(HttpServer|ServerSocket)\.bind(Secure)?\(|\bawait (\w*io\.)?serve\(/,
      program: /^(\S+ )?main\(/m,
      ports: [/\b(?:bind|serve)\([^;]{0,120}?,\s*(\d{2,5})\s*[,)]/g, PORT_VARIABLE],
    },
  ],
  migrations: [numberedWithSql('dart')],
  orms: [{ framework: 'Drift', extensions: ['dart'], content: /package:drift[\s\S]*extends Table \{/ }],
  sqlExtensions: ['drift'],
  docsGenerators: [{ name: 'dartdoc', sign: /dartdoc/ }],
  shell: [
    {
      commands: {
        test: 'flutter test, dart test',
        lint: 'flutter analyze',
        format: 'dart format',
        build: 'flutter build',
      },
    },
  ],
  communityTags: words('dart flutter'),
};

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commandFinder } from '../../../src/inventory/visible/commands.ts';
import { componentsOf } from '../../../src/inventory/visible/components.ts';
import { macroArguments } from '../../../src/knowledge/ecosystems/native/manifests.ts';
import { scanScene } from '../../support/scan.ts';
import { Scene } from '../../support/scene.ts';

async function mapOf(files: Record<string, unknown>) {
  const { findings } = await scanScene(new Scene(files));
  return componentsOf(
    findings,
    [],
    'product',
    commandFinder(findings, [], () => false),
  ).map(({ path, name, kind, commands }) => [path, name, kind, ...Object.values(commands).filter(Boolean)].join(' | '));
}

const script = (description: string) =>
  `[project]\nname = "kiln"\ndescription = "${description}"\nclassifiers = ["Typing :: Typed"]\nscripts.kiln = "kiln:main"`;
const pom = (name: string, dependency: string, more = '') =>
  `<project><artifactId>${name}</artifactId><dependencies><dependency><artifactId>${dependency}</artifactId></dependency></dependencies>${more}</project>`;
const shared = (properties: string) => `<Project><PropertyGroup>${properties}</PropertyGroup></Project>`;

test.each<[string, Record<string, unknown>, string[]]>([
  ['a framework with a script', { 'pyproject.toml': script('A small web framework') }, ['./ | kiln | library | kiln']],
  ['a tool', { 'pyproject.toml': script('A linter for your library') }, ['./ | kiln | cli | kiln']],
  [
    'a folder of requirements',
    { 'requirements/base.txt': 'fastapi\nuvicorn\n', 'app/main.py': 'api = FastAPI()\n' },
    ['./ | product | server | pip install -r requirements/base.txt | uvicorn app.main:api'],
  ],
  ['requirements in prose', { 'requirements/login.txt': 'Users must sign in.\n' }, []],
  [
    'a module that packages a server',
    { 'a/pom.xml': pom('a', 'spring-boot-starter-web'), 'b/pom.xml': pom('b', 'a', '<mainClass>B</mainClass>') },
    ['a/ | a | server | mvn package', 'b/ | b | server | mvn package'],
  ],
  [
    'a solution whose project inherits from the nearest settings only',
    {
      'Kiln.slnx': '<Solution><Project Path="src/A/A.csproj" /></Solution>',
      'Directory.Build.props': shared('<OutputType>Exe</OutputType>'),
      'src/Directory.Build.props': shared('<PackageId>Kiln.$(MSBuildProjectName)</PackageId>'),
      'src/A/A.csproj': '<Project Sdk="Microsoft.NET.Sdk" />',
    },
    [
      './ | Kiln | workspace | dotnet restore Kiln.slnx | dotnet build Kiln.slnx | dotnet format Kiln.slnx',
      'src/A/ | Kiln.A | library | dotnet restore | dotnet build | dotnet format',
    ],
  ],
  [
    'a name that m4 defines',
    { 'configure.ac': 'm4_define([pkg], [kiln])\nAC_INIT([pkg], m4_esyscmd([a, b]))', configure: '' },
    ['./ | kiln | unknown | ./configure && make'],
  ],
  [
    'a name in a CMake variable',
    { 'CMakeLists.txt': `set(N kiln)\nproject(\${N} C)\nadd_library(core a.c)\nadd_executable(kiln b.c)` },
    ['./ | kiln | cli | cmake -B build && cmake --build build'],
  ],
  [
    'a daemon with only a Makefile',
    { Makefile: 'check: all\n', 'src/main.c': '', 'kiln.conf': 'bind 127.0.0.1\nport 7100\n' },
    ['./ | product | server | make | make check'],
  ],
  ['a Makefile for chores', { Makefile: 'test:\n', 'a.py': '' }, []],
  [
    'a Go library with a utility',
    { 'go.mod': 'module a.test/b', 'a.go': '', 'b.go': '', 'c.go': '', 'd.go': '', 'cmd/dump/main.go': 'package main' },
    ['./ | a.test/b | library | go mod download | go build ./... | go test ./... | go vet ./... | go fmt ./...'],
  ],
  [
    'a Flutter plugin beside an internal package',
    {
      'a/pubspec.yaml': 'name: a\ndependencies: {flutter: any}',
      'a/lib/a.dart': '',
      'a/android/build.gradle': '',
      'b/pubspec.yaml': 'name: _b\npublish_to: none\ndependencies: {shelf: any}',
    },
    ['a/ | a | library | flutter pub get | flutter analyze | dart format .'],
  ],
  [
    'a published Phoenix application',
    { 'mix.exs': '[app: :kiln, package: p(), escript: e(), deps: [{:phoenix, "~> 1.7"}]]' },
    ['./ | kiln | server | mix deps.get | mix compile | mix test | mix phx.server'],
  ],
])('maps %s', async (_, files, components) => {
  expect(await mapOf(files)).toEqual(components);
});

test('quoted macro arguments come back whole', () => {
  const argument = fc.string({ unit: fc.constantFrom(...'ab,()') });
  fc.assert(
    fc.property(fc.array(argument, { minLength: 1 }), (values) => {
      expect(macroArguments(`M(${values.map((value) => `[${value}]`).join(',\n ')})`, 'M')).toEqual(values);
    }),
    { seed: 1 },
  );
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutComments } from '../../../../src/knowledge/comments.ts';
import { requirementNames } from '../../../../src/knowledge/ecosystems/python/requirements.ts';
import type { Findings } from '../../../../src/survey/files/findings.ts';
import { scanScene } from '../../../support/scan.ts';
import { Scene } from '../../../support/scene.ts';

async function findingsOf(contents: Record<string, unknown>): Promise<Findings> {
  return (await scanScene(new Scene(contents))).findings;
}

test('a workspace gives one manifest for each package, and none for look-alikes', async () => {
  const { findings } = await scanScene(new Scene().withFixture('manifests'));
  const node = {
    zone: 'shipped',
    ecosystem: 'javascript',
    language: 'JavaScript',
    registry: 'npm',
    isPrivate: true,
    links: {},
  };
  expect(findings.manifests).toMatchObject([
    {
      path: 'api/pyproject.toml',
      zone: 'shipped',
      ecosystem: 'python',
      language: 'Python',
      registry: 'pypi',
      name: 'kiln-api',
      version: '0.3.0',
      isPrivate: true,
      isWrapper: false,
      kind: 'server',
      framework: 'fastapi',
      dependencies: ['fastapi', 'pytest'],
      links: { repository: 'https://github.com/acme/kiln' },
      commands: { install: 'uv sync', test: 'uv run pytest' },
    },
    {
      ...node,
      path: 'package.json',
      name: 'kiln-monorepo',
      isWrapper: true,
      kind: 'unknown',
      dependencies: [],
      commands: {},
    },
    {
      ...node,
      path: 'web/package.json',
      name: 'kiln-web',
      isWrapper: false,
      kind: 'web-ui',
      framework: 'vue',
      dependencies: ['vue'],
      tasks: { build: 'pnpm run build', test: 'pnpm test', run: 'pnpm run dev' },
    },
  ]);
  expect(findings.config.filter(({ category }) => category === 'manifest').map(({ path }) => path)).toEqual([
    'api/pyproject.toml',
    'package.json',
    'web/package.json',
  ]);
});

// Each is summed up as: name, version, kind, dependencies, and the build, test and run commands.
const SAMPLES: [path: string, text: string, summary: string, beside?: Record<string, string>][] = [
  [
    'package.json',
    '{"name":"kiln","main":"a.js","dependencies":{"express":"5"},"scripts":{"test":"echo no test specified"}}',
    'kiln||library|express|||',
  ],
  [
    'deno.jsonc',
    '{"name":"@a/kiln", // ours\n"imports":{"hono":"jsr:@hono/hono@4"},"tasks":{"dev":"x"}}',
    '@a/kiln||server|@hono/hono|||deno task dev',
  ],
  [
    'a/Cargo.toml',
    '[package]\nname="kiln"\nversion.workspace=true\n[dependencies]\nweb={package="axum"}',
    'kiln|2.0.0|server|axum|cargo build|cargo test|cargo run',
    { 'Cargo.toml': '[workspace.package]\nversion="2.0.0"', 'a/src/main.rs': '' },
  ],
  [
    'go.mod',
    'module a.test/kiln // ours\nrequire (\n\ta.test/b v1.0.0\n\ta.test/c v1.0.0 // indirect\n)\nrequire a.test/d v0.1.0\n',
    'a.test/kiln||cli|a.test/b a.test/d|go build ./...|go test ./...|go run ./cmd/kiln',
    { 'cmd/kiln/main.go': 'package main\n' },
  ],
  [
    'pyproject.toml',
    '[tool.poetry]\nname="kiln"\nscripts={fire="k:main"}\ndependencies={python="3",click="8"}\ngroup.dev.dependencies={pytest="8"}',
    'kiln||cli|click pytest||poetry run pytest|poetry run fire',
  ],
  [
    'setup.py',
    'from setuptools import setup\nNAME = "kiln"\n# name="old"\nsetup(name=NAME, version="1.0", install_requires=["a[x]>=1", "B_c"])',
    'kiln|1.0|library|a b-c|python -m build||',
  ],
  [
    'setup.cfg',
    '[metadata]\nname = kiln\nversion = attr: k.V\n[options]\ninstall_requires =\n  a; python_version<"3"\n  # c\n  b>=1\n[options.entry_points]\nconsole_scripts =\n  fire = k:main\n',
    'kiln||cli|a b|||fire',
  ],
  ['requirements.txt', '-r base.txt\n# django\nFlask==3 # web\ngit+https://a.test/b\n', '||server|flask|||'],
  ['Pipfile', '[packages]\nrich="*"\n[dev-packages]\npytest="*"', '||unknown|pytest rich||pipenv run pytest|'],
  [
    'Gemfile',
    "# gem 'rails'\ngroup :test do\n  gem 'sinatra'\n  gem 'rspec'\nend\ngem 'rake'\n",
    '||unknown|rake rspec sinatra||bundle exec rspec|',
  ],
  [
    'k.gemspec',
    'Gem::Specification.new do |s|\n s.name = "kiln"\n s.version = K::V\n s.add_dependency "rails"\nend',
    'kiln||library|rails|gem build||',
  ],
  [
    'pom.xml',
    '<project><parent><groupId>a.b</groupId><artifactId>base</artifactId><version>3</version></parent><artifactId>kiln</artifactId><dependencies><dependency><artifactId>javalin</artifactId></dependency></dependencies></project>',
    'a.b:kiln|3|server|javalin|./mvnw package||',
    { mvnw: '' },
  ],
  [
    'build.gradle.kts',
    'plugins {\n application\n}\ngroup = "a.b"\ndependencies {\n // api("x:y:1")\n testImplementation("org.testng:testng:7")\n}',
    'a.b:kiln||cli|testng|gradle build||gradle run',
    { 'settings.gradle.kts': 'rootProject.name = "kiln"' },
  ],
  [
    'a/Kiln.csproj',
    '<Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup><PackageReference Include="Dapper"/></ItemGroup></Project>',
    'Kiln|4.0|server|dapper|dotnet build||dotnet run',
    { 'Directory.Build.props': '<Project><PropertyGroup><Version>4.0</Version></PropertyGroup></Project>' },
  ],
  [
    'Package.swift',
    'let p = Package(\n name: "Kiln", dependencies: [.package(url: "https://a.test/v/vapor.git", from: "4.0.0")], targets: [.executableTarget(name: "K")])',
    'Kiln||server|vapor|swift build||swift run',
  ],
  [
    'pubspec.yaml',
    'name: kiln\nversion: 1.0.0\ndev_dependencies: {test: any}',
    'kiln|1.0.0|library|test||dart test|',
    { 'lib/a.dart': '', 'test/a_test.dart': '' },
  ],
  [
    'mix.exs',
    '@version "0.2.0"\n[app: :kiln, version: @version, deps: [{:phoenix, "~> 1.7"}]]',
    'kiln|0.2.0|server|phoenix|mix compile|mix test|mix phx.server',
  ],
  [
    'rebar.config',
    '{deps, [jsx, % old,\n {gun, {git, "u", {tag, "1"}}}]}.',
    'kiln|1.1|library|gun jsx|rebar3 compile|rebar3 eunit|',
    { 'src/kiln.app.src': '{application, kiln, [{vsn, "1.1"}]}.' },
  ],
  [
    'composer.json',
    '{"name":"a/kiln","bin":["bin/k"],"require":{"php":"8"},"require-dev":{"phpunit/phpunit":"11"}}',
    'a/kiln||cli|phpunit/phpunit||vendor/bin/phpunit|php bin/k',
  ],
  [
    'build.sbt',
    'name := "kiln"\norganization := "a.b"\nlibraryDependencies += "org.scalameta" %% "munit" % "1" % Test',
    'a.b:kiln||unknown|munit|sbt compile||',
  ],
  [
    'kiln-1-1.rockspec',
    '-- package = "old"\npackage = "kiln"\nversion = "1-1"\ndependencies = {"lua >= 5.1", "lpeg"}',
    'kiln|1-1|library|lpeg|luarocks make||',
  ],
  [
    'build.zig.zon',
    '.{ .name = .kiln, .version = "0.1.0", .dependencies = .{ .clap = .{ .url = "https://a.test" } } }',
    'kiln|0.1.0|unknown|clap|zig build|zig build test|',
    { 'build.zig': 'b.step("test", "Test");' },
  ],
  [
    'configure.ac',
    'dnl AC_INIT([old], [0])\nAC_INIT([kiln], [1.2])',
    'kiln|1.2|unknown||autoreconf -i && ./configure && make||',
  ],
  [
    'CMakeLists.txt',
    'project(kiln VERSION 1.2 LANGUAGES C)\nadd_executable(kiln a.c)',
    'kiln|1.2|cli||cmake -B build && cmake --build build||',
  ],
  [
    'meson.build',
    "project('kiln', 'c', meson_version: '>=1', version: '3')",
    'kiln|3|unknown||meson setup build && meson compile -C build||',
  ],
];

test.each(SAMPLES)('reads %s', async (path, text, summary, beside = {}) => {
  const { manifests } = await findingsOf({ ...beside, [path]: text });
  const summaries = manifests
    .filter((manifest) => manifest.path === path)
    .map(({ name, version, kind, dependencies, commands, tasks }) => {
      const { build, test, run } = { ...commands, ...tasks };
      return [name, version, kind, dependencies.join(' '), build, test, run].join('|');
    });
  expect(summaries).toEqual([summary]);
});

test('a broken manifest is listed and is an unknown, unless it is a fixture', async () => {
  const findings = await findingsOf({ 'bad/package.json': '{', 'test/fixtures/package.json': '{' });
  expect(findings.manifests).toEqual([]);
  expect(findings.config).toEqual([{ path: 'bad/package.json', category: 'manifest', purpose: 'Node.js manifest' }]);
  expect(findings.unknown).toEqual([{ path: 'bad/package.json', reason: expect.stringContaining('not valid JSON') }]);
});

test('links lose their credentials and their shorthand', async () => {
  const { manifests } = await findingsOf({
    'a/package.json': { repository: { url: 'git+https://bot:hunter2@github.com/acme/kiln.git' }, bugs: 'ask us' },
    'b/package.json': { repository: 'gitlab:acme/kiln', homepage: 'https://kiln.test/?token=hunter2' },
  });
  expect(manifests.map(({ links }) => links)).toEqual([
    { repository: 'https://github.com/acme/kiln' },
    { repository: 'https://gitlab.com/acme/kiln', homepage: 'https://kiln.test/' },
  ]);
});

test('a comment goes and a string stays, whatever either holds', () => {
  const line = fc.string({ unit: fc.constantFrom(...'a /*#%-"\'\\') });
  const syntax = fc.constantFrom(
    ...([
      ['slashes', '//'],
      ['hash', '#'],
      ['python', '#'],
    ] as const),
  );
  fc.assert(
    fc.property(line, line, syntax, (value, comment, [name, marker]) => {
      const code = `x = ${JSON.stringify(value)} `;
      expect(withoutComments(`${code}${marker}${comment}\ny`, name)).toBe(`${code}\ny`);
    }),
    { seed: 1 },
  );
});

test('a requirement keeps its name, whatever follows it', () => {
  const rest = fc.constantFrom(
    '',
    '==1.0',
    ' >= 2, <3',
    '[a,b]~=1',
    ' ; os_name == "nt"',
    ' @ https://a.test/b',
    '  # why',
  );
  fc.assert(
    fc.property(
      fc.array(fc.stringMatching(/^[a-f\d]{1,6}$/), { minLength: 1 }),
      fc.constantFrom(...'-_.'),
      rest,
      (parts, joint, tail) => {
        expect(requirementNames([parts.join(joint).toUpperCase() + tail])).toEqual([parts.join('-')]);
      },
    ),
    { seed: 1 },
  );
});

test('compiled requirements add no indirect dependencies', async () => {
  const { manifests } = await findingsOf({
    'requirements.in': 'locust\n',
    'requirements.txt': 'flask==3\nlocust==2\n',
  });
  expect(manifests.map(({ dependencies }) => dependencies)).toEqual([['locust'], []]);
});

test('an umbrella is named after its module', async () => {
  const { manifests } = await findingsOf({
    'mix.exs': 'defmodule KilnShop.Umbrella.MixProject do\n[apps_path: "apps"]',
  });
  expect(manifests).toMatchObject([{ name: 'kiln_shop', isWrapper: true }]);
});

test('lists the manifests that make no component', async () => {
  const listed = ['a.nuspec', 'conanfile.txt', 'go.work', 'packages.config', 'vcpkg.json'];
  const paths = [...listed, 'packages.json', 'project.json'];
  const { config, manifests } = await findingsOf(Object.fromEntries(paths.map((path) => [path, ''])));
  expect(config.map(({ category, path }) => `${category} ${path}`)).toEqual(listed.map((path) => `manifest ${path}`));
  expect(manifests).toEqual([]);
});

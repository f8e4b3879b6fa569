import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scanCalls } from '../../src/knowledge/build-code/scan.ts';
import { SYNTAXES } from '../../src/knowledge/build-code/syntaxes.ts';
import { scanScene } from '../support/scan.ts';
import { Scene } from '../support/scene.ts';

// A sample marks what its language leaves free: `·` is where a line may break, `«a»` is a string in either kind of
// quotes, and `‹a›` are arguments whose parentheses may be left out. Any line may be indented and carry a comment.
const SAMPLES = [
  {
    path: 'build.gradle',
    comment: '// ',
    code: `plugins {·id‹«application»›
      id‹«com.diffplug.spotless»› version «6»
      id‹«war»› apply false·}
      tasks.register(·«tidy»·) {·description = «Tidies up»·}
      group =·«a.b»
      version =·«1.2»
      java {·sourceCompatibility =·JavaVersion.VERSION_17·}
      dependencies {·implementation‹«io.javalin:javalin:6»›
      runtimeOnly‹group: «org.postgresql»,·name: «postgresql»,·version: «42»›
      testImplementation‹«org.testng:testng:7»›·}
      publishing {·repositories {·maven {·url =·uri(·«https://maven.kiln.test»·)·}·}·}`,
    facts: {
      version: '1.2',
      kind: 'server',
      isBoundElsewhere: true,
      dependencies: ['javalin', 'postgresql', 'testng'],
      runtimeDependencies: ['javalin', 'postgresql'],
      tools: ['gradle', 'spotless'],
      runtimes: [{ name: 'java', version: '17' }],
    },
    lacks: 'description',
  },
  {
    path: 'build.gradle.kts',
    comment: '// ',
    code: `plugins {·\`java-library\`
      id(·"org.springframework.boot"·)·}
      description =·"Fires pots"
      tasks·.named<BootJar>(·"bootJar"·) {·enabled =·false·}
      dependencies {·api(·platform(·"a:glaze-bom:1"·)·)·}`,
    facts: { description: 'Fires pots', kind: 'library', dependencies: ['glaze-bom'] },
  },
  {
    path: 'build.sbt',
    comment: '// ',
    code: `ThisBuild / scalaVersion :=·"3.3.1"
      name :=·"kiln"
      homepage :=·Some(·url(·"https://kiln.test"·)·)
      libraryDependencies ++=·Seq(·"a" %%·"cats" %·catsVersion,·"b" %% "munit" % "1" %·Test·)`,
    facts: {
      name: 'kiln',
      links: { homepage: 'https://kiln.test' },
      dependencies: ['cats', 'munit'],
      runtimeDependencies: ['cats'],
      runtimes: [{ name: 'scala', version: '3.3.1' }],
    },
  },
  {
    path: 'mix.exs',
    comment: '# ',
    code: `defmodule Kiln.MixProject do
      @version‹"0.2.0"›
      def project do
      [·app: ·:kiln,·version:·@version,·description:·"Kiln #{@version}",·deps: deps()·]
      end
      defp deps do
      [·{·:phoenix,·"~> 1.7",·organization: "acme"·},·{·:credo,·"~> 1.0",·only:·[·:dev,·:test·]·},
      {·:clay,·path:·"../clay"·}·]
      end
      defp aliases, do:·[·lint:·[·"credo"·],·setup:·"deps.get"·]
      end`,
    facts: {
      name: 'kiln',
      description: 'Kiln 0.2.0',
      dependencies: ['clay', 'credo', 'phoenix'],
      runtimeDependencies: ['phoenix', 'clay'],
      tasks: { lint: 'mix lint' },
      uses: ['../clay/'],
    },
  },
  {
    path: 'Gemfile',
    comment: '# ',
    code: `ruby‹«3.3»›
      group‹:development,·:test› do
      if ENV[«CI»]
      gem‹«simplecov»›
      end
      gem‹«rspec»› unless ENV[«FAST»]
      end
      gem‹«sinatra»,·«~> 4»›
      gem‹«pry»,·groups:·%i[development test]›
      gem‹«clay»,·:path =>·«clay»›`,
    facts: {
      dependencies: ['clay', 'pry', 'rspec', 'simplecov', 'sinatra'],
      runtimeDependencies: ['sinatra', 'clay'],
      runtimes: [{ name: 'ruby', version: '3.3' }],
      uses: ['clay/'],
    },
  },
  {
    path: 'other.gemspec',
    comment: '# ',
    code: `Gem::Specification.new do |spec|
      spec.name =·«kiln».freeze
      spec.summary =·«Fires » +·«pots»
      spec.executables =·[·«kiln»·]
      spec.metadata[·«source_code_uri»·] =·«https://kiln.test/code»
      spec·.add_dependency‹«thor»,·«~> 1»›
      end`,
    facts: {
      name: 'kiln',
      description: 'Fires pots',
      kind: 'cli',
      links: { repository: 'https://kiln.test/code' },
      dependencies: ['thor'],
    },
  },
  {
    path: 'setup.py',
    comment: '# ',
    isIndentFixed: true,
    code: `from setuptools import setup
      NAME = «kiln»
      NEEDS = [·«click>=8»,·f«attrs=={PIN}»,·]
      setup(·name=·NAME,·description=(·«Fires »·«pots»·),·install_requires=·NEEDS,·
      extras_require={·«test»:·[·«pytest»·]·},·entry_points={·«console_scripts»:·[·«kiln = kiln:main»·]·}·)`,
    facts: { name: 'kiln', description: 'Fires pots', kind: 'cli', dependencies: ['attrs', 'click', 'pytest'] },
  },
  {
    path: 'Package.swift',
    comment: '// ',
    code: `let package =·Package(·name:·"Kiln",·products: [·.library(·name: "Kiln"·)·],
      dependencies: [·.package(·url:·"https://a.test/v/nio.git",·.upToNextMajor(from: "2.0.0")·)·]·)`,
    facts: { name: 'Kiln', kind: 'library', dependencies: ['nio'] },
  },
  {
    path: 'build.zig.zon',
    comment: '// ',
    code: `.{·.name =·.kiln,·.version =·"0.1.0",·.dependencies =·.{·.@"zig-clap" =·.{·.url =·"https://a.test"·}·}·}`,
    facts: { name: 'kiln', version: '0.1.0', dependencies: ['zig-clap'] },
  },
  {
    path: 'kiln-1-1.rockspec',
    comment: '-- ',
    code: `package =·«kiln»
      description =·{·summary =·[[Fires pots]]·}
      dependencies =·{·«lua >= 5.1»,·«lpeg»·}`,
    facts: { name: 'kiln', description: 'Fires pots', dependencies: ['lpeg'] },
  },
  {
    path: 'kiln.nimble',
    comment: '# ',
    isIndentFixed: true,
    code: `version =·"1.0"
      bin = @[·"kiln"·]
      requires‹"nim >= 2.0",·"jester"›`,
    facts: { version: '1.0', dependencies: ['jester', 'nim'], runtimes: [{ name: 'nim', version: '>= 2.0' }] },
  },
  {
    path: 'Makefile.PL',
    comment: '# ',
    code: 'WriteMakefile(·NAME·=>·«Kiln::Fire»,·EXE_FILES =>·[·«bin/kiln»·]·);',
    facts: { name: 'Kiln::Fire', kind: 'cli' },
  },
  {
    path: 'rebar.config',
    comment: '% ',
    code: `{·minimum_otp_vsn,·"26"·}.
      {·profiles,·[·{·test,·[·{·deps,·[·meck·]·}·]·}·]·}.
      {·deps,·[·jsx,·{·gun,·{·git,·"u",·{·tag,·"1"·}·}·}·]·}.`,
    facts: { dependencies: ['gun', 'jsx'], runtimes: [{ name: 'erlang', version: '26' }] },
  },
  {
    path: 'MODULE.bazel',
    comment: '# ',
    isIndentFixed: true,
    code: `module(·version =·«1.0»,·name =·«kiln»·)
      bazel_dep(·version = «2»,·name =·«rules_cc»·)`,
    facts: { name: 'kiln', version: '1.0', dependencies: ['rules_cc'] },
  },
  {
    path: 'meson.build',
    comment: '# ',
    code: `project(·'kiln',·'cpp',·version·:·'3'·)
      executable(·'kiln',·dependencies:·dependency(·'zlib'·)·)`,
    facts: { name: 'kiln', version: '3', language: 'C++', kind: 'cli', dependencies: ['zlib'] },
  },
  {
    path: 'CMakeLists.txt',
    comment: '# ',
    code: `project(·kiln ·VERSION ·1.2 ·LANGUAGES ·C·)
      find_package(·ZLIB·)
      add_executable(·kiln ·a.c·)`,
    facts: { name: 'kiln', version: '1.2', language: 'C', kind: 'cli', dependencies: ['zlib'] },
  },
  {
    path: 'project.clj',
    comment: '; ',
    code: '(·defproject ·kiln ·"1.0" ·:description ·"Fires pots" ·:dependencies ·[·[·a/ring ·"1.9"·]·]·)',
    facts: { name: 'kiln', version: '1.0', description: 'Fires pots', dependencies: ['ring'] },
  },
];

/** With choices that are all 0, the sample is as plain as it can be. */
function laidOut({ code, comment, isIndentFixed = false }, choose: () => number): string {
  const pick = (...options: string[]) => options[choose() % options.length];
  const newline = pick('\n', '\r\n');
  const lineEnd = () => pick('', ` ${comment}it's (gem "old", version = '0'`, newline) + newline;
  const indent = () => pick('', '  ', '\t');
  return code
    .replace(/\n\s*/g, '¶')
    .replace(/«(.*?)»/g, (_, text) => pick(`"${text}"`, `'${text}'`))
    .replace(/‹(.*?)›/g, (_, args) => pick(`(·${args}·)`, ` ${args}`))
    .replace(/·/g, () => pick('', ' ', lineEnd() + indent()))
    .replace(/¶/g, () => lineEnd() + (isIndentFixed ? '' : indent()));
}

async function manifestsOf(files) {
  const { findings } = await scanScene(new Scene(files));
  return findings.manifests;
}

test.each(SAMPLES)('$path gives the same facts however it is laid out', async (sample) => {
  const [plain] = await manifestsOf({ [sample.path]: laidOut(sample, () => 0) });
  expect(plain).toMatchObject(sample.facts);
  if (sample.lacks) expect(plain).not.toHaveProperty(sample.lacks);
  await fc.assert(
    fc.asyncProperty(fc.infiniteStream(fc.nat(5)), async (choices) => {
      const code = laidOut(sample, () => choices.next().value);
      expect(await manifestsOf({ [sample.path]: code }), code).toEqual([plain]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('a call knows its arguments, its block and the block around it', () => {
  const script = scanCalls('tasks.register("fire", Exec) {\n  commandLine "sh", "fire.sh"\n}', 'gradle');
  const [task] = script.all('register');
  expect([task.path, task.value, task.args[1].name]).toEqual(['tasks.register', 'fire', 'Exec']);
  expect(task.body.map(({ name, strings }) => [name, strings])).toEqual([['commandLine', ['sh', 'fire.sh']]]);
  expect(script.all('commandLine')[0].enclosing('register')).toBe(task);
});

test('code inside a string is text, and a computed string is no value', () => {
  const gemspec = scanCalls('s.description = <<~TEXT\n  gem "old" (\nTEXT\ns.version = "#{V}"\ngem "new"', 'ruby');
  expect(gemspec.all('gem').map(({ value, isStatement }) => [value, isStatement])).toEqual([['new', true]]);
  expect(gemspec.setting('version')).toBeUndefined();
});

test.each(['abort(<<~TEXT)\n  old\nTEXT', "skip(/#[(']/)", 'run(`ls #1`)'])('what follows %j is still read', (code) => {
  expect(scanCalls(`${code}\ngem "new"`, 'ruby').setting('gem')).toBe('new');
});

test('any text can be scanned, in every language', () => {
  const piece = fc.constantFrom(
    ...'a.b do end if fn "\'( ) [ ] { } , ; : = => % # // /* << \\ 1'.split(' '),
    ' ',
    '\n',
  );
  fc.assert(
    fc.property(
      fc.string({ unit: piece, maxLength: 40 }),
      fc.constantFrom(...Object.keys(SYNTAXES)),
      (code, language) => {
        const file = scanCalls(code, language);
        expect(file.filter(({ parent }) => parent === undefined)).toEqual([]);
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});

test('a file that is nested past all reason is an unknown that says so', async () => {
  const { findings } = await scanScene(new Scene({ Gemfile: '('.repeat(5000) }));
  expect(findings.unknown).toEqual([{ path: 'Gemfile', reason: 'it nests or chains more than 1000 calls' }]);
});

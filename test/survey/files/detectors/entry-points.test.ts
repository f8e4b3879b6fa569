import { expect, test } from 'vitest';
import { componentsOf } from '../../../../src/inventory/visible/components.ts';
import { scanScene } from '../../../support/scan.ts';
import { Scene } from '../../../support/scene.ts';

async function survey(files: Record<string, unknown>) {
  const { findings } = await scanScene(new Scene(files));
  return { findings, components: componentsOf(findings, [], 'product', () => ({ all: {}, sources: {}, each: [] })) };
}

const DJANGO = '[project]\nname = "kiln"\nclassifiers = ["Framework :: Django"]\ndependencies = ["django"]\n';
const WSGI = 'os.environ.setdefault("DJANGO_SETTINGS_MODULE", "kiln.settings")\n';
const next = (more = {}) => ({
  private: true,
  scripts: { start: 'next start' },
  dependencies: { next: '15', ...more },
});
const pom = (name: string, more = '') => `<project><artifactId>${name}</artifactId>${more}</project>`;
const crate = (name: string, more = '') => `[package]\nname = "${name}"\nversion = "1.0.0"\n${more}`;

test.each<[string, Record<string, unknown>, string[]]>([
  [
    'a packaged Django site',
    { 'pyproject.toml': DJANGO, 'src/kiln/wsgi.py': WSGI, 'src/kiln/urls.py': 'urlpatterns = []\n' },
    ['./ server django src/kiln/urls.py src/kiln/wsgi.py'],
  ],
  [
    'a Django library with a site to try it in',
    { 'pyproject.toml': DJANGO, 'sandbox/wsgi.py': WSGI, 'kiln/urls.py': 'urlpatterns = []\n' },
    ['./ library django'],
  ],
  [
    'pages that keep their own data',
    { 'package.json': next({ pg: '8' }), 'app/api/a/route.ts': 'x', 'app/api/b/route.ts': 'x' },
    ['./ server next app/api/'],
  ],
  [
    'a start script that hands on to another',
    {
      'package.json': {
        private: true,
        scripts: { start: 'npm run up', up: 'node lib/boot.js' },
        dependencies: { koa: '2' },
      },
      'lib/boot.js': '1',
    },
    ['./ server koa lib/boot.js'],
  ],
  [
    'a console program that starts a web host',
    {
      'Host/Host.csproj':
        '<Project Sdk="Microsoft.NET.Sdk.Web"><PropertyGroup><OutputType>Library</OutputType></PropertyGroup></Project>',
      'Run/Run.csproj':
        '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>Exe</OutputType></PropertyGroup><ItemGroup><ProjectReference Include="../Host/Host.csproj"/></ItemGroup></Project>',
      'Run/KilnApp.cs': 'class KilnApp { static void Main() {} }',
    },
    ['Host/ library aspnetcore', 'Run/ server Run/KilnApp.cs'],
  ],
  [
    'a program that Autoconf builds without Automake',
    {
      'configure.ac': 'AC_INIT([kiln],[1.0])\n',
      'Makefile.in': 'install:\n\tcp kiln $(bindir)\n',
      'src/kiln.c': 'int main(void) {}\n',
    },
    ['./ cli src/kiln.c'],
  ],
  ['pages that do not', { 'package.json': next(), 'app/api/a/route.ts': 'x' }, ['./ web-ui next app/api/a/route.ts']],
  [
    'a Go program, whose indirect dependency is no framework',
    {
      'go.mod': 'module a.test/kiln\nrequire github.com/gin-gonic/gin v1.0.0 // indirect\n',
      'cmd/kiln/flags.go': 'package main\n',
      'cmd/kiln/run.go': 'package main\nfunc main() {}\n',
    },
    ['./ cli cmd/kiln/run.go'],
  ],
  [
    'a main class that the build names',
    {
      'pom.xml': pom('kiln', '<properties><mainClass>a.Fire</mainClass></properties>'),
      'src/main/java/a/Fire.java': '',
    },
    ['./ cli src/main/java/a/Fire.java'],
  ],
  [
    'a console script',
    { 'pyproject.toml': '[project]\nname = "kiln"\nscripts.kiln = "kiln.cli:main"\n', 'src/kiln/cli.py': 'x = 1\n' },
    ['./ cli src/kiln/cli.py'],
  ],
  [
    'a command that is not built yet',
    { 'package.json': { name: 'a', bin: 'dist/a.js' }, 'src/a.ts': '1' },
    ['./ cli src/a.ts'],
  ],
  [
    'a servlet application',
    { 'build.sbt': 'name := "a"\n', 'src/main/webapp/WEB-INF/web.xml': '<web-app/>' },
    ['./ server src/main/webapp/WEB-INF/web.xml'],
  ],
  [
    'a page with its own bundler script',
    {
      'package.json': { main: 'index.js', scripts: { dev: 'node bundle.mjs' }, devDependencies: { esbuild: '1' } },
      'public/index.html': '<p>',
      'bundle.mjs': '1',
    },
    ['./ web-ui'],
  ],
  ['a package at the edge', { 'contrib/bot/Cargo.toml': crate('bot'), 'contrib/bot/src/main.rs': 'fn main() {}' }, []],
])('%s', async (_, files, expected) => {
  const { components } = await survey(files);
  expect(components.map((one) => [one.path, one.kind, ...one.frameworks, ...one.entryPoints].join(' '))).toEqual(
    expected,
  );
});

test.each([
  ['app/views/users/new.html.erb', true],
  ['app/views/user_mailer/welcome.html.erb', false],
])('a server with a form in %s renders pages: %s', async (path, renders) => {
  const { findings } = await survey({ Gemfile: "gem 'rails'\n", 'config.ru': 'run App\n', [path]: '<form></form>' });
  expect(findings.pages.length > 0).toBe(renders);
});

test.each<[string, Record<string, unknown>, string[]]>([
  [
    'a POM of another name',
    { 'pom.xml': pom('kiln', '<modules><module>a/a-pom.xml</module></modules>'), 'a/a-pom.xml': pom('a') },
    ['./ pom.xml', 'a/ a/a-pom.xml'],
  ],
  [
    'Gradle projects without the usual script',
    {
      'settings.gradle': "include 'a', 'b', 'gone'\nproject(':b').buildFileName = 'own.gradle'\n",
      'a/src/main/java/A.java': 'class A {}',
      'b/own.gradle': "dependencies { implementation project(':a') }",
    },
    ['./ settings.gradle', 'a/ settings.gradle', 'b/ b/own.gradle a/'],
  ],
  [
    'an Angular project with no file of its own',
    {
      'package.json': { private: true },
      'angular.json': { projects: { shop: { root: 'projects/shop' } } },
      'projects/shop/src/main.ts': '1',
    },
    ['./ package.json', 'projects/shop/ angular.json'],
  ],
  [
    'an alias, a package that is left out, and other formats',
    {
      'pnpm-workspace.yaml': "packages: ['p/*', '!p/out']\n",
      'p/a/package.yaml': 'name: a\ndependencies:\n  other: workspace:b@*\n  out: ^1\n',
      'p/b/package.json5': "// The second.\n{name:'b', homepage: 'https://b.test',}",
      'p/out/package.json': { name: 'out' },
    },
    ['p/a/ p/a/package.yaml p/b/', 'p/b/ p/b/package.json5', 'p/out/ p/out/package.json'],
  ],
  [
    'a renamed crate, and a namesake from the registry',
    {
      'Cargo.toml': '[workspace.dependencies]\nother = { package = "b", path = "b" }\n',
      'a/Cargo.toml': crate('a', '[dependencies]\nother.workspace = true\nc = "1"\n'),
      'b/Cargo.toml': crate('b'),
      'c/Cargo.toml': crate('c'),
    },
    ['./ Cargo.toml', 'a/ a/Cargo.toml b/', 'b/ b/Cargo.toml', 'c/ c/Cargo.toml'],
  ],
])('members: %s', async (_, files, expected) => {
  const { components } = await survey(files);
  expect(components.map((one) => [one.path, one.manifest, ...one.dependsOn].join(' '))).toEqual(expected);
});

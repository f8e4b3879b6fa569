import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Boundary } from '../../../src/file-index/boundary.ts';
import { isTestKey } from '../../../src/file-index/secrets.ts';
import { unwrappedName } from '../../../src/survey/product/names.ts';
import { surveyed } from '../../support/command.ts';
import { needs } from '../../support/platform.ts';
import { scanScene } from '../../support/scan.ts';
import { Scene } from '../../support/scene.ts';

const survey = (files) => surveyed(new Scene(files));
const names = (rows) => rows.map(({ name }) => name);

function linked(files, links) {
  needs('links');
  const scene = new Scene(files);
  for (const name of Object.keys(links)) symlinkSync(links[name], join(scene.project, name));
  return scene;
}

test('a README, a changelog and instructions count when they are links into the tree', async () => {
  const scene = linked(
    { 'app/intro.md': '# Kiln\n\nKiln fires pots.\n', 'app/log.md': '# 1.0\n', 'AGENTS.md': 'Be brief.', 'a.py': '' },
    { 'README.md': 'app/intro.md', 'CHANGELOG.md': './app/log.md', 'CLAUDE.md': 'AGENTS.md' },
  );
  const { docs, agentFiles } = (await scanScene(scene)).findings;
  expect(docs).toMatchObject([
    { path: 'app/intro.md', type: 'readme', title: 'Kiln' },
    { path: 'app/log.md', type: 'changelog' },
  ]);
  expect(agentFiles.map(({ path }) => path)).toEqual(['AGENTS.md', 'CLAUDE.md']);
  expect((await surveyed(scene)).gaps.map(({ title }) => title).join()).not.toMatch(/README|changelog/i);
});

test('a link out of the tree, to a secret or to what is off-limits counts for nothing', async () => {
  const scene = linked(
    { 'closed/log.md': '# 1.0', '.env': 'A=1' },
    { 'README.md': '../README.md', 'CHANGELOG.md': 'closed/log.md', 'CLAUDE.md': '.env' },
  );
  const { findings } = await scanScene(scene, { boundary: new Boundary(['closed/']) });
  expect([...findings.docs, ...findings.agentFiles]).toEqual([]);
});

test("Microsoft's runtime is not the product's binary", async () => {
  const dll = Buffer.alloc(256);
  dll.write('MZ');
  dll.writeUInt32LE(128, 60);
  dll.write('PE', 128);
  const { findings } = await scanScene(new Scene({ 'win/kiln.dll': dll, 'win/vcruntime140_1.dll': dll }));
  expect(findings.binaries.map(({ role }) => role)).toEqual(['product', 'vendored']);
});

test('Flutter runs the tests of a package that needs it, and cargokit is no component', async () => {
  const { components } = await survey({
    'pubspec.yaml': 'name: kiln\ndependencies:\n  flutter:\ndev_dependencies:\n  test:\n',
    'test/a_test.dart': "import 'package:test/test.dart';\ntest('a', () {});",
    'cargokit/build_tool/pubspec.yaml': 'name: build_tool\n',
  });
  expect(components).toMatchObject([{ tests: ['flutter test'] }]);
});

test("a workspace's leading underscore is no part of the product's name", () => {
  expect(unwrappedName({ name: '_kiln_workspace' })).toBe('kiln');
});

test('a native program with a service unit is a server, however far down it listens', async () => {
  const { components } = await survey({
    'configure.ac': 'AC_INIT([kiln], [1.0])',
    'Makefile.am': 'bin_PROGRAMS = kiln\n',
    'kiln.c': `${'int a;\n'.repeat(4000)}int main() { listen(fd, 8); }`,
    'scripts/kiln.service': '[Service]\n',
  });
  expect(components[0].kind).toBe('server');
});

test("keys among the tests raise no alarm, and a test deployment's secrets do", () => {
  const paths = ['t/key.pem', 'test/io/secrets/a.jwt', 'deploy/test/secrets/db.yaml', 'test/.env'];
  expect(paths.map(isTestKey)).toEqual([true, true, false, false]);
});

test.each([
  ['postgres', { 'a.cabal': 'name: a\nexecutable a\n  build-depends: base, postgresql-libpq\n' }],
  [
    'mysql',
    {
      'requirements.txt': 'django\n',
      'requirements-dev.txt': 'mysqlclient\npsycopg\n',
      'kiln/settings.py': 'DB = {"ENGINE": "django.db.backends.mysql"}',
    },
  ],
])('a driver shows %s', async (name, files) => {
  expect(names((await survey(files)).backingServices)).toEqual([name]);
});

test('the toolchain holds tools, and not settings for editors or update bots', async () => {
  const { toolchain, setAside } = await survey({
    Gemfile: "gem 'rails'\n",
    '.bundle/config': '',
    '.editorconfig': '',
    '.prettierignore': '',
    'renovate.json': '{}',
    '.github/dependabot.yml': '',
  });
  expect(names(toolchain)).toEqual(['bundle', 'prettier']);
  expect(setAside).toEqual([]);
});

test("a workspace's image is of the one server beneath it", async () => {
  const { components } = await survey({
    'Kiln.sln': 'Project("{A}") = "Web", "src/Web/Web.csproj", "{B}"\nEndProject',
    'src/Web/Web.csproj':
      '<Project Sdk="Microsoft.NET.Sdk.Web"><ItemGroup><PackageReference Include="Any.EntityFrameworkCore.MySql" /></ItemGroup></Project>',
    Dockerfile: 'FROM scratch\nEXPOSE 80\n',
    'compose.yml': 'services:\n  app:\n    build: .\n    depends_on: [cache]\n  cache:\n    image: redis\n',
  });
  expect(components.filter(({ ports }) => ports.length > 0)).toMatchObject([
    { path: 'src/Web/', ports: [80], backingServices: ['cache', 'mysql'] },
  ]);
});

test('a bridging header is Objective-C', async () => {
  const { root } = await scanScene(new Scene({ 'Kiln-Bridging-Header.h': '#import <Cocoa/Cocoa.h>\n' }));
  expect(root.files[0].language).toBe('Objective-C');
});

import { expect, test } from 'vitest';
import { scanScene } from '../support/scan.ts';
import { Scene } from '../support/scene.ts';

const MODULE = { 'go.mod': 'module a.test/kiln\n' };
const CRATE = '[package]\nname="kiln"\nversion="1.0.0"\n';
const MAIN = 'package main\n';
const LISTENER = `${MAIN}func main() { http.ListenAndServe(addr, nil) }\n`;

test.each([
  ['a Go server without a framework', { ...MODULE, 'main.go': LISTENER }, ['go.mod server go run .']],
  [
    'a Go tool with a profiler',
    { ...MODULE, 'main.go': `${MAIN}import _ "net/http/pprof"\nfunc main() { http.ListenAndServe(":6060", nil) }` },
    ['go.mod cli go run .'],
  ],
  ['two Go commands', { ...MODULE, 'cmd/a/main.go': MAIN, 'cmd/b/main.go': MAIN }, ['go.mod cli']],
  ['a Go module without code', MODULE, ['go.mod unknown']],
  [
    'two binaries',
    { 'Cargo.toml': CRATE, 'src/main.rs': '', 'src/bin/b.rs': '' },
    ['Cargo.toml cli cargo run --bin kiln'],
  ],
  [
    'a renamed binary',
    { 'Cargo.toml': `${CRATE}[[bin]]\nname="k"\npath="src/main.rs"`, 'src/main.rs': '' },
    ['Cargo.toml cli cargo run'],
  ],
  [
    'a library with an optional binary',
    { 'Cargo.toml': `${CRATE}[[bin]]\nname="k"\nrequired-features=["cli"]`, 'src/lib.rs': '' },
    ['Cargo.toml library'],
  ],
  ['a Tauri app', { 'Cargo.toml': `${CRATE}[dependencies]\ntauri="2"`, 'src/main.rs': '' }, ['Cargo.toml app']],
  [
    'a window in a subfolder',
    {
      'CMakeLists.txt': 'project(kiln)\nadd_library(core a.c)',
      'mac/CMakeLists.txt': 'add_executable(kiln-mac MACOSX_BUNDLE)',
    },
    ['CMakeLists.txt app'],
  ],
  [
    'a library and its demo',
    { 'CMakeLists.txt': 'project(kiln)\nadd_library(kiln a.c)\nadd_executable(demo b.c)' },
    ['CMakeLists.txt library'],
  ],
  [
    'an inner project without targets',
    { 'CMakeLists.txt': 'project(kiln)', 'a/CMakeLists.txt': 'project(a)' },
    ['CMakeLists.txt unknown'],
  ],
  [
    'a daemon',
    { 'meson.build': "project('kiln')", 'src/meson.build': "executable('kiln-daemon')" },
    ['meson.build server'],
  ],
  [
    'a Makefile that shows no kind',
    { Makefile: 'all:\n\t$(MAKE) -C src\n', 'src/a.c': 'int a;' },
    ['Makefile unknown'],
  ],
  [
    'a Zig program without a package file',
    { 'build.zig': 'b.addExecutable(.{}); b.step("run", "");' },
    ['build.zig cli zig build run'],
  ],
  [
    'a Bazel workspace',
    {
      'MODULE.bazel': 'module(name = "kiln")',
      BUILD: 'cc_library(name = "k")',
      'fire/BUILD': 'cc_binary(name = "fire")',
      'fire/inner/BUILD': 'cc_library(name = "i")',
    },
    ['MODULE.bazel library', 'fire/BUILD cli bazel run //fire:fire'],
  ],
])('%s has the kind and the run command that its files show', async (_, files, expected) => {
  const { manifests } = (await scanScene(new Scene(files))).findings;
  expect(manifests.map(({ path, kind, commands }) => `${path} ${kind} ${commands.run ?? ''}`.trim()).sort()).toEqual(
    expected,
  );
});

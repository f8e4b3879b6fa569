// C and C++.

import { words } from '../../../text/lists.ts';
import type { Pack } from '../../schema.ts';
import { MANIFESTS } from './manifests.ts';
import { TESTS } from './tests.ts';

export const native: Pack = {
  manifests: MANIFESTS,
  tools: [
    { name: 'vcpkg', category: 'package-manager', label: 'vcpkg manifest', files: ['vcpkg.json'] },
    { name: 'conan', category: 'package-manager', label: 'Conan manifest', files: ['conanfile.{txt,py}'] },
    {
      name: 'cmake',
      category: 'build',
      label: 'CMake',
      files: ['CMakeLists.txt', 'CMakePresets.json'],
      isRecursive: true,
    },
    { name: 'meson', category: 'build', label: 'Meson', files: ['meson.build'], isRecursive: true },
    { name: 'scons', category: 'build', label: 'SCons', files: ['SConstruct'] },
    {
      name: 'clang-format',
      category: 'format',
      label: 'Clang tools',
      files: ['.clang-format'],
      commands: { format: 'git clang-format' },
    },
    { name: 'clang-tidy', category: 'lint', label: 'Clang tools', files: ['.clang-tidy'] },
    { name: 'pio', category: 'package-manager', label: 'PlatformIO', files: ['platformio.ini'] },
    { name: 'xmake', category: 'build', files: ['xmake.lua'], isRecursive: true },
    { name: 'premake', category: 'build', label: 'Premake', files: ['premake5.lua'], isRecursive: true },
    { name: 'cppcheck', category: 'lint', label: 'Cppcheck', files: ['.cppcheck{,[._-]*}'] },
    { name: 'cpplint', category: 'lint', files: ['CPPLINT.cfg'], isRecursive: true },
    { name: 'uncrustify', category: 'format', label: 'Uncrustify', files: ['{,.}uncrustify.cfg'] },
    { name: 'astyle', category: 'format', label: 'Artistic Style', files: ['.astylerc'] },
    { name: 'cmake-format', category: 'format', files: ['{,.}cmake-format{,.yaml,.json,.py}'] },
    { name: 'gersemi', category: 'format', files: ['.gersemirc'] },
  ],
  drivers: [
    { software: 'postgres', dependencies: ['postgresql', 'libpq{,xx}'] },
    { software: 'mysql', dependencies: ['libmysql{,client}', 'mysqlclient', 'libmariadb'] },
    { software: 'sqlite', dependencies: ['sqlite3', 'sqlitecpp'] },
    { software: 'mongodb', dependencies: ['mongocxx', 'mongo-c{,xx}-driver'] },
    { software: 'redis', dependencies: ['hiredis', 'redis-plus-plus'] },
    { software: 'kafka', dependencies: ['{,lib}rdkafka'] },
  ],
  folders: [
    { means: 'generated', names: ['cmake-build-?*'] },
    { means: 'dependencies', names: ['vcpkg_installed', '.pio'] },
    { means: 'generated', names: ['{build,out}*'], holding: ['CMakeCache.txt', 'build.ninja'] },
  ],
  outputFolders: ['cmake-build-*'],
  languages: [
    { name: 'C', extensions: ['h'] },
    { name: 'C++', extensions: ['hh'] },
    { name: 'Assembly', extensions: ['s', 'asm'] },
    { name: 'M4', extensions: ['m4'] },
  ],
  testFiles: ['test_*.{c,cc,cpp}'],
  buildScripts: ['conanfile.py', 'configure', 'autogen.sh', '*.{m4,pri}'],
  tests: TESTS,
  listenCalls: [
    {
      extensions: words('c cc cpp'),
      comments: 'slashes',
      call: /(?<![\w.>])(uv_)?listen\s*\([^;]*,|\b(MHD_start_daemon|mg_http_listen|evhttp_bind_socket)\(/,
      program: /^(int\s+)?main\s*\(/m,
      ports: [
        /\bsin6?_port\s*=\s*htons\((\d{2,5})\)/g,
        /^#\s*define\s+(?:DEFAULT_|SERVER_|LISTEN_)?PORT\s+"?(\d{2,5})\b/gm,
      ],
    },
  ],
  shell: [
    {
      commands: { test: 'ctest', format: 'clang-format', build: 'cmake, ninja, gcc, g++, clang' },
    },
  ],
};

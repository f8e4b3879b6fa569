import { parseJson } from '../../../text/formats.ts';
import { captures, listAt, textAt } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import type { Commands, ManifestSource } from '../../manifest.ts';
import { fileAt } from '../../tree.ts';

/** What Conan or vcpkg fetches for a CMake project, and the commands with which CMake finds it. */
export function cmakePackages({ text, folder, head, parsed }: ManifestSource): { names: string[]; commands: Commands } {
  const cmake = (options = ''): string => `cmake -B build${options} && cmake --build build`;
  const conan = withoutComments(head(fileAt(folder, 'conanfile.py') ?? fileAt(folder, 'conanfile.txt')), 'hash');
  const vcpkg = listAt(parsed(fileAt(folder, 'vcpkg.json'), parseJson), 'dependencies');
  const names = [
    ...captures(conan, /(?:^|["'])([\w.+-]+)\/[\d[]/gm),
    ...vcpkg.flatMap((one) => textAt(one) ?? textAt(one, 'name') ?? []),
  ];
  if (names.length === 0) return { names, commands: { build: cmake() } };
  if (vcpkg.length > 0) {
    const toolchain = ' -DCMAKE_TOOLCHAIN_FILE="$VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake"';
    return { names, commands: { install: 'vcpkg install', build: cmake(/vcpkg\.cmake/.test(text) ? '' : toolchain) } };
  }
  // A layout moves the build into a folder that depends on the platform.
  if (conan.includes('cmake_layout')) {
    const build = /\bdef build\(/.test(conan) ? 'conan build . --build=missing' : undefined;
    return { names, commands: { install: 'conan install . --build=missing', build, test: undefined } };
  }
  const toolchain = ' -DCMAKE_TOOLCHAIN_FILE=conan_toolchain.cmake -DCMAKE_BUILD_TYPE=Release';
  const install = 'conan install . --output-folder=build --build=missing';
  return { names, commands: { install, build: cmake(conan.includes('CMakeToolchain') ? toolchain : '') } };
}

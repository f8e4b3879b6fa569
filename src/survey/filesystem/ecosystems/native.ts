import { captures } from '../../../text/loose-data.ts';
import { withoutComments } from '../comments.ts';
import { type Declared, fileAt, folderAt, type ManifestFormat, type ManifestSource, quotedAfter } from './format.ts';

function readAutoconf({ text, folder, head }: ManifestSource): Declared {
  const code = withoutComments(text, 'm4');
  const initArguments = /\bAC_INIT\(((?:\[[^\]]*\]|[^)[])*)\)/.exec(code)?.[1]?.split(',') ?? [];
  const values = initArguments.map((value) => value.replace(/[[\]]/g, '').trim());
  // The old form has one argument, which is a source file.
  const [name, version, issues, , homepage] = values.length > 1 ? values : [];
  const automake = [folder, folderAt(folder, 'src')].map((place) => head(fileAt(place, 'Makefile.am'))).join('\n');
  return {
    name: name?.includes('(') ? undefined : name,
    version: /^\d[\w.+-]*$/.test(version ?? '') ? version : undefined,
    isProgram: /^s?bin_PROGRAMS/m.test(automake),
    links: { homepage, issues },
    commands: {
      build: `${fileAt(folder, 'configure') ? '' : 'autoreconf -i && '}./configure && make`,
      test: code.includes('AM_INIT_AUTOMAKE') ? 'make check' : undefined,
    },
  };
}

function readCmake({ text }: ManifestSource): Declared | undefined {
  const code = withoutComments(text, 'hash');
  const [, name, details = ''] = /^\s*project\s*\(\s*"?([\w.+-]+)"?((?:"[^"]*"|[^)"])*)\)/im.exec(code) ?? [];
  if (!name) return undefined;
  const hasTests = /\benable_testing\s*\(|\binclude\s*\(\s*CTest/i.test(code);
  return {
    name,
    version: /\bVERSION\s+"?(\d[\d.]*)/.exec(details)?.[1],
    description: quotedAfter(details, /\bDESCRIPTION/),
    language: /\sC(\s|$)/.test(details) && !/\bCXX\b/.test(details) ? 'C' : undefined,
    isProgram: /\badd_executable\s*\(/i.test(code) && !/\badd_library\s*\(/i.test(code),
    runtime: captures(code, /\bfind_package\s*\(\s*([\w-]+)/gi),
    links: { homepage: quotedAfter(details, /\bHOMEPAGE_URL/) },
    commands: { build: 'cmake -B build && cmake --build build', test: hasTests ? 'ctest --test-dir build' : undefined },
  };
}

function readMeson({ text }: ManifestSource): Declared | undefined {
  const code = withoutComments(text, 'hash');
  const call = /^project\s*\((?:'[^']*'|[^)'])*/m.exec(code)?.[0];
  if (!call) return undefined;
  return {
    name: quotedAfter(call, /\(/),
    version: quotedAfter(call, /\bversion\s*:/),
    licence: quotedAfter(call, /\blicense\s*:\s*\[?/),
    language: call.includes("'cpp'") ? 'C++' : undefined,
    isProgram: /\bexecutable\s*\(/.test(code) && !/librar(y|ies)\s*\(/.test(code),
    runtime: captures(code, /\bdependency\s*\(\s*'([^']+)'/g),
    commands: { build: 'meson setup build && meson compile -C build', test: 'meson test -C build' },
  };
}

export const NATIVE_FORMATS: readonly ManifestFormat[] = [
  { ecosystem: 'Autotools', language: 'C', stems: ['configure'], names: /^configure\.(ac|in)$/, read: readAutoconf },
  {
    ecosystem: 'CMake',
    language: 'C++',
    stems: ['cmakelists'],
    names: /^CMakeLists\.txt$/,
    isBuildFile: true,
    read: readCmake,
  },
  { ecosystem: 'Meson', language: 'C', stems: ['meson'], names: /^meson\.build$/, isBuildFile: true, read: readMeson },
];

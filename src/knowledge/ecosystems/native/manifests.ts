import { captures, textAt } from '../../../text/loose-data.ts';
import { withoutComments } from '../../comments.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { fileAt, folderAt, hasFile } from '../../tree.ts';

/** The arguments of a macro's first call, without their quotes. Commas in brackets or inner calls part nothing. */
export function macroArguments(code: string, macro: string): string[] {
  const call = new RegExp(`\\b${macro}\\(`).exec(code);
  if (!call) return [];
  const found: string[] = [];
  let [current, quotes, calls] = ['', 0, 0];
  for (const character of code.slice(call.index + call[0].length)) {
    if (character === '[' || character === ']') quotes += character === '[' ? 1 : -1;
    else if (quotes === 0 && calls === 0 && ',)'.includes(character)) {
      found.push(current.trim());
      if (character === ')') return found;
      current = '';
    } else {
      if (quotes === 0 && '()'.includes(character)) calls += character === '(' ? 1 : -1;
      current += character;
    }
  }
  return [];
}

function readAutoconf({ text, folder, head }: ManifestSource): Declared {
  const code = withoutComments(text, 'm4');
  const definitions = code.matchAll(/\b(?:m4_)?define\(\[?(\w+)\]?,\s*\[?([\w.+ -]+)\]?\)/g);
  const defined = new Map([...definitions].map(([, macro, value]) => [macro, value]));
  const expanded = (macro: string): string[] =>
    macroArguments(code, macro).map((value) => value.replace(/\w+/g, (word) => defined.get(word) ?? word));
  // In the old form AC_INIT names only a source file, and Automake is told the package.
  const [title, version, issues, tarName, homepage] =
    ['AC_INIT', 'AM_INIT_AUTOMAKE'].map(expanded).find(({ length }) => length > 1) ?? [];
  const name = title?.includes(' ') ? tarName || title.replace(/^GNU /, '') : title;
  const automake = [folder, ...['src', 'test', 'tests'].map((path) => folderAt(folder, path))]
    .map((place) => head(fileAt(place, 'Makefile.am')))
    .join('\n');
  return {
    name: /[($]/.test(name ?? '') ? undefined : name,
    version: /^\d[\w.+-]*$/.test(version ?? '') ? version : undefined,
    isProgram: /^s?bin_PROGRAMS/m.test(automake),
    development: /^[ \t]*TESTS\s*\+?=/m.test(automake) ? ['automake'] : [],
    links: { homepage, issues },
    commands: {
      build: `${fileAt(folder, 'configure') ? '' : 'autoreconf -i && '}./configure && make`,
      test: code.includes('AM_INIT_AUTOMAKE') ? 'make check' : undefined,
    },
  };
}

function readCmake({ text }: ManifestSource): Declared | undefined {
  const written = withoutComments(text, 'hash');
  const settings = written.matchAll(/^[ \t]*set\s*\(\s*(\w+)\s+"?([\w.+-]+)"?\s*\)/gim);
  const variables = new Map([...settings].reverse().map(([, variable, value]) => [variable, value]));
  const code = written.replace(/\$\{(\w+)\}/g, (whole, variable: string) => variables.get(variable) ?? whole);
  const [, name, details = ''] = /^[ \t]*project\s*\(\s*"?([\w.+-]+)"?((?:"[^"]*"|[^)"])*)\)/im.exec(code) ?? [];
  if (!name) return undefined;
  const programs = captures(code, /\badd_executable\s*\(\s*"?([^\s")]+)/gi);
  const isNamesake = (program: string): boolean => program === name || /^\$\{(CMAKE_)?PROJECT_NAME\}$/.test(program);
  const hasTests = /\benable_testing\s*\(|\binclude\s*\(\s*CTest/i.test(code);
  return {
    name,
    version: /\bVERSION\s+"?(\d[\d.]*)/.exec(details)?.[1],
    description: quotedAfter(details, /\bDESCRIPTION/),
    language: /\sC(\s|$)/.test(details) && !/\bCXX\b/.test(details) ? 'C' : undefined,
    isProgram: programs.some(isNamesake) || (programs.length > 0 && !/\badd_library\s*\(/i.test(code)),
    development: hasTests ? ['ctest'] : [],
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

const OTHER_MANIFEST =
  /^(configure\.(ac|in)|CMakeLists\.txt|meson\.build|go\.mod|Cargo\.toml|package\.json|setup\.py|pyproject\.toml|mix\.exs|rebar\.config|Gemfile|build\.zig)$|\.rockspec$/;

/** Many projects have a Makefile for chores. It stands for a package only where nothing else builds the C code. */
function readMakefile({ text, folder, parsed }: ManifestSource): Declared | undefined {
  const sources = folderAt(folder, 'src');
  const hasCode = [folder, sources, folderAt(folder, 'lib')].some((place) => hasFile(place, /\.(c|cc|cpp)$/));
  if (!hasCode || hasFile(folder, OTHER_MANIFEST)) return undefined;
  const inner = textAt(parsed(fileAt(sources, 'Makefile'), String)) ?? '';
  const reachable = /^(\.DEFAULT|%):/m.test(text) ? `${text}\n${inner}` : text;
  const target = ['test', 'check', 'tests'].find((name) => new RegExp(`^${name}\\s*:(?!=)`, 'm').test(reachable));
  return {
    isProgram:
      /bindir|[)}]\/s?bin\b/i.test(text + inner) || [folder, sources].some((place) => hasFile(place, /^main\.c/)),
    commands: { build: 'make', test: target && `make ${target}` },
  };
}

export const MANIFESTS: readonly ManifestFormat[] = [
  { label: 'Autotools', language: 'C', files: ['configure.{ac,in}'], read: readAutoconf },
  { label: 'CMake', language: 'C++', files: ['CMakeLists.txt'], isBuildFile: true, read: readCmake },
  {
    label: 'Make',
    language: 'C',
    files: ['{GNUm,M,m}akefile'],
    isBuildFile: true,
    isForRootOnly: true,
    read: readMakefile,
  },
  { label: 'Meson', language: 'C', files: ['meson.build'], isBuildFile: true, read: readMeson },
];

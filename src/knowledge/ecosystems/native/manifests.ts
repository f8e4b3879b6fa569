import { captures, textAt } from '../../../text/loose-data.ts';
import { scanCalls } from '../../build-code/scan.ts';
import { withoutComments } from '../../comments.ts';
import { type Declared, type ManifestFormat, type ManifestSource, quotedAfter } from '../../manifest.ts';
import { fileAt, folderAt, hasFile } from '../../tree.ts';
import { cmakePackages } from './packages.ts';
import { buildFilesOf, kindOfProgram, kindOfTargets, targetsOf } from './targets.ts';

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

function readAutoconf(source: ManifestSource): Declared {
  const { text, folder, head } = source;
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
  const files = buildFilesOf(source, 'Makefile.am');
  const programs = targetsOf(files, /^[ \t]*s?bin_PROGRAMS\s*\+?=((?:.*\\\r?\n)*.*)/gm);
  const libraries = targetsOf(files, /^[ \t]*lib_(?:LT)?LIBRARIES\s*\+?=((?:.*\\\r?\n)*.*)/gm);
  // Automake always writes a `check` target, which does nothing unless it is given tests.
  const hasTests = [automake, ...files.map((file) => file.code)].some((text) =>
    /^[ \t]*(TESTS\s*\+?=|check(-local)?\s*:|check_(PROGRAMS|SCRIPTS)\b|AUTOMAKE_OPTIONS.*dejagnu)/m.test(text),
  );
  const isForReuse = files.some((file) => /^\w*include_HEADERS/m.test(file.code));
  // Without Automake, the Makefile is written by hand and says what it installs.
  const byHand = automake.trim() ? '' : head(fileAt(folder, 'Makefile.in') ?? fileAt(folder, 'Makefile'));
  const installsProgram = /\$[({]s?bindir[)}]/i.test(byHand) && !/\$[({]includedir[)}]/i.test(byHand);
  if (name && installsProgram) programs.push({ name, from: { folder, code: byHand } });
  return {
    name: /[($]/.test(name ?? '') ? undefined : name,
    version: /^\d[\w.+-]*$/.test(version ?? '') ? version : undefined,
    kind: kindOfTargets(source, name, programs, libraries, isForReuse),
    development: /^[ \t]*TESTS\s*\+?=/m.test(automake) ? ['automake'] : [],
    links: { homepage, issues },
    commands: {
      build: `${fileAt(folder, 'configure') ? '' : 'autoreconf -i && '}./configure && make`,
      test: hasTests ? 'make check' : undefined,
    },
  };
}

function readCmake(source: ManifestSource): Declared | undefined {
  const written = withoutComments(source.text, 'hash');
  const settings = written.matchAll(/^[ \t]*set\s*\(\s*(\w+)\s+"?([\w.+-]+)"?\s*\)/gim);
  const variables = new Map([...settings].reverse().map(([, variable, value]) => [variable, value]));
  const expanded = (text: string): string =>
    text.replace(/\$\{(\w+)\}/g, (whole, variable: string) => variables.get(variable) ?? whole);
  const code = expanded(written);
  const [, name, details = ''] = /^[ \t]*project\s*\(\s*"?([\w.+-]+)"?((?:"[^"]*"|[^)"])*)\)/im.exec(code) ?? [];
  if (!name) return undefined;
  const files = buildFilesOf(source, 'CMakeLists.txt').map((file) => ({ ...file, code: expanded(file.code) }));
  const programs = targetsOf(files, /\b(?:qt\d?_)?add_executable\s*\(\s*"?([^\s")]+)(?![^)]*\b(?:IMPORTED|ALIAS)\b)/gi);
  const libraries = targetsOf(files, /\badd_library\s*\(\s*"?([^\s")]+)(?![^)]*\b(?:IMPORTED|ALIAS)\b)/gi);
  const isForReuse = files.some((file) => /\binstall\s*\(\s*EXPORT\b|\.pc\.(in|cmake)\b/i.test(file.code));
  const hasTests = /\benable_testing\s*\(|\binclude\s*\(\s*CTest/i.test(code);
  // Inside another project, one with no targets of its own is only a step of that build.
  if (programs.length + libraries.length === 0 && fileAt(source.folder.parent, 'CMakeLists.txt')) return undefined;
  const packages = cmakePackages(source);
  return {
    name,
    version: /\bVERSION\s+"?(\d[\d.]*)/.exec(details)?.[1],
    description: quotedAfter(details, /\bDESCRIPTION/),
    language: /\sC(\s|$)/.test(details) && !/\bCXX\b/.test(details) ? 'C' : undefined,
    kind: kindOfTargets(source, name, programs, libraries, isForReuse),
    development: hasTests ? ['ctest'] : [],
    runtime: [...captures(code, /\bfind_package\s*\(\s*([\w-]+)/gi), ...packages.names],
    links: { homepage: quotedAfter(details, /\bHOMEPAGE_URL/) },
    commands: code.includes('IDF_PATH')
      ? { build: 'idf.py build' }
      : { test: hasTests ? 'ctest --test-dir build' : undefined, ...packages.commands },
  };
}

function readMeson(source: ManifestSource): Declared | undefined {
  const code = withoutComments(source.text, 'hash');
  const script = scanCalls(source.text, 'python');
  const call = script.body.find(({ path }) => path === 'project');
  if (!call) return undefined;
  const name = call.value;
  const files = buildFilesOf(source, 'meson.build');
  // Dependencies are mostly looked up at the top, and used by a variable below it.
  const programs = targetsOf(files, /\bexecutable\s*\(\s*'?([\w.+-]+)/g).map((one) => ({
    ...one,
    from: { ...one.from, code: code + one.from.code },
  }));
  const libraries = targetsOf(files, /\b(?:shared_|static_|both_)?librar(?:y|ies)\s*\(\s*'?([\w.+-]+)/g);
  const hasTests = files.some((file) => /(^|\s)test\s*\(|\bsubdir\s*\(\s*'[^']*test/.test(file.code));
  const isForReuse = files.some((file) => /\binstall_headers\s*\(|\bpkg\w*\.generate\s*\(/.test(file.code));
  return {
    name,
    version: call.setting('version'),
    licence: call.setting('license'),
    language: call.strings.includes('cpp') ? 'C++' : undefined,
    kind: kindOfTargets(source, name, programs, libraries, isForReuse),
    runtime: script.all('dependency').flatMap(({ value }) => value ?? []),
    commands: {
      build: 'meson setup build && meson compile -C build',
      test: hasTests ? 'meson test -C build' : undefined,
    },
  };
}

const OTHER_MANIFEST =
  /^(configure\.(ac|in)|CMakeLists\.txt|meson\.build|go\.mod|Cargo\.toml|package\.json|setup\.py|pyproject\.toml|mix\.exs|rebar\.config|Gemfile|build\.zig)$|\.rockspec$/;

/** Many projects have a Makefile for chores. It stands for a package only where nothing else builds the C code. */
function readMakefile(source: ManifestSource): Declared | undefined {
  const { text, folder, parsed } = source;
  const sources = folderAt(folder, 'src');
  const hasCode = [folder, sources, folderAt(folder, 'lib')].some((place) => hasFile(place, /\.(c|cc|cpp)$/));
  if (!hasCode || hasFile(folder, OTHER_MANIFEST)) return undefined;
  const inner = textAt(parsed(fileAt(sources, 'Makefile'), String)) ?? '';
  const reachable = /^(\.DEFAULT|%):/m.test(text) ? `${text}\n${inner}` : text;
  const target = ['test', 'check', 'tests'].find((name) => new RegExp(`^${name}\\s*:(?!=)`, 'm').test(reachable));
  const code = withoutComments(`${text}\n${inner}`, 'hash');
  const isProgram = /bindir|[)}]\/s?bin\b/i.test(code) || [folder, sources].some((place) => hasFile(place, /^main\.c/));
  const isLibrary = /\s-(shared|dynamiclib)\b|^lib[\w-]+\.(a|so)\s*:|(\$[({]AR[)}]|\bar) +-?[cr]/m.test(code);
  const goal = /^\.DEFAULT_GOAL\s*[:?]?=\s*(\S+)/m.exec(text)?.[1] ?? /^(\w[\w-]*)\s*:(?!=)/m.exec(text)?.[1];
  return {
    kind: isProgram ? kindOfProgram({ name: '', from: { folder, code } }, source) : isLibrary ? 'library' : 'unknown',
    commands: { build: /^(help|usage|clean)$/.test(goal ?? '') ? undefined : 'make', test: target && `make ${target}` },
  };
}

/** Firmware is none of the kinds that we name. */
function readPlatformio({ folder }: ManifestSource): Declared {
  const tests = folderAt(folder, 'test');
  const hasTests = hasFile(tests, /\.(c|cpp)$/) || tests?.folders.some(({ name }) => name.startsWith('test_'));
  const isLibrary = hasFile(folder, /^library\.(json|properties)$/);
  return {
    kind: isLibrary ? 'library' : 'unknown',
    commands: {
      install: 'pio pkg install',
      build: isLibrary ? undefined : 'pio run',
      test: hasTests ? 'pio test' : undefined,
    },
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
  { label: 'PlatformIO', language: 'C++', files: ['platformio.ini'], isBuildFile: true, read: readPlatformio },
];

import { type Folder, hasFile, type IndexedFile } from '../../../file-index/tree.ts';
import { words } from '../../../text/lists.ts';

/** Enough to see past the licence text at the top of a bundle. */
export const ASSET_HEAD_BYTES = 16 * 1024;

export const ASSET_EXTENSIONS: ReadonlySet<string> = new Set(words('js mjs cjs css'));

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'));

export const MINIFIED_NAME = /[.-]min\.([cm]?js|css)$/i;

export const GENERATED_NAME = anyOf(
  /\.pb(\.gw|\.validate)?\.(go|cc|h|c|swift|dart|ex)$|\.pb(enum|json|grpc|server)\.dart$/,
  /_pb2(_grpc)?\.pyi?$|_pb\.(rb|js|ts|d\.ts)$/,
  /\.(g|freezed|gr|mocks)\.dart$|\.(g|g\.i|[Dd]esigner)\.(cs|vb)$/,
  /[._]generated\.\w+$|\.gen\.(go|tsx?|js)$|^zz_generated|^\.pnp\.|\.lock\.hcl$/,
);

const GENERATED_HEADER =
  /^[ \t]*(?:\/\/|\/?\*|#|--|;|%|<!--|""").*(?:@generated\b|<auto-?generated|\bgenerated\b.*\bdo not (?:edit|modify)|\bdo not (?:edit|modify)\b.*\bgenerated\b|\b(?:file|code) (?:is|was|has been) (?:auto-?|automatically )generated|(?<!in this\W{1,8})\bauto-?generated (?:by|file)|\bwebpackBootstrap\b)/im;

/** esbuild signs nothing, but starts its output with these helpers. */
const BUNDLER_HELPER = /^ {0,2}var __(defProp|getOwnPropNames) = Object\.\w+;$/m;

export function hasGeneratedHeader(text: string): boolean {
  const top = text.slice(0, 1200);
  if (!/generated|webpackBootstrap|var __/i.test(top)) return false;
  // Further down, such words are more likely to be a generator's own template.
  const header = top.split(/^(?:import|export|const|def|func|fn|class) /m, 1)[0] ?? '';
  return GENERATED_HEADER.test(header) || BUNDLER_HELPER.test(header);
}

const LONG_LINE = 500;

/** Mostly very long lines of code. One long string, such as an embedded image, has too little punctuation. */
export function looksMinified(text: string): boolean {
  if (text.length < LONG_LINE) return false;
  const long = text
    .split('\n')
    .filter((line) => line.length >= LONG_LINE)
    .join('');
  return long.length > text.length / 2 && long.replace(/[^;{}()=]+/g, '').length > long.length / 50;
}

export const TEST_NAME = anyOf(
  /[._-](test|spec|unittest)\.\w+$|_tests\.\w+$|\.(cy|e2e|e2e-spec|test-d)\.[cm]?[jt]sx?$/,
  /^test_.*\.(py|rb|c|cc|cpp|lua|sh)$|^(conftest|tests)\.py$|_SUITE\.erl$|\.(bats|feature)$/,
  /[a-z\d]Tests?\.(java|kt|scala|groovy|cs|fs|swift|php)$/,
);

const BUILD_SCRIPT = anyOf(
  /^\.|^(gradlew|mvnw)(\.bat|\.cmd)?$|\.(gemspec|podspec|rockspec|nimble|sbt|gradle\.kts)$/,
  /^(mix\.exs|Package(@.*)?\.swift|build\.zig|noxfile\.py|conanfile\.py|configure|autogen\.sh)$/,
  /^(flake|shell)\.nix$|^docker-bake\.hcl$|\.(m4|pri)$|^[Bb]uild\.(cake|ps1|sh|cmd)$|^magefile\.go$/,
  /^([Gg]ulpfile|[Gg]runtfile)\./,
);

/** Deep in a source folder, these are ordinary modules. */
const BUILD_SCRIPT_AT_PACKAGE_TOP = /\.conf(ig)?(\.[\w-]+)?\.[cm]?[jt]s$|^(setup\.py|build\.rs)$/;

function isPackageTop(folder: Folder): boolean {
  return !folder.parent || hasFile(folder, /^(package\.json|Cargo\.toml|pyproject\.toml|setup\.cfg|README.*)$/);
}

export function isBuildScript({ name, folder }: IndexedFile): boolean {
  return BUILD_SCRIPT.test(name) || (BUILD_SCRIPT_AT_PACKAGE_TOP.test(name) && isPackageTop(folder));
}

import { words } from '../text/lists.ts';
import { type AsideReason, type Folder, hasFile, type OwnZone } from './tree.ts';

/** A folder name that means something, perhaps only beside certain files or when it holds them. */
interface FolderRule<Meaning> {
  names: RegExp;
  means: Meaning;
  beside?: RegExp;
  holding?: RegExp;
  atTop?: true;
  within?: RegExp;
}

const PACKAGE_FILE =
  /^(package\.json|Cargo\.toml|go\.mod|pyproject\.toml|setup\.py|Gemfile|pom\.xml|build\.gradle(\.kts)?|build\.sbt|Package\.swift|pubspec\.yaml|mix\.exs|composer\.json|.+\.(csproj|gemspec))$/;
const TEST_FILE = /[._-](test|spec)s?\.(?!ya?ml|json|md)\w+$|^test_|^(spec|rails)_helper|Spec\.\w+$|^conftest\.py$/;

/** Never entered. */
const CLOSED: FolderRule<AsideReason>[] = [
  {
    names:
      /^(node_modules|bower_components|jspm_packages|site-packages|__pypackages__|\.venv|\.tox|\.nox|\.pnpm-store|\.yarn|\.terraform|\.bundle|\.pub-cache|elm-stuff)$/,
    means: 'dependencies',
  },
  { names: /^deps$/, means: 'dependencies', beside: /^(mix\.exs|rebar\.config)$/ },
  { names: /^(Pods|Carthage)$/, means: 'dependencies', beside: /^(Podfile|Cartfile)$/ },
  {
    names:
      /^(__pycache__|\.(mypy|pytest|ruff)_cache|\.gradle|\.dart_tool|\.turbo|\.parcel-cache|\.cache|\.angular|\.?zig-cache|\.elixir_ls|\.nyc_output|.+\.egg-info)$/,
    means: 'generated',
  },
];

/** Entered, but not the project's own source. */
const ASIDE: FolderRule<'vendored' | 'generated'>[] = [
  { names: /^(_?vendor|vendored|third[-_]?party|3rd[-_]?party)$/i, means: 'vendored' },
  { names: /^(deps|extern|externals?|vendors)$/i, means: 'vendored', atTop: true },
  { names: /^lib$/, means: 'vendored', within: /^wwwroot$/ },
  {
    names:
      /^(\.next|\.nuxt|\.svelte-kit|\.output|\.docusaurus|_build|_site|zig-out|__generated__|generated|cmake-build-.+)$/,
    means: 'generated',
  },
  { names: /^dist$/, means: 'generated', atTop: true },
  { names: /^dist$/, means: 'generated', beside: PACKAGE_FILE },
  { names: /^target$/, means: 'generated', beside: /^(Cargo\.toml|pom\.xml|build\.sbt|project\.clj)$/ },
  { names: /^build$/, means: 'generated', beside: /^(build\.gradle(\.kts)?|pubspec\.yaml|setup\.py)$/ },
  { names: /^(build|out)/, means: 'generated', holding: /^(CMakeCache\.txt|build\.ninja|asset-manifest\.json)$/ },
  { names: /^(bin|obj)$/, means: 'generated', beside: /\.(cs|fs|vb)proj$/ },
  { names: /^\.build$/, means: 'generated', beside: /^Package\.swift$/ },
];

const OWN: FolderRule<OwnZone>[] = [
  {
    names:
      /^(_*(test[-_]?)?fixtures?_*|test[-_]?(data|files|assets|resources|protos?|pb)|__snapshots__|__mocks__|(vcr_)?cassettes)$/i,
    means: 'fixture',
  },
  {
    names:
      /^(tests?|__tests?__|e2e|cypress|testsuite|selftests|test_driver|(unit|integration|e2e|functional|acceptance|smoke)[-_]?tests?|tests?[-_](e2e|integration|unit))$/i,
    means: 'test',
  },
  { names: /[a-z.]Tests$|\.(Tests?|Specs?)(\.|$)|^(android|common|jvm|js|ios|native)Test$/, means: 'test' },
  // Only the plural: a package called `clock_test` helps others to test, and is shipped.
  { names: /[-_]tests$/, means: 'test' },
  { names: /^fuzz(ers?|ing)?$/, means: 'test', atTop: true },
  { names: /^features$/, means: 'test', holding: /\.feature$/ },
  { names: /^specs?$/, means: 'test', holding: TEST_FILE },
  { names: /^specs?$/, means: 'test', beside: /^(Gemfile|\.rspec|.+\.(gemspec|rockspec))$/ },
  { names: /^integration$/, means: 'test', holding: TEST_FILE },
  { names: /^integration$/, means: 'test', atTop: true },
  { names: /^t$/, means: 'test', holding: /\.t$|^t\d+-.*\.sh$/ },
  { names: /^(_?examples?|samples?|demos?|bench(es|marks?)?)$/i, means: 'example' },
  { names: /[-_]examples?$|\.(Samples?|Examples?|Benchmarks?)$|^examplepb$/, means: 'example' },
  { names: /^(examples?|samples?)[-_]/, means: 'example', holding: PACKAGE_FILE },
  { names: /^(playgrounds?|sandbox)$/, means: 'example', atTop: true },
  { names: /^(docs?|documentation|website)$/i, means: 'docs', atTop: true },
  { names: /^(docs?|documentation)$/i, means: 'docs', beside: PACKAGE_FILE },
  { names: /^\./, means: 'upkeep' },
];

/** Where build tools put their output. When git ignores such a folder, it is still searched for binaries and bundles. */
const BUILD_OUTPUT = new Set(
  words(
    'dist build out output target bin lib libs release public static www site pkg _build _site .next .output .build zig-out',
  ),
);

export const VERSION_CONTROL_FOLDERS: ReadonlySet<string> = new Set(['.git', '.hg', '.svn', '.jj']);

// Folders below such a root are package names: `com/example/samples` is shipped code.
const JVM_SOURCE_ROOT = /(^|\/)src\/\w+\/(java|kotlin|scala|groovy)\//;

function meaningOf<Meaning>(
  rules: FolderRule<Meaning>[],
  folder: Folder,
  contents: readonly { name: string }[],
): Meaning | undefined {
  return rules.find(
    ({ names, beside, holding, atTop, within }) =>
      names.test(folder.name) &&
      (!atTop || !folder.parent?.parent) &&
      (!within || within.test(folder.parent?.name ?? '')) &&
      (!beside || hasFile(folder.parent, beside)) &&
      (!holding || contents.some(({ name }) => holding.test(name))),
  )?.means;
}

export function closedReason(folder: Folder): AsideReason | undefined {
  return meaningOf(CLOSED, folder, []);
}

export function isVirtualEnvironment(contents: readonly { name: string }[]): boolean {
  return contents.some(({ name }) => name === 'pyvenv.cfg' || name === 'conda-meta');
}

export function asideZone(folder: Folder, contents: readonly { name: string }[]): 'vendored' | 'generated' | undefined {
  const zone = meaningOf(ASIDE, folder, contents);
  return zone && !JVM_SOURCE_ROOT.test(folder.path) ? zone : undefined;
}

export function ownZone(folder: Folder, contents: readonly { name: string }[]): OwnZone {
  const inherited = folder.ownZone;
  if (inherited === 'test' && /^(resources|data|assets|snapshots)$/i.test(folder.name)) return 'fixture';
  const named = meaningOf(OWN, folder, contents);
  if (!named || inherited === 'fixture' || JVM_SOURCE_ROOT.test(folder.path)) return inherited;
  // An example's tests are part of the example, and a test's examples are part of the test.
  const staysPut = inherited === 'example' || inherited === 'test' || (inherited !== 'shipped' && named === 'upkeep');
  return named === 'fixture' || !staysPut ? named : inherited;
}

export function isBuildOutput(name: string): boolean {
  return BUILD_OUTPUT.has(name.toLowerCase()) || name.startsWith('cmake-build-');
}

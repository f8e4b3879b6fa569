import type { Reader } from '../../../file-index/reader.ts';
import { type Folder, type IndexedFile, isOwn, isOwnOrMadeForIt, pathOf } from '../../../file-index/tree.ts';
import { HEAD_BYTES } from '../../../knowledge/tree.ts';
import { groupBy, words } from '../../../text/lists.ts';
import type { DetectorFactory } from '../detector.ts';
import type { ConfigFile } from '../findings.ts';

type Kind = Omit<ConfigFile, 'path'>;

/** The stems that such a name can start with, the exact name, and what the file is for. */
type NameRow = [stems: string, name: RegExp, purpose: string];

const BY_NAME: Record<ConfigFile['category'], NameRow[]> = {
  // Those that make a component are parsed in `ecosystems/`. These are only listed.
  manifest: [
    ['go', /^go\.work$/, 'Go workspace'],
    ['vcpkg', /^vcpkg\.json$/, 'vcpkg manifest'],
    ['conanfile', /^conanfile\.(txt|py)$/, 'Conan manifest'],
    ['jsr', /^jsr\.jsonc?$/, 'JSR manifest'],
    ['bower', /^bower\.json$/, 'Bower manifest'],
    ['packages paket', /^(packages\.config|paket\.dependencies)$/, '.NET dependencies'],
    ['melos', /^melos\.yaml$/, 'Dart workspace'],
    ['podfile cartfile', /^(Pod|Cart)file$/, 'Apple dependencies'],
    ['gleam', /^gleam\.toml$/, 'Gleam manifest'],
    ['shard', /^shard\.yml$/, 'Crystal manifest'],
    ['project deps', /^(project\.clj|deps\.edn)$/, 'Clojure manifest'],
    ['dune', /^dune-project$/, 'OCaml manifest'],
    ['cpanfile', /^cpanfile$/, 'Perl manifest'],
  ],
  build: [
    ['makefile gnumakefile', /^(gnu)?makefile(\.(am|in))?$/i, 'Make'],
    ['cmakelists cmakepresets', /^CMake(Lists\.txt|Presets\.json)$/, 'CMake'],
    ['meson', /^meson\.build$/, 'Meson'],
    ['dockerfile containerfile', /^(docker|container)file([._-](?!.*(dockerignore|md)$).+)?$/i, 'Container image'],
    ['docker compose podman', /^((docker|podman)-)?compose([._-].+)?\.ya?ml$/i, 'Compose services'],
    ['docker', /^docker-bake\.(hcl|json)$/, 'Container image'],
    ['justfile .justfile', /^\.?justfile$/i, 'Just recipes'],
    ['taskfile', /^taskfile(\.dist)?\.ya?ml$/i, 'Task runner'],
    ['rakefile', /^rakefile(\.rb)?$/i, 'Rake tasks'],
    ['build workspace module', /^((BUILD|WORKSPACE)(\.bazel)?|MODULE\.bazel)$/, 'Bazel'],
    ['build', /^build\.xml$/, 'Ant'],
    ['settings', /^settings\.gradle(\.kts)?$/, 'Gradle settings'],
    ['directory', /^Directory\.(Build|Packages)\.(props|targets)$/, 'MSBuild settings'],
    ['sconstruct', /^SConstruct$/, 'SCons'],
    ['earthfile', /^Earthfile$/, 'Earthly'],
    ['flake', /^flake\.nix$/, 'Nix flake'],
    ['tsconfig jsconfig', /^[tj]sconfig(\..+)?\.json$/, 'TypeScript compiler'],
    ['turbo nx lerna pnpm', /^((turbo|nx|lerna)\.json|pnpm-workspace\.yaml)$/, 'Monorepo tasks'],
    ['angular', /^angular\.json$/, 'Angular workspace'],
    ['vite webpack rollup esbuild tsup rspack babel', /^\w+\.config(\.\w+)?\.[cm]?[jt]s$/, 'Bundler or compiler'],
    ['gulpfile gruntfile', /^\w+\.[cm]?[jt]s$/, 'Task runner'],
    ['tox noxfile', /^(tox\.ini|noxfile\.py)$/, 'Python task runner'],
    ['goreleaser .goreleaser', /^\.?goreleaser\.ya?ml$/, 'GoReleaser'],
    ['skaffold', /^skaffold\.ya?ml$/, 'Skaffold'],
    ['chart', /^Chart\.yaml$/, 'Helm chart'],
    ['procfile', /^Procfile(\.\w+)?$/, 'Process list'],
  ],
  ci: [
    ['jenkinsfile', /^Jenkinsfile([._-].+)?$/i, 'Jenkins pipeline'],
    ['.travis', /^\.travis\.ya?ml$/, 'Travis CI'],
    ['azure .azure', /^\.?azure-pipelines.*\.ya?ml$/, 'Azure Pipelines'],
    ['bitbucket', /^bitbucket-pipelines\.ya?ml$/, 'Bitbucket Pipelines'],
    ['appveyor .appveyor', /^\.?appveyor([._-].+)?\.ya?ml$/i, 'AppVeyor'],
    ['.drone', /^\.drone\.(ya?ml|star|jsonnet)$/, 'Drone'],
    ['.woodpecker', /^\.woodpecker\.ya?ml$/, 'Woodpecker'],
    ['.cirrus', /^\.cirrus\.(ya?ml|star)$/, 'Cirrus CI'],
    ['cloudbuild', /^cloudbuild.*\.(ya?ml|json)$/, 'Cloud Build'],
    ['buildspec', /^buildspec.*\.ya?ml$/, 'AWS CodeBuild'],
    ['.vsts vsts', /^\.?vsts[-.].*ya?ml$/, 'Azure Pipelines'],
    ['circle', /^circle\.ya?ml$/, 'CircleCI'],
    ['.zuul zuul', /^\.?zuul\.ya?ml$/, 'Zuul'],
    ['.taskcluster', /^\.taskcluster\.ya?ml$/, 'Taskcluster'],
    ['.build', /^\.build\.ya?ml$/, 'SourceHut builds'],
    ['buildkite', /^buildkite\.ya?ml$/, 'Buildkite'],
    ['codemagic bitrise', /^\w+\.ya?ml$/, 'Mobile CI'],
  ],
  lint: [
    ['.eslintrc eslint', /^(\.eslintrc|eslint\.config\.)/, 'ESLint'],
    ['.prettierrc prettier', /^(\.prettierrc|prettier\.config\.)/, 'Prettier'],
    ['.stylelintrc stylelint', /^(\.stylelintrc|stylelint\.config\.)/, 'Stylelint'],
    ['biome', /^biome\.jsonc?$/, 'Biome'],
    ['.oxlintrc', /^/, 'Oxlint'],
    ['rustfmt .rustfmt', /^\.?rustfmt\.toml$/, 'rustfmt'],
    ['clippy .clippy', /^\.?clippy\.toml$/, 'Clippy'],
    ['.flake', /^\.flake8$/, 'Flake8'],
    ['ruff .ruff', /^\.?ruff\.toml$/, 'Ruff'],
    ['pylintrc .pylintrc', /^\.?pylintrc$/, 'Pylint'],
    ['mypy .mypy', /^\.?mypy\.ini$/, 'mypy'],
    ['.rubocop', /^\.rubocop\.ya?ml$/, 'RuboCop'],
    ['.editorconfig', /^\.editorconfig$/, 'Editor settings'],
    ['.golangci', /^/, 'golangci-lint'],
    ['.clang', /^\.clang-(format|tidy)$/, 'Clang tools'],
    ['.swiftlint', /^/, 'SwiftLint'],
    ['.scalafmt', /^/, 'Scalafmt'],
    ['.credo .formatter', /^\.\w+\.exs$/, 'Elixir style'],
    ['analysis', /^analysis_options\.yaml$/, 'Dart analyzer'],
    ['phpstan psalm phpcs .phpcs .php', /^(\.?\w+(\.dist)?\.(neon|xml)(\.dist)?|\.php[-_]cs.*)$/, 'PHP checks'],
    ['checkstyle', /^checkstyle\.xml$/, 'Checkstyle'],
    ['.markdownlint .yamllint .shellcheckrc .luacheckrc', /^/, 'Linter'],
    ['.pre', /^\.pre-commit-config\.ya?ml$/, 'pre-commit hooks'],
  ],
  env: [
    ['.env env', /^\.?env(\..+)?[._-](example|sample|template|dist|defaults)$/, 'Environment template'],
    ['.env .envrc', /^\.env(rc|[._-].+)?$/, 'Environment variables (not opened)'],
    ['application', /^application(-.+)?\.(properties|ya?ml)$/, 'Application settings'],
    ['appsettings', /^appsettings(\..+)?\.json$/, 'Application settings'],
    ['.nvmrc .tool .python .ruby .node', /^\.(nvmrc|tool-versions|\w+-version)$/, 'Tool versions'],
    ['devcontainer .devcontainer', /^\.?devcontainer\.json$/, 'Development container'],
  ],
};

/** Every YAML file in such a folder is a pipeline. */
const CI_FOLDERS: [RegExp, string][] = [
  [/(^|\/)\.github\/workflows\/$/, 'GitHub Actions workflow'],
  [/(^|\/)\.(gitea|forgejo)\/workflows\/$/, 'Forgejo or Gitea workflow'],
  [/(^|\/)\.circleci\/$/, 'CircleCI'],
  [/(^|\/)\.gitlab(\/ci|-ci)\//, 'GitLab CI'],
  [/(^|\/)\.buildkite\//, 'Buildkite'],
  [/(^|\/)\.woodpecker\/$/, 'Woodpecker'],
  [/(^|\/)\.?azure-pipelines\//, 'Azure Pipelines'],
  [/(^|\/)\.semaphore\/$/, 'Semaphore'],
  [/(^|\/)\.github\/actions\/[^/]+\/$/, 'GitHub Actions step'],
  [/(^|\/)(\.(azuredevops|azure|ado)\/pipelines|\.pipelines|eng\/pipelines)\//, 'Azure Pipelines'],
  [/(^|\/)\.tekton\//, 'Tekton'],
  [/(^|\/)\.?zuul\.d\//, 'Zuul'],
  [/^\.builds\/$/, 'SourceHut builds'],
];

/** YAML files whose names may start with anything. */
const BY_ENDING: [RegExp, Kind][] = [
  [/(^|\.)gitlab-ci.*\.ya?ml$/i, { category: 'ci', purpose: 'GitLab CI' }],
  [/([._-]docker-|\.)compose\.ya?ml$/i, { category: 'build', purpose: 'Compose services' }],
];

/** Azure lets a pipeline have any name, so a likely one is judged by its keys. */
function isAzurePipeline(file: IndexedFile, reader: Reader): boolean {
  if (!/(^|[._-])(ci|cd|pr|build|release|pipelines?)[._-]/i.test(file.name)) return false;
  const text = reader.text(file, HEAD_BYTES);
  return /^(trigger|pr|pool):/m.test(text) && /^(stages|jobs|steps|extends):/m.test(text);
}

function yamlKind(file: IndexedFile, reader: Reader): Kind | undefined {
  const purpose = CI_FOLDERS.find(([path]) => path.test(file.folder.path))?.[1];
  if (purpose) return { category: 'ci', purpose };
  const named = BY_ENDING.find(([ending]) => ending.test(file.name))?.[1];
  return named ?? (isAzurePipeline(file, reader) ? { category: 'ci', purpose: 'Azure Pipelines' } : undefined);
}

const BY_EXTENSION = new Map<string, Kind>([
  ['nuspec', { category: 'manifest', purpose: 'NuGet manifest' }],
  ['podspec', { category: 'manifest', purpose: 'CocoaPods manifest' }],
  ['cabal', { category: 'manifest', purpose: 'Haskell manifest' }],
  ['opam', { category: 'manifest', purpose: 'OCaml manifest' }],
  ['nimble', { category: 'manifest', purpose: 'Nim manifest' }],
  ['dockerfile', { category: 'build', purpose: 'Container image' }],
  ['containerfile', { category: 'build', purpose: 'Container image' }],
  ['sln', { category: 'build', purpose: '.NET solution' }],
  ['slnx', { category: 'build', purpose: '.NET solution' }],
  ['jenkinsfile', { category: 'ci', purpose: 'Jenkins pipeline' }],
  ['env', { category: 'env', purpose: 'Environment variables (not opened)' }],
]);

const ROWS_BY_STEM = groupBy(
  Object.entries(BY_NAME).flatMap(([category, rows]) =>
    rows.flatMap(([stems, name, purpose]) =>
      words(stems).map((stem) => ({ stem, name, kind: { category, purpose } as Kind })),
    ),
  ),
  ({ stem }) => stem,
);

/** Build systems that put a file in every folder. Only the outermost says anything about the project. */
const RECURSIVE = new Set(['Make', 'CMake', 'Meson', 'Bazel']);

function kindOf(file: IndexedFile, reader: Reader): Kind | undefined {
  const { name, extension, zone, language } = file;
  const ofYaml = /^ya?ml$/.test(extension) && yamlKind(file, reader);
  if (ofYaml) return ofYaml;
  if (/[-_]dockerfile$/i.test(name) && !language) return BY_EXTENSION.get('dockerfile');
  const stem = /^\.?[a-z]*/.exec(name.toLowerCase())?.[0] ?? '';
  // `dockerfile.go` is a program that reads such files.
  const isProgram = language !== undefined && /^(docker|container|jenkins)file$/.test(stem) && language !== 'Groovy';
  const named = isProgram ? undefined : ROWS_BY_STEM.get(stem)?.find((row) => row.name.test(name))?.kind;
  if (named) return named;
  const tool = zone === 'upkeep' && /^([\w-]+)\.config\.[cm]?[jt]s$/.exec(name)?.[1];
  return tool ? { category: 'env', purpose: `Settings for ${tool}` } : BY_EXTENSION.get(extension);
}

export const detectConfig: DetectorFactory = ({ reader, findings }) => {
  const found: ConfigFile[] = [];
  const recursiveFolders = new Map<string, Set<Folder>>([...RECURSIVE].map((purpose) => [purpose, new Set()]));

  function isNested({ folder }: IndexedFile, purpose: string): boolean {
    const seen = recursiveFolders.get(purpose)?.add(folder);
    // The root's file often only calls those of independent services, so it does not stand for them.
    for (let above = folder.parent; seen && above?.parent; above = above.parent) if (seen.has(above)) return true;
    return false;
  }

  return {
    extensions: [...BY_EXTENSION.keys(), '', ...words('yml yaml js mjs cjs ts mts cts')],
    stems: [...ROWS_BY_STEM.keys()],
    // `.env` is both ignored and named like a secret.
    everywhere: true,
    inspect(file) {
      const { zone, ownZone } = file.folder;
      if (!isOwn(zone) || ownZone === 'fixture' || !(isOwnOrMadeForIt(file) || file.isSecret)) return;
      const kind = kindOf(file, reader);
      if (kind && !isNested(file, kind.purpose)) found.push({ path: pathOf(file), ...kind });
    },
    inspectFolder({ name, parent, path, zone, files, folders }) {
      if (zone !== 'shipped' || !/^(config|configs|settings)$/.test(name) || files.length + folders.length === 0)
        return;
      const isAtPackageTop =
        !parent?.parent ||
        findings.manifests.some(
          (manifest) => manifest.path.startsWith(parent.path) && !manifest.path.includes('/', parent.path.length),
        );
      if (isAtPackageTop) found.push({ path, category: 'env', purpose: 'Settings folder' });
    },
    finish() {
      const manifests = new Set(findings.config.map(({ path }) => path));
      for (const entry of found) if (!manifests.has(entry.path)) findings.config.push(entry);
    },
  };
};

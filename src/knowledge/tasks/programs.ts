// What programs do, by how they are started. Each pattern is for the start of a line that has been unwrapped.
import { compiledOnce, lazily, type Matcher } from '../../text/expressions.ts';
import type { Job } from '../manifest.ts';

/** `release` is whatever publishes, deploys or uploads. */
export type Effect = Job | 'generate' | 'migrate' | 'release';

/** Commands are parted by commas, and are patterns. A space also passes over options between the two words. */
function starts(commands: string): Matcher {
  return lazily(() => {
    const patterns = commands.trim().split(/,\s+/);
    return compiledOnce(`^(?:${patterns.join('|').replace(/(?<=[\w)]) (?=[\w(])/g, '(?: [-+]\\S+)* ')})(?= |$)`);
  });
}

/** They rewrite files unless told to check. */
export const WRITERS = starts(`black, isort, ruff format, ufmt format, cargo fmt, rustfmt, go fmt, mix format,
  deno fmt, dart format, zig fmt, dotnet (format|csharpier), csharpier, (terraform|tofu) fmt, php-cs-fixer fix, phpcbf,
  pint, stylua, dprint fmt, oxfmt, treefmt, nixfmt, rufo, scalafmt, taplo (fmt|format), golangci-lint fmt, gci write,
  git clang-format, gleam format, crystal tool format, swiftformat, hatch fmt, (gradlew?|mvnw?|sbt) .*(spotless:?[aA]pply|[fF]ormat)`);
/** They rewrite files only when told to. */
const PRINTERS = starts(`prettier, biome format, gofmt, gofumpt, goimports, golines, shfmt, clang-format[-\\d]*, yapf,
  autopep8, dprint check, php-cs-fixer check, swift-format`);
export const WRITE_OPTION =
  / (--(write|fix|apply(-unsafe)?|in-place|auto-?correct(-all)?)(=true)?)( |$)|^(rubocop|standardrb|erb_?lint) (.* )?-[aAx]\b/;
/** These mean other things to linters. */
export const SHORT_WRITE_OPTION = / -[a-z]?[wi][a-z]?( |$)/;
export const CHECK_OPTION =
  / (--?check(-only|-formatted)?|--dry-run|--test|--verify-no-changes|--set-exit-if-changed|--fail-on-change)( |=|$)|^(black|isort|ruff) .*--diff|^isort .*-c\b/;
export const WATCHES =
  / --watch(All)?(=true)?( |$)|^(jest|vitest|mocha|tsc|rollup|webpack|ava) (.* )?-w$|^(nodemon|watchexec|ptw|guard|(cargo|dotnet|vitest|tsx) watch|mix test\.watch|cypress open)( |$)|^(vitest|playwright) .*--ui\b/;
const BROWSER_RUNNERS = `playwright test, cypress (run|open), (ng|nx) e2e, protractor, wdio, nightwatch,
  testcafe, codeceptjs, artisan dusk, (rails|rake) test:system, detox test, start-server-and-test`;
export const BROWSER_SUITE = starts(BROWSER_RUNNERS);
/** They say nothing of what a task is for. */
export const CHORES =
  starts(String.raw`echo, printf, true, :, false, exit, test, \[, set, export, mkdir, rm, rimraf, cp, mv,
  touch, cat, ls, find, grep, sort, tee, tr, wc, head, tail, sleep, which, chmod, pwd, git (diff|status|ls-files|rev-parse|describe)`);

const BUILD_TOOL = String.raw`(gradlew?|mvnw?|sbt|lein)( \S+)*? (\S*:)?`;
const CONSOLE = '(rails|rake|artisan|console|manage\\.py|django-admin|mix)';

/** The first that fits decides. */
export const PROGRAMS: readonly [Effect, Matcher][] = [
  [
    'release',
    starts(String.raw`(npm|pnpm|yarn|yarn npm|bun|lerna|changeset|cargo|poetry|uv|hatch|pdm|flit|deno|jsr|vsce|ovsx|dotnet nuget|(dart|flutter) pub) (publish|push),
      (docker|podman|helm|git|gem|nuget|docker compose|docker manifest) push, docker .*--push, twine upload, mix hex.publish,
      goreleaser(?! (check|build)), semantic-release, release-it, gh release, gh-pages, mkdocs gh-deploy, codecov, coveralls,
      (wrangler|vercel|netlify|firebase|fly|flyctl|serverless|sls|cdk|kamal|cap \S+) deploy, kubectl (apply|rollout|set),
      helm (install|upgrade), (terraform|tofu) apply, aws s3, gsutil, scp, sentry-cli, cosign, fastlane, rake release,
      ${BUILD_TOOL}(deploy|publish(?!ToMavenLocal|Local)\w*|release:\w+|jib|sonar\w*)`),
  ],
  [
    'install',
    starts(String.raw`(npm|pnpm|yarn|bun|deno|poetry|pdm|pipenv|pixi|bundle|composer|conan|vcpkg|mise|pod|shards) (install|ci|i)(?! (-g|--global)),
      yarn( --[\w-]+)*$, bundle$, (uv )?pip3? install( .*)? (-r\S*|-e|--editable|--requirement|--group|\.\S*), pip-sync,
      (uv|uv pip|pdm|rye|pipenv) sync, go mod (download|tidy|vendor), cargo fetch, mix deps.get, (dart|flutter) pub get,
      dotnet restore, melos bootstrap, swift package resolve, hatch env create`),
  ],
  [
    'migrate',
    starts(String.raw`${CONSOLE} (migrate(:\w+)?|db:(create|migrate|setup|prepare|reset|schema:load|test:prepare)|ecto\.(create|migrate|setup|reset)|doctrine:(migrations:migrate|database:create|schema:\w+)),
      prisma (migrate|db push), alembic upgrade, flask db upgrade, knex migrate:\w+, sequelize(-cli)? db:migrate,
      typeorm .*migration:run, drizzle-kit (migrate|push), diesel (setup|migration run), sqlx (migrate|database),
      (goose|migrate|dbmate)( .*)? up, flyway .*migrate, liquibase .*update, dotnet ef database`),
  ],
  [
    'generate',
    starts(`(go|buf|prisma|sqlc|templ|drizzle-kit|gqlgen) generate, protoc, graphql-codegen, openapi-generator(-cli)?,
      openapi-ts, openapi-typescript, oapi-codegen, mockgen, mockery, controller-gen, swag init, svelte-kit sync, nux[it] prepare,
      (next|react-router) typegen, (dart|flutter) (pub )?run build_runner, ${CONSOLE} (compilemessages|key:generate), autoreconf`),
  ],
  [
    'test',
    starts(String.raw`${BROWSER_RUNNERS}, py\.?test, unittest, nose2, jest, vitest, _?mocha, ava, tap, uvu, jasmine,
      karma, (node|tsx) --test, rspec, cucumber(-js)?, phpunit, simple-phpunit, paratest, pest, behat, codecept run, ctest,
      gotestsum, ginkgo, bats, prove, busted, cargo (nextest|llvm-cov|tarpaulin), mix coveralls\S*, rebar3 (eunit|ct),
      (go|cargo|dotnet|deno|bun|swift|dart|flutter|ng|meson|bazel(isk)?|hatch|react-scripts|craco|stack|cabal|zig build) test,
      ${CONSOLE} (test|spec)(:\w+)?, (gradlew?|mvnw?|sbt|lein)(?!.* (-DskipTests|-Dmaven.test.skip|-x test))( \S+)*? (\S*:)?(test\w*|\w+Test|check|verify)`),
  ],
  [
    'typecheck',
    starts(`(vue-)?ts(c|go)( .*)? --noEmit, svelte-check, astro check, nux[it] typecheck, mypy, (based)?pyright, (ty|pyre|pyrefly) check,
      phpstan, psalm, srb tc, steep check, mix dialyzer, flow check, (cargo|deno) check`),
  ],
  ['format', WRITERS],
  ['format', PRINTERS],
  [
    'lint',
    starts(String.raw`(?!\S*[:/])[\w-]*lint(-cli2?|rb)?, biome (check|lint|ci), xo, standard(rb)?, (ng|next|deno|nx|expo|helm|buf|vue-cli-service) lint,
      ruff, flake8, pycodestyle, pyflakes, (pre-commit|prek) run, rubocop, go vet, staticcheck, revive, cargo clippy, shellcheck,
      mix credo, phpcs, ecs, (dart|flutter) analyze, clang-tidy, cppcheck, luacheck, codespell,
      ${BUILD_TOOL}(lint\w*|checkstyle\S*|spotless:?[cC]heck|ktlintCheck|detekt|spotbugs\S*|pmd\S*)`),
  ],
  [
    'run',
    starts(String.raw`(go|cargo|dotnet|flask|streamlit|flutter) run, ${CONSOLE} (runserver|server|serve|s|phx\.server), uvicorn, gunicorn,
      (next|nuxt|nuxi|astro|vite|remix|nest|ng|react-scripts|wrangler|fastapi|webpack) (dev|start|serve|preview), vite( -.*)?$, nodemon,
      rackup, puma, air, php -S, foreman start, docker[-\s]compose( .*)? up, ${BUILD_TOOL}(bootRun|run)`),
  ],
  [
    'build',
    starts(String.raw`(go|cargo|zig|swift|dotnet|bazel|next|nuxt|nuxi|astro|vite|remix|nest|ng|react-scripts|bun|uv|poetry|hatch|pdm|gem|flutter|docker) build,
      (vue-)?tsc, tsup, tsdown, webpack, rollup, esbuild, parcel, babel, cc, gcc, g\+\+, clang(\+\+)?, javac, rustc, cmake, ninja, msbuild,
      meson (setup|compile), mix (compile|release|assets\.\w+), dotnet publish, (rails|rake) assets:precompile, \./configure,
      ${BUILD_TOOL}(build|assemble\w*|compile\w*|package|install|verify|jar|bootJar)`),
  ],
];

/** What the words in the name of a script or task mean. It is all that we have where we cannot see inside. */
export const NAME_WORDS: readonly [Effect, RegExp][] = [
  ['release', /^(release|deploy|publish|upload)$/],
  ['test', /^((run|unit)?tests?|specs?|e2e)$/],
  ['lint', /^lint$/],
  ['format', /^(format|fmt)$/],
  ['typecheck', /^typecheck$/],
  ['migrate', /^migrat(e|ions?)$/],
  ['generate', /^(gen|generate|codegen)$/],
  ['build', /^(build|compile)$/],
];

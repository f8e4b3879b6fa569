import { words } from '../../../text/lists.ts';

export type Purpose =
  | 'test'
  | 'lint'
  | 'format'
  | 'build'
  | 'generate'
  | 'install'
  | 'serve'
  | 'database'
  | 'deploy'
  | 'inspect'
  | 'review'
  | 'ci'
  | 'stage'
  | 'commit'
  | 'sync'
  | 'request'
  | 'other';

const set = (text: string): Set<string> => new Set(words(text));
const list = (text: string): string[] => text.split(',').map((item) => item.trim());

/** Looking around, moving files about, and the shell's own words. Nobody would automate these alone. */
export const PLAIN = set(`cd pushd popd pwd ls ll tree cat bat head tail less more grep egrep fgrep rg ag ack find fd
  echo printf sed awk gawk cut sort uniq wc tr tee jq yq diff cmp comm paste column nl tac rev fold seq bc expr xxd od
  hexdump strings base64 md5 md5sum shasum sha256sum stat file du df which whereis type whoami id hostname uname date
  printenv basename dirname realpath readlink ps top pgrep lsof ss netstat man mkdir rmdir rm cp mv ln touch chmod chown
  mktemp tar zip unzip gzip gunzip zcat kill pkill killall sleep wait true false test read set unset export source eval
  exit return break continue shift local declare trap alias history jobs clear open ulimit umask disown`);

/** Programs that run the rest of their line, each with those of its options that take a value. */
export const WRAPPERS = new Map(
  Object.entries({
    sudo: '-u -g',
    env: '-u -C',
    timeout: '-s -k --signal --kill-after',
    gtimeout: '-s -k',
    time: '-f -o',
    nice: '-n',
    nohup: '',
    stdbuf: '-i -o -e',
    command: '',
    builtin: '',
    noglob: '',
    exec: '',
    xargs: '-I -n -P -L -d',
    watch: '-n',
    'cross-env': '',
    dotenv: '-e',
    npx: '-p --package',
    bunx: '-p --package',
    uvx: '--from --with --python',
    'npm exec': '-w --workspace --package',
    'pnpm exec': '',
    'pnpm dlx': '',
    'yarn exec': '',
    'yarn dlx': '',
    'uv run': '--with --python -p --project --directory --extra --group --package --env-file',
    'poetry run': '',
    'pipenv run': '',
    'pdm run': '',
    'pipx run': '--spec',
    'bundle exec': '',
    'mise exec': '',
  }).map(([name, options]) => [name, set(options)]),
);

export const SHELLS = set('sh bash zsh dash');
export const INTERPRETERS = set('python node tsx ts-node ruby perl php');

/** Options that take a value and may stand before a subcommand. */
export const VALUE_OPTIONS =
  set(`-C -c -f -p -n -R -F -H -w --file --prefix --filter --workspace --cwd --dir --directory
  --git-dir --work-tree --repo --context --namespace --kubeconfig --profile --project --project-name --env-file --region
  --host --manifest-path`);

/** Programs whose first argument is a script or target of the project's own. */
export const TASK_RUNNERS = set(
  'npm pnpm yarn bun deno mise make just task rake turbo nx composer gradle gradlew mvn mvnw',
);

/** The words of which a script's name may be shown. Any other could be a secret, unless the project declares it. */
const SCRIPT_WORDS: Partial<Record<Purpose, string>> = {
  test: 'test tests spec e2e coverage cov verify',
  lint: 'lint check checks typecheck types type tsc vet clippy validate eslint',
  format: 'format fmt prettier fix',
  build: 'build compile bundle package assemble',
  generate: 'generate gen codegen proto mocks',
  install: 'install setup bootstrap deps',
  serve: 'dev start serve server preview watch up down storybook',
  database: 'migrate migration migrations db seed',
  deploy: 'deploy release publish',
  other: `all ci unit integration smoke docs clean bench benchmark run local prod staging web api app client backend
    frontend docker reset sync update audit`,
};
export const SCRIPT_PURPOSES = new Map(
  Object.entries(SCRIPT_WORDS).flatMap(([purpose, text]) => words(text).map((word) => [word, purpose as Purpose])),
);

const PATTERNS: Record<Purpose, string> = {
  test: `go test, cargo test, cargo nextest, pytest, unittest, tox, nox, jest, vitest, mocha, playwright test,
    cypress run, rspec, rails test, phpunit, pest, dotnet test, swift test, mix test, flutter test, dart test, ctest,
    bazel test, manage.py test, artisan test`,
  lint: `eslint, biome check, biome lint, oxlint, stylelint, tsc, ruff check, ruff, flake8, pylint, mypy, pyright, go vet,
    golangci-lint run, staticcheck, cargo clippy, rubocop, shellcheck, phpstan, swiftlint, pre-commit run,
    terraform validate, markdownlint, actionlint, flutter analyze`,
  format: `prettier, biome format, black, isort, ruff format, gofmt, gofumpt, goimports, go fmt, cargo fmt, rustfmt,
    clang-format, shfmt, terraform fmt, dotnet format, mix format, dart format`,
  build: `make, go build, cargo build, cargo check, docker build, docker compose build, dotnet build, swift build,
    xcodebuild, cmake, ninja, gcc, g++, clang, javac, vite build, next build, webpack, mix compile, bazel build,
    flutter build, zig build, uv build`,
  generate: 'go generate, prisma generate, protoc, buf generate, sqlc generate, drizzle-kit generate',
  install: `npm install, npm ci, pnpm install, pnpm add, yarn install, yarn add, bun install, bun add, pip install, uv sync,
    uv add, uv pip install, poetry install, bundle install, go mod tidy, go get, go install, cargo add, brew install`,
  serve: `docker compose up, docker compose down, docker compose restart, docker run, next dev, vite, uvicorn, flask run,
    rails server, manage.py runserver, artisan serve, wrangler dev, supabase start`,
  database: `psql, mysql, sqlite3, mongosh, redis-cli, prisma migrate, prisma db push, alembic upgrade, alembic revision,
    manage.py migrate, manage.py makemigrations, rails db:migrate, artisan migrate, drizzle-kit push, supabase db`,
  deploy: `terraform apply, terraform plan, kubectl apply, kubectl rollout, helm upgrade, helm install, docker push,
    fly deploy, vercel, netlify deploy, wrangler deploy, cdk deploy, pulumi up, ansible-playbook, cargo publish,
    gh release create`,
  inspect: `docker logs, docker exec, docker compose logs, docker compose exec, docker compose run, kubectl get,
    kubectl logs, kubectl describe, kubectl exec, journalctl, aws, aws s3, aws logs, gcloud, az`,
  review: 'gh pr view, gh pr diff, gh pr checkout, gh pr comment, gh pr review, gh issue view, gh api, glab mr view',
  ci: 'gh run view, gh run list, gh run watch, gh run rerun, gh pr checks, gh workflow run',
  stage: 'git add',
  commit: 'git commit, git push, gh pr create, gh pr merge, glab mr create',
  sync: 'git pull, git merge, git rebase, git cherry-pick',
  request: 'curl, wget, ssh, scp, rsync',
  other: 'go run, cargo run, cargo bench, dotnet run, terraform init, gh issue create, git worktree add',
};
export const PATTERN_PURPOSES = new Map(
  Object.entries(PATTERNS).flatMap(([purpose, text]) => list(text).map((pattern) => [pattern, purpose as Purpose])),
);

/** With a subcommand that is not above, these are looking around or too slight to automate: `git log`, `docker ps`. */
export const LISTED_ONLY = set('git gh glab go docker kubectl pip uv brew cargo');

/** A task runner's own subcommands that are no task. */
export const RUNNER_CHORES = set('ls list view info show why outdated config version help tasks trust use which root');

/** The flags that change what a program is for. */
export const TELLING_FLAGS = new Map(
  Object.entries({
    prettier: '--write --check',
    eslint: '--fix',
    'ruff check': '--fix',
    'biome check': '--write',
    'biome format': '--write',
    tsc: '--noEmit',
    gofmt: '-w',
  }).map(([pattern, flags]) => [pattern, words(flags)]),
);

export const ALIASES = new Map(
  Object.entries({ 'docker-compose': 'docker compose', pip3: 'pip', 'py.test': 'pytest', flyctl: 'fly' }),
);

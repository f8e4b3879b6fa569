import fc from 'fast-check';
import { expect, test } from 'vitest';
import { follow, tasksStartedBy } from '../../src/knowledge/tasks/follow.ts';
import { judge } from '../../src/knowledge/tasks/judge.ts';
import { tasksByFolder } from '../../src/survey/files/findings.ts';
import { scanScene } from '../support/scan.ts';
import { Scene } from '../support/scene.ts';

const findingsOf = async (files) => (await scanScene(new Scene(files))).findings;

test.each([
  ['CI=1 pnpm install --frozen-lockfile && npx prisma generate', 'install generate'],
  ['bundle exec rails db:prepare; uv run --group dev python -m pytest -q', 'migrate test'],
  ['./mvnw -B verify -DskipTests', 'build'],
  ['./gradlew --no-daemon :app:test', 'test'],
  ['cargo +nightly build --release', 'build'],
  ['docker buildx build --push .', 'release'],
  ['npm install -g pnpm', ''],
  ['echo "npm publish"', 'doesNothing'],
  ['echo "no test specified" && exit 1', 'doesNothing'],
  ['test -z "$(gofmt -l .)"', 'format onlyChecks'],
  ['gofmt -s -w .', 'format rewrites'],
  ['vendor/bin/php-cs-fixer fix --dry-run', 'format onlyChecks'],
  ['bash -c "yarn eslint . --fix"', 'lint rewrites'],
  ['golangci-lint run --fix=false', 'lint'],
  ['jest --watchAll=false', 'test'],
  ['tsc --noEmit --watch', 'typecheck watches'],
  ['bunx playwright test', 'test isBrowserSuite'],
  ['sh scripts/deploy.sh', 'release'],
])('%s is judged as: %s', (command, expected) => {
  const { effects, isWhollyKnown: _, ...marks } = judge(command);
  expect([...effects, ...Object.keys(marks).filter((mark) => marks[mark])].join(' ')).toBe(expected);
});

test.each([
  [
    'make check',
    {
      Makefile: 'GO ?= go\ncheck: web\n\t@$(GO) test ./...\nweb:\n\tcd web && npm test\n',
      'web/package.json': { name: 'web', scripts: { pretest: 'run-s lint:*', 'lint:js': 'eslint .', test: 'jest' } },
    },
    ['eslint .', 'jest', 'go test ./...'],
  ],
  [
    'composer run-script all',
    { 'composer.json': { scripts: { all: ['@unit'], unit: '@php bin/phpunit' } } },
    ['phpunit'],
  ],
  ['mix test', { 'mix.exs': 'defp aliases do\n[test: ["ecto.create", "test"]]\nend' }, ['mix ecto.create', 'mix test']],
  ['bundle exec rake', { Rakefile: 'RSpec::Core::RakeTask.new(:spec)\ntask default: [:spec]\n' }, ['rspec']],
  [
    'tox -e py',
    { 'pyproject.toml': '[project]\nname = "a"', 'tox.ini': '[testenv]\r\ncommands =\r\n  pytest\r\n' },
    ['pytest'],
  ],
  [
    'tox -e unit',
    {
      'pyproject.toml': '[project]\nname = "a"',
      'tox.ini': '[testenv:unit] # quick\ncommands\t=\n\tmypy\n\n# flake8\n; black\n\tpytest \\ \n\t\t-q # short\n',
    },
    ['mypy', 'pytest -q'],
  ],
  ['poe all', { 'pyproject.toml': '[project]\nname = "a"\n[tool.poe.tasks]\nt = "pytest"\nall = ["t"]' }, ['pytest']],
  ['task', { 'Taskfile.yml': 'tasks:\n  default: [{task: a}]\n  a: {cmds: [cargo test]}' }, ['cargo test']],
])('%s is followed to what it runs', async (command, files, lines) => {
  const tasksIn = tasksByFolder(await findingsOf(files));
  expect(follow(command, tasksIn).map(({ line }) => line)).toEqual(lines);
});

test('a task is known however it is typed, but not in another package', async () => {
  const tasksIn = tasksByFolder(await findingsOf({ 'package.json': { scripts: { lint: 'eslint .' } } }));
  const typed = ['yarn lint', 'npm run -s lint', 'pnpm --filter web lint', 'npm run lint -w web', 'npm run other'];
  expect(typed.map((command) => tasksStartedBy(command, tasksIn).length)).toEqual([1, 1, 0, 0, 0]);
});

test.each([
  [{ lint: 'eslint . --fix', 'lint:ci': 'eslint .' }, { lint: 'npm run lint:ci' }],
  [{ lint: 'eslint .', 'lint:fix': 'npm run lint -- --fix' }, { lint: 'npm run lint' }],
  [{ format: 'prettier --check .', pretty: 'prettier --write .' }, { format: 'npm run pretty' }],
  [{ test: 'playwright test', 'test:unit': 'vitest run' }, { test: 'npm run test:unit' }],
  [{ test: 'jest --watch', 'test:ci': 'jest' }, { test: 'npm run test:ci' }],
  [{ test: 'playwright test' }, { test: 'npm test' }],
  [{ 'ts:lint': 'tsc --noEmit' }, { typecheck: 'npm run ts:lint' }],
  [{ e2e: 'ng e2e', test: 'eslint . && exit 1', build: 'tsc && npm publish' }, {}],
])('the scripts %j do the jobs %j', async (scripts, tasks) => {
  expect((await findingsOf({ 'package.json': { name: 'kiln', scripts } })).manifests[0].tasks).toEqual(tasks);
});

test.each([
  ['Makefile', 'all:\n\ta \\\n  b\ntest:\n    go test\n', 5],
  ['Makefile', 'test:\n<<<<<<< HEAD\n', 2],
  ['justfile', 'a := """\ntext\n"""\nlint:\n  l\ntest\n  t\n', 6],
  ['Taskfile.yml', 'tasks:\n  test: a\n b: c\n', 3],
  ['mise.toml', '[tasks]\ntest = \n', 2],
  ['tox.toml', '[env\n', 1],
])('a broken %s is an unknown with its line (%#)', async (path, text, line) => {
  const { unknown, tasks } = await findingsOf({ [path]: text });
  expect([unknown, tasks]).toEqual([
    [expect.objectContaining({ path, reason: expect.stringContaining(`at line ${line}`) })],
    [],
  ]);
});

test.each([
  ['bin_PROGRAMS = kiln\n', undefined],
  ['TESTS = fire.sh\n', 'make check'],
])('Automake has a test command only with tests (%#)', async (text, command) => {
  const { manifests } = await findingsOf({
    'configure.ac': 'AC_INIT([kiln], [1])\nAM_INIT_AUTOMAKE',
    'Makefile.am': text,
  });
  expect(manifests[0].commands.test).toBe(command);
});

test('a task file gives the same tasks with a byte order mark and Windows line ends', async () => {
  const files = {
    Makefile: 'test: lint\n\tgo test \\\n  ./...\nlint:\n\tgo vet\n',
    justfile: 'set quiet\nfmt:\n  go fmt\n',
    Rakefile: 'task :fire do\n  sh "kiln"\nend\n',
  };
  const saved = Object.entries(files).map(([path, text]) => [path, `\ufeff${text.replaceAll('\n', '\r\n')}`]);
  const [clean, fromWindows] = await Promise.all([files, Object.fromEntries(saved)].map(findingsOf));
  expect(clean.tasks).toHaveLength(4);
  expect(fromWindows.tasks).toEqual(clean.tasks);
});

test.each([
  ['composer', { 'composer.json': {} }],
  ['mix', { 'mix.exs': '' }],
  ['poetry', { 'pyproject.toml': '[tool.poetry]\nname = "a"' }],
])('%s is a package manager', async (name, files) => {
  expect((await findingsOf(files)).tools).toContainEqual(
    expect.objectContaining({ name, category: 'package-manager' }),
  );
});

test('following ends, however tasks call each other', () => {
  const name = fc.constantFrom('a', 'b', 'c');
  const task = fc.record({ name, needs: fc.array(name), body: fc.array(name.map((one) => `make ${one}`)) });
  fc.assert(
    fc.property(fc.array(task), (drawn) => {
      const tasks = drawn.map((one) => ({ ...one, runner: 'make', command: `make ${one.name}` }));
      for (const { line } of follow('make a', () => tasks)) expect(line).toMatch(/^make [abc]$/);
    }),
    { seed: 1 },
  );
});

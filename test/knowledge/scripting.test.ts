import { expect, test } from 'vitest';
import { scanScene } from '../support/scan.ts';
import { Scene } from '../support/scene.ts';

const PROJECT = '[project]\nname = "kiln"\n';
const BUILT = '[build-system]\nrequires = ["hatchling"]\n';
const EXTRA = '[project.optional-dependencies]\ndev = ["pytest"]\n';

test.each([
  [
    'uv is told of the extra or group that holds a tool',
    { 'pyproject.toml': `${PROJECT}${EXTRA}[dependency-groups]\ntyping = ["mypy"]\ndev = ["ruff"]`, 'uv.lock': '' },
    'unknown',
    {
      install: 'uv sync',
      test: 'uv run --extra dev pytest',
      lint: 'uv run ruff check .',
      format: 'uv run ruff format .',
      typecheck: 'uv run --group typing mypy .',
    },
  ],
  [
    'a lock file alone shows Poetry',
    { 'pyproject.toml': PROJECT + EXTRA + BUILT, 'poetry.lock': '' },
    'library',
    { install: 'poetry install --extras dev', build: 'poetry build', test: 'poetry run pytest' },
  ],
  [
    'Hatch as a build backend is not the manager',
    { 'pyproject.toml': `${PROJECT}${EXTRA}${BUILT}[tool.hatch.version]\npath = "a.py"` },
    'library',
    { install: "pip install -e '.[dev]'", build: 'python -m build', test: 'pytest' },
  ],
  [
    'tox and nox name their tasks, and a comment does not',
    {
      'pyproject.toml': PROJECT,
      'tox.ini': '[testenv]\ncommands = pytest {posargs}\n[testenv:typing]\ncommands = mypy\n',
      'noxfile.py': '@nox.session(name="lint")\ndef check(session): ...\n# @nox.session\ndef build(session): ...\n',
    },
    'unknown',
    { test: 'tox -e py', lint: 'nox -s lint', typecheck: 'tox -e typing' },
  ],
  [
    'a Django site',
    { 'requirements.txt': 'Django==5\n', 'manage.py': '' },
    'server',
    { install: 'pip install -r requirements.txt', test: 'python manage.py test', run: 'python manage.py runserver' },
  ],
  [
    'a gRPC server',
    { 'requirements.txt': 'grpcio\n', 'kiln_server.py': 'server.add_insecure_port(address)\n' },
    'server',
    { install: 'pip install -r requirements.txt', run: 'python kiln_server.py' },
  ],
  [
    'a desktop app set up by conda',
    { 'environment.yml': '\ufeffdependencies:\r\n  - python=3.12\r\n  - pip:\r\n    - PySide6\r\n' },
    'app',
    { install: 'conda env create -f environment.yml' },
  ],
  [
    'Rails without tests',
    { Gemfile: "gem 'rails'\n", 'bin/rails': '', 'config.ru': '' },
    'server',
    { install: 'bundle install', run: 'bin/rails server' },
  ],
  [
    'Composer scripts come first, and PHPStan needs its settings',
    {
      'composer.json': {
        name: 'a/kiln',
        scripts: { 'cs:fix': 'x' },
        'require-dev': { 'laravel/pint': '1', 'phpstan/phpstan': '2' },
      },
    },
    'library',
    { install: 'composer install', lint: 'vendor/bin/pint --test', format: 'composer cs:fix' },
  ],
  [
    'a Gleam server',
    { 'gleam.toml': 'name = "kiln"\n[dependencies]\nwisp = "1"', 'src/kiln.gleam': 'pub fn main() {}' },
    'server',
    {
      install: 'gleam deps download',
      build: 'gleam build',
      run: 'gleam run',
      format: 'gleam format',
      typecheck: 'gleam check',
    },
  ],
])('%s', async (_, files, kind, commands) => {
  const { manifests } = (await scanScene(new Scene(files))).findings;
  expect(manifests.map((one) => [one.kind, { ...one.commands, ...one.tasks }])).toEqual([[kind, commands]]);
});

test("an environment file that is not conda's declares nothing", async () => {
  const scene = new Scene({ 'environment.yml': 'dependencies:\n  - database\n' });
  expect((await scanScene(scene)).findings.manifests).toEqual([]);
});

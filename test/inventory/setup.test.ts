import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filledIn } from '../../src/knowledge/pipelines/github-expressions.ts';
import { stepsOfScript } from '../../src/knowledge/pipelines/shell.ts';
import { surveyed } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const expression = (text) => `\${{ ${text} }}`;
const scripts = { codegen: 'node gen.js', test: 'vitest run', lint: 'eslint .', ship: 'npm publish' };
const WEB = {
  'web/package.json': JSON.stringify({ name: 'web', scripts, devDependencies: { vitest: '3' } }),
  'web/package-lock.json': '{}',
  'web/a.js': '1\n',
  'web/a.test.js': "import 'vitest';\n",
};
const IN_WEB = ['(cd web && npm ci)', '(cd web && npm run codegen)', '(cd web && npm test)'];
const GO_TEST = 'package a\nimport "testing"\nfunc TestA(t *testing.T) {}\n';
const LINES = '[cd web, npm ci, npm run codegen, npm test]';
const workflow = (steps) =>
  `on: push\njobs:\n  test:\n    steps:\n${steps.map((step) => `      - ${step}\n`).join('')}`;
const setupOf = async (files, ...args) =>
  (await surveyed(new Scene(files), ...args)).setup.map(({ command }) => command);

test.each(
  Object.entries({
    'a reusable workflow with a local action and a matrix': {
      '.github/workflows/ci.yml': 'on: push\njobs:\n  web: {uses: ./.github/workflows/node.yml, with: {dir: web}}\n',
      '.github/workflows/node.yml': `on: workflow_call
jobs:
  test:
    runs-on: ${expression('matrix.os')}
    strategy: {matrix: {os: [windows-latest, ubuntu-latest], task: [test]}}
    defaults:
      run:
        working-directory: ${expression('inputs.dir')}
    steps:
      - run: sudo apt-get install -y jq
      - uses: ./.github/actions/prepare
      - {run: npm run build, if: "runner.os == 'Windows'"}
      - run: npm run lint && npm run ship
      - run: npm ${expression('matrix.task')} -- --shard=1/4 --reporter ${expression('steps.a.outputs.b')} | tee log
`,
      '.github/actions/prepare/action.yml': 'runs:\n  steps:\n    - run: cd web && npm ci && npm run codegen\n',
    },
    'GitLab with an include': {
      '.gitlab-ci.yml':
        'include: [{local: /ci/base.yml}]\nunit: {extends: .node, script: [!reference [.gen, script], npm test]}\n',
      'ci/base.yml':
        'variables: {APP: web}\n.node: {before_script: [cd $APP, npm ci]}\n.gen: {script: [npm run codegen]}\n',
    },
    CircleCI: {
      '.circleci/config.yml':
        'commands:\n  prepare: {steps: [run: cd web && npm ci && npm run codegen]}\njobs:\n  unit: {steps: [checkout, prepare, run: {command: npm test, working_directory: web}]}\n',
    },
    Travis: { '.travis.yml': 'install: [cd web, npm ci]\nbefore_script: npm run codegen\nscript: npm test\n' },
    Azure: {
      'azure-pipelines.yml': 'steps:\n  - {script: npm ci; npm run codegen; npm test, workingDirectory: web}\n',
    },
    Woodpecker: {
      '.woodpecker.yml':
        'steps:\n  a: {commands: [cd web, npm ci, npm run codegen]}\n  b: {commands: [cd web, npm test]}\n',
    },
    Bitbucket: { 'bitbucket-pipelines.yml': `pipelines:\n  default:\n    - step: {script: ${LINES}}\n` },
    Buildkite: { '.buildkite/pipeline.yml': `steps:\n  - {label: unit, commands: ${LINES}}\n` },
    AppVeyor: {
      'appveyor.yml': 'install: [cd web, npm ci, setup-%ARCH%.exe]\ntest_script: [npm run codegen, npm test]\n',
    },
    Cirrus: { '.cirrus.yml': `unit_task: {test_script: ${LINES}}\n` },
    Semaphore: { '.semaphore/semaphore.yml': `blocks:\n  - task: {jobs: [commands: ${LINES}]}\n` },
    Drone: { '.drone.yml': `kind: pipeline\nsteps:\n  - {name: unit, commands: ${LINES}}\n` },
    CodeBuild: { 'buildspec.yml': `phases:\n  build: {commands: ${LINES}}\n` },
    Forgejo: { '.forgejo/workflows/ci.yml': workflow(['run: cd web && npm ci && npm run codegen && npm test']) },
    Jenkins: {
      Jenkinsfile:
        "node {\n  dir('web') {\n    sh 'npm ci'\n    sh script: 'npm run codegen'\n    sh 'npm test'\n  }\n}\n",
    },
  }),
)('the way to passing tests is read from %s', async (_, pipeline) => {
  expect(await setupOf({ ...WEB, ...pipeline })).toEqual(IN_WEB);
});

test('without a pipeline that tests, the steps are tasks and conventions, and say so', async () => {
  const { setup } = await surveyed(new Scene({ ...WEB, '.github/workflows/ci.yml': workflow(['run: echo hello']) }));
  expect(setup).toEqual([
    {
      command: expect.stringMatching(/^\(cd web && npm (ci|install)\)$/),
      basis: 'convention',
      path: 'web/package.json',
    },
    { command: '(cd web && npm test)', basis: 'task', path: 'web/package.json' },
  ]);
});

test('an action that installs stands for its command, and the mode of the tests is kept', async () => {
  const steps = [
    '{uses: ruby/setup-ruby@v1, with: {bundler-cache: true}}',
    'run: bin/rails db:prepare',
    'run: bin/rails test',
  ];
  const files = { Gemfile: "gem 'rails'\n", '.github/workflows/ci.yml': `env: {RAILS_ENV: test}\n${workflow(steps)}` };
  expect(await setupOf(files)).toEqual([
    'bundle install',
    'RAILS_ENV=test bin/rails db:prepare',
    'RAILS_ENV=test bin/rails test',
  ]);
});

test('Cargo is given the features that the pipeline passes', async () => {
  const scene = new Scene({
    'Cargo.toml': '[package]\nname = "kiln"\n',
    'src/main.rs': 'fn main() {}\n',
    '.github/workflows/ci.yml': workflow(['run: cargo test --features sqlite']),
  });
  const [{ commands, commandSources }] = (await surveyed(scene)).components;
  expect(commands).toMatchObject({
    build: 'cargo build --features sqlite',
    test: 'cargo test --features sqlite',
    run: 'cargo run --features sqlite',
  });
  expect([commandSources.build?.basis, commandSources.test?.basis]).toEqual(['convention', 'ci']);
});

test('no step names what is off-limits, or holds a secret', async () => {
  const secret = crypto.randomUUID();
  const steps = [
    'run: ./private/generate.sh',
    'run: make -C private generate',
    `run: API_TOKEN=${secret} go test ./...`,
  ];
  const files = { 'go.mod': 'module a\n', 'private/generate.sh': '', '.github/workflows/ci.yml': workflow(steps) };
  expect(await setupOf(files, '--off-limits', 'private/')).toEqual(['go test ./...']);
});

test("a package's browser suite is not the root's test, nor a step beside other tests", async () => {
  const scene = new Scene({
    'package.json': JSON.stringify({ workspaces: ['web'], scripts: { test: 'npm test --workspace web' } }),
    'web/package.json': JSON.stringify({ name: 'web', scripts: { test: 'playwright test' } }),
    'web/a.js': '1\n',
    'web/a.spec.js': "import '@playwright/test';\n",
    'api/go.mod': 'module api\n',
    'api/a.go': 'package a\n',
    'api/a_test.go': GO_TEST,
  });
  const { components, setup } = await surveyed(scene);
  expect(components.find(({ path }) => path === './')?.commands.test).toBeUndefined();
  expect(setup.map(({ command }) => command).filter((one) => /test/.test(one))).toEqual(['(cd api && go test ./...)']);
});

test('steps that serve only the pipeline are left out', async () => {
  const steps = [
    'git submodule init',
    'git submodule update',
    'cp .env.example .env',
    'mv out/a out/b',
    'cargo test --message-format=json',
  ];
  const files = {
    'Cargo.toml': '[package]\nname = "kiln"\n',
    '.github/workflows/ci.yml': workflow(steps.map((step) => `run: ${step}`)),
  };
  expect(await setupOf(files)).toEqual([...steps.slice(0, 3), 'cargo test']);
});

test('beside a broken task file, the steps are said to be only convention', async () => {
  const scene = new Scene({
    'go.mod': 'module a\n',
    'a.go': 'package a\n',
    'a_test.go': GO_TEST,
    'Taskfile.yml': 'tasks: [',
  });
  expect((await surveyed(scene)).setup.at(-1)).toMatchObject({ command: 'go test ./...', basis: 'convention' });
  expect(scene.read('inventory.md')).toContain('The tasks in `Taskfile.yml` could not be read.');
});

test('a broken pipeline is an unknown with its line', async () => {
  const { unknown } = await surveyed(new Scene({ ...WEB, '.gitlab-ci.yml': 'a: 1\nb: [\n' }));
  expect(unknown).toContainEqual({ subject: '.gitlab-ci.yml', reason: expect.stringContaining('line 3') });
});

test('no script leaves a variable in a command, or a folder outside the checkout', () => {
  const piece = fc.constantFrom(
    'npm test',
    'cd ..',
    'cd a',
    '$A',
    '`b`',
    expression('a.b'),
    '&&',
    '||',
    '\n',
    '(',
    ')',
    '"',
    '-j',
  );
  const check = (pieces) => {
    for (const { command, folder } of stepsOfScript(filledIn(pieces.join(' '), {}), 'ci.yml', {
      folder: '',
      variables: {},
    })) {
      expect(command).not.toMatch(/[$`]/);
      expect(folder).not.toMatch(/^\.\.|^\//);
    }
  };
  fc.assert(fc.property(fc.array(piece), check), { seed: 1, numRuns: 500 });
});

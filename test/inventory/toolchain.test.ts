import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matcher, NameIndex } from '../../src/knowledge/names.ts';
import { parseRules } from '../../src/knowledge/rules-file.ts';
import { surveyed, unattended } from '../support/command.ts';
import { Scene } from '../support/scene.ts';

const WORKFLOW = `on: push
jobs:
  check:
    steps:
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install \\
          flake8 pylint
      - name: ruff is not used
        run: mypy --strict app
`;
const APP = { 'requirements.txt': 'flask\n', 'app/a.py': 'x = 1', '.github/workflows/ci.yml': WORKFLOW };

test('what a pipeline runs is in the toolchain, and what it only installs or mentions is not', async () => {
  const { toolchain, runtimes, components } = await surveyed(new Scene(APP));
  expect(toolchain.filter(({ category }) => category !== 'package-manager')).toEqual([
    { name: 'mypy', category: 'typecheck', path: '.github/workflows/ci.yml' },
  ]);
  expect(components[0].commands.typecheck).toBe('mypy --strict app');
  expect(runtimes).toEqual([{ name: 'python', version: '3.12', path: '.github/workflows/ci.yml' }]);
});

test("a pinned version comes before a pipeline's, and a linter's is no runtime", async () => {
  const pins = {
    '.tool-versions': 'python 3.13.1 # ours\nshellcheck 0.10\n',
    'mise.toml': '[tools]\nnode = "22"\n[env]\ngo = "x"\n',
  };
  expect((await surveyed(new Scene({ ...APP, ...pins }))).runtimes).toEqual([
    { name: 'node', version: '22', path: 'mise.toml' },
    { name: 'python', version: '3.13.1', path: '.tool-versions' },
  ]);
});

test('what an off-limits file or an example shows is not in the toolchain', async () => {
  const scene = new Scene({ ...APP, 'examples/a/ruff.toml': '' });
  const { toolchain } = await surveyed(scene, '--off-limits', '.github/');
  expect(toolchain.map(({ name }) => name).join()).not.toMatch(/mypy|ruff/);
});

const RULES = `tools:
  - { name: AcmeLint, category: lint, files: [.acme/lint.yml], commands: { lint: acmelint . } }
  - { name: acmescan, category: security, dependencies: Flask }
`;

test("a team's rules are read only when asked for, remembered, and can be forgotten", async () => {
  const scene = new Scene({ ...APP, '.acme/lint.yml': '', 'lint.yml': '', 'rules.yaml': RULES });
  const own = async (...args) => (await surveyed(scene, ...args)).toolchain.filter(({ name }) => /acme/.test(name));
  expect(await own()).toEqual([]);
  await own('--rules', 'rules.yaml');
  expect(await own()).toEqual([
    { name: 'acmelint', category: 'lint', path: '.acme/lint.yml' },
    { name: 'acmescan', category: 'security', path: 'requirements.txt' },
  ]);
  rmSync(join(scene.project, 'rules.yaml'));
  expect(await unattended(scene)).toMatchObject({ status: 2, stderr: expect.stringContaining('remembered --rules') });
  expect(await own('--rules', '')).toEqual([]);
});

test.each([
  ['tools: [{ name: a, category: linting, files: [a] }]', 'tools[0].category should be one of lint'],
  ['tools: [{ name: a, category: lint }]', 'neither files nor dependencies'],
  ['tools: [{ name: a, category: lint, files: ["{a"] }]', 'tools[0].files[0] is not valid'],
  ['tool: []', 'unknown field "tool"'],
])('the rules %s are refused', (text, message) => {
  expect(() => parseRules(text)).toThrow(message);
});

test('any glob that the rules accept can be matched', () => {
  const glob = fc.string({ unit: fc.constantFrom(...'ab.*?{},[]!-/\\'), minLength: 1 });
  fc.assert(
    fc.property(glob, (text) => {
      let tools = [];
      try {
        tools = parseRules(JSON.stringify({ tools: [{ name: 'a', category: 'lint', files: [text] }] })).tools;
      } catch {}
      new NameIndex(tools).candidates({ name: 'a.b', extension: 'b' });
      for (const { files, inFolder = [] } of tools)
        expect(matcher([...files, ...inFolder]).test('a.b')).toBeTypeOf('boolean');
    }),
    { numRuns: 2000 },
  );
});

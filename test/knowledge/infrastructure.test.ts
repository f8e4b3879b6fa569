import { expect, test } from 'vitest';
import { languagesOf, suitesOf } from '../../src/inventory/visible/code.ts';
import { fileCountsOf } from '../../src/inventory/visible/file-counts.ts';
import { scanScene } from '../support/scan.ts';
import { Scene } from '../support/scene.ts';

async function surveyOf(files: Record<string, string>) {
  const tree = await scanScene(new Scene(files));
  const tallies = fileCountsOf(tree, []);
  return [
    ...languagesOf(tallies).map(({ name, shippedFiles }) => `${name} ${shippedFiles}`),
    ...tree.findings.manifests.map(({ path, kind, commands }) => [path, kind, commands.test].join(' ').trim()),
    ...suitesOf(tallies).map(({ framework }) => `tested by ${framework}`),
  ];
}

const RESOURCE = 'resource "null_resource" "a" {}\n';
const TASKS = '- name: Ping\n  ping:\n';

test.each<[string, Record<string, string>, string[]]>([
  [
    'views follow the code that renders them',
    {
      'manage.py': '',
      'kiln.py': '',
      'templates/a.html': '{% if a %}',
      'templates/b.html': '{{ b }}',
      'templates/c.html': '{{ c }}',
      'report.html': '{{ c }}',
    },
    ['Python 2', 'Django template 3'],
  ],
  ['Blade is not PHP', { 'a.php': '<?php', 'a.blade.php': '', 'b.blade.php': '' }, ['PHP 1', 'Blade 2']],
  [
    'look-alikes are no source',
    {
      'demo.tape': 'Type "ls"',
      'rules.pro': '-keep class a # :-)',
      'tags.scm': '(call) @name',
      'dump.sql': 'select 1',
      'templates/a.yaml': 'a: 1',
      'site.yml': 'hosts:\n- a\n',
      'package.yaml': 'name: a',
      DESCRIPTION: 'A kiln',
    },
    [],
  ],
  [
    'a chart only deploys its product',
    {
      'main.go': 'package main',
      'chart/Chart.yaml': 'name: kiln',
      'chart/values.yaml': '',
      'chart/templates/a.yaml': '',
    },
    ['Go 1', 'YAML 3', 'chart/Chart.yaml infrastructure'],
  ],
  [
    'a Terraform module with a function and a part',
    {
      'main.tf': RESOURCE,
      'b.tf': RESOURCE,
      'modules/a/main.tf': RESOURCE,
      'hook/run.py': '',
      'tests/a.tftest.hcl': 'run "a" {}',
    },
    ['HCL 3', 'Python 1', 'main.tf infrastructure terraform test', 'tested by terraform test'],
  ],
  [
    'a role',
    {
      'meta/main.yml': 'galaxy_info:\n  role_name: kiln\n',
      'tasks/main.yml': TASKS,
      'molecule/default/molecule.yml': 'provisioner:\n  name: ansible\n',
    },
    ['YAML 2', 'meta/main.yml infrastructure molecule test', 'tested by molecule'],
  ],
  [
    'a playbook',
    { 'site.yml': '---\n- name: All\n  hosts: all\n  roles: [a]\n', 'roles/a/tasks/main.yml': TASKS },
    ['YAML 2', 'site.yml infrastructure'],
  ],
  [
    'dbt',
    {
      'dbt_project.yml': 'name: sales',
      'models/a.sql': 'select 1',
      'models/a.yml': 'models:\n  - name: a\n    data_tests: [unique]\n',
    },
    ['SQL 1', 'dbt_project.yml data dbt test', 'tested by dbt test'],
  ],
  [
    'Cabal under Stack',
    {
      'a.cabal': 'name: a\nexecutable a\n  build-depends: base >=4,\n    scotty\ntest-suite spec\n',
      'stack.yaml': '',
      'test/Spec.hs': 'import Test.Hspec',
    },
    ['Haskell 0', 'a.cabal server stack test', 'tested by hspec'],
  ],
  ['Julia', { 'Project.toml': 'name = "A"', 'src/A.jl': '' }, ['Julia 1', 'Project.toml library']],
  ['R', { DESCRIPTION: 'Package: a\n', NAMESPACE: '', 'R/a.R': '' }, ['R 1', 'DESCRIPTION library']],
  ['Nim', { 'a.nimble': 'bin = @["a"]', 'src/a.nim': '' }, ['Nim 1', 'a.nimble cli']],
  ['Crystal', { 'shard.yml': 'name: a\ntargets:\n  a:\n    main: a.cr', 'a.cr': '' }, ['Crystal 1', 'shard.yml cli']],
  [
    'OCaml',
    { 'dune-project': '', 'bin/dune': '(executable (name a))', 'bin/a.ml': '' },
    ['OCaml 1', 'dune-project cli'],
  ],
  ['Perl', { 'Makefile.PL': "NAME => 'A'", 'lib/A.pm': '' }, ['Perl 1', 'Makefile.PL library']],
])('%s', async (_, files, expected) => {
  expect(await surveyOf(files)).toEqual(expected);
});

// Build systems, task runners and checks that belong to no one language.
import type { Pack } from '../../schema.ts';
import { BAZEL } from './bazel.ts';
import { TASK_FORMATS } from './task-files.ts';

export const building: Pack = {
  manifests: BAZEL,
  taskFormats: TASK_FORMATS,
  tools: [
    {
      name: 'make',
      category: 'task-runner',
      label: 'Make',
      files: ['{,gnu}makefile{,.am,.in}'],
      ignoreCase: true,
      isRecursive: true,
    },
    { name: 'just', category: 'task-runner', label: 'Just recipes', files: ['{,.}justfile'], ignoreCase: true },
    {
      name: 'task',
      category: 'task-runner',
      label: 'Task runner',
      files: ['taskfile{,.dist}.{yml,yaml}'],
      ignoreCase: true,
    },
    {
      name: 'bazel',
      category: 'build',
      label: 'Bazel',
      files: ['{BUILD,WORKSPACE}{,.bazel}', 'MODULE.bazel'],
      isRecursive: true,
    },
    { name: 'earthly', category: 'build', label: 'Earthly', files: ['Earthfile'] },
    { name: 'nix', category: 'build', label: 'Nix flake', files: ['flake.nix'] },
    { name: 'buildifier', category: 'format', files: ['.buildifier.json'] },
    { name: 'typos', category: 'lint', files: ['{,.,_}typos.toml'] },
    { name: 'codespell', category: 'lint', files: ['.codespellrc'] },
    { name: 'cspell', category: 'lint', files: ['{,.}cspell.{json,yaml,yml}'] },
    { name: 'vale', category: 'lint', files: ['.vale.ini'] },
    { name: 'buf', category: 'lint', files: ['buf.yaml'] },
    { name: 'lefthook', category: 'lint', files: ['{,.}lefthook.{yml,yaml,toml}'] },
    { name: 'gitleaks', category: 'security', files: ['{,.}gitleaks.toml'] },
    { name: 'semgrep', category: 'security', files: ['.semgrep.{yml,yaml}'] },
    { name: 'treefmt', category: 'format', files: ['{,.}treefmt.toml'] },
    { name: 'editorconfig', category: 'env', listedAs: 'lint', label: 'Editor settings', files: ['.editorconfig'] },
    { name: 'markdownlint', category: 'lint', label: 'Linter', files: ['.markdownlint{,[._-]*}'] },
    { name: 'yamllint', category: 'lint', label: 'Linter', files: ['.yamllint{,[._-]*}'] },
    { name: 'pre-commit', category: 'lint', label: 'pre-commit hooks', files: ['.pre-commit-config.{yml,yaml}'] },
  ],
  generatedFiles: ['*.pb{,.gw,.validate}.{go,cc,h,c,swift,ex}'],
  buildScripts: ['{flake,shell}.nix'],
  shell: [
    {
      commands: {
        test: 'bazel test',
        lint: 'pre-commit run, markdownlint',
        build: 'make, bazel build',
        generate: 'protoc, buf generate',
        install: 'brew install',
      },
      wrappers: { 'mise exec': '' },
      taskRunners: 'mise make just task',
      listedOnly: 'brew',
    },
  ],
};

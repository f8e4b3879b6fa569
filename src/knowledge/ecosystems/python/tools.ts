import type { Commands } from '../../manifest.ts';
import type { Tool, ToolCategory } from '../../schema.ts';

/** A tool whose package and command share a name. */
function tool(name: string, category: ToolCategory, commands?: Commands, more: Partial<Tool> = {}): Tool {
  return { name, category, dependencies: [name], ...(commands && { commands }), ...more };
}

/** Where two do the same job, the earlier gives the command. */
export const TOOLS: readonly Tool[] = [
  tool('ufmt', 'format', { format: 'ufmt format .' }),
  tool('black', 'format', { format: 'black .' }),
  tool('yapf', 'format', { format: 'yapf -ir .' }, { files: ['.style.yapf'] }),
  tool('ruff', 'lint', { lint: 'ruff check .', format: 'ruff format .' }, { label: 'Ruff', files: ['{,.}ruff.toml'] }),
  tool('autopep8', 'format', { format: 'autopep8 -ir .' }),
  tool('isort', 'format', { format: 'isort .' }, { files: ['.isort.cfg'] }),
  ...['usort', 'docformatter', 'autoflake', 'pyupgrade', 'djhtml'].map((name) => tool(name, 'format')),
  tool('flake8', 'lint', { lint: 'flake8' }, { label: 'Flake8', files: ['.flake8'] }),
  tool('pylint', 'lint', { lint: 'pylint --recursive=y .' }, { label: 'Pylint', files: ['{,.}pylintrc{,.toml}'] }),
  tool('pycodestyle', 'lint', { lint: 'pycodestyle .' }),
  tool('pydocstyle', 'lint', undefined, { files: ['.pydocstyle'] }),
  tool('djlint', 'lint', undefined, { files: ['.djlintrc', 'djlint.toml'] }),
  tool('prospector', 'lint', { lint: 'prospector' }, { files: ['.prospector.{yml,yaml}'] }),
  tool('lint-imports', 'lint', undefined, { files: ['.importlinter'], dependencies: ['import-linter'] }),
  ...['pyflakes', 'vulture', 'deptry', 'interrogate', 'pydoclint', 'codespell'].map((name) => tool(name, 'lint')),
  tool('mypy', 'typecheck', { typecheck: 'mypy .' }, { files: ['{,.}mypy.ini'] }),
  tool('basedpyright', 'typecheck', { typecheck: 'basedpyright' }),
  tool('pyright', 'typecheck', { typecheck: 'pyright' }, { files: ['pyrightconfig.json'] }),
  tool('ty', 'typecheck', { typecheck: 'ty check' }, { files: ['ty.toml'] }),
  tool('pyrefly', 'typecheck', { typecheck: 'pyrefly check' }, { files: ['pyrefly.toml'] }),
  tool('pyre', 'typecheck', undefined, { files: ['.pyre_configuration'], dependencies: ['pyre-check'] }),
  tool('pytype', 'typecheck'),
  tool('bandit', 'security', undefined, { files: ['.bandit'] }),
  tool('safety', 'security', undefined, { files: ['.safety-policy.yml'] }),
  tool('pip-audit', 'security'),
  tool('tox', 'task-runner', undefined, { label: 'Python task runner', files: ['tox.{ini,toml}'] }),
  tool('nox', 'task-runner', undefined, { label: 'Python task runner', files: ['noxfile.py'] }),
  tool('doit', 'task-runner', undefined, { files: ['dodo.py'] }),
  tool('poe', 'task-runner', undefined, { dependencies: ['poethepoet'] }),
  tool('taskipy', 'task-runner'),
  tool('invoke', 'task-runner'),
  tool('pip-compile', 'package-manager', undefined, { dependencies: ['pip-tools'] }),
  { name: 'uv', category: 'package-manager', files: ['uv.toml'] },
  { name: 'poetry', category: 'package-manager', files: ['poetry.toml'] },
  ...['pip', 'pdm', 'pipenv', 'pixi', 'conda'].map((name): Tool => ({ name, category: 'package-manager' })),
  { name: 'hatch', category: 'package-manager', files: ['hatch.toml'] },
  { name: 'python', category: 'env', label: 'Tool versions', files: ['.python-version'] },
];

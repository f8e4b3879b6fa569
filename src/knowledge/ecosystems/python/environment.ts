// Which manager sets a Python project up, and how a package's command is then started.
import { present, unique } from '../../../text/lists.ts';
import { at, textsAt } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import type { ManifestSource } from '../../manifest.ts';
import { fileAt } from '../../tree.ts';
import { requirementLists, requirementNames } from './requirements.ts';

type Manager = 'uv' | 'poetry' | 'pdm' | 'pipenv' | 'pixi' | 'hatch' | 'conda' | 'pip';

/** An extra or a dependency group. */
export interface DependencyGroup {
  kind: 'extra' | 'group';
  name: string;
  packages: string[];
  /** Poetry leaves it out unless asked. */
  isOptional?: boolean;
}

export interface PythonProject {
  runtime: string[];
  groups: DependencyGroup[];
  /** It can be installed itself. */
  isPackage: boolean;
}

export interface Environment {
  manager: Manager;
  install: string | undefined;
  runner: string;
  /** What a command of this package starts with, when the project installs it. */
  runnerOf(name: string): string | undefined;
}

const LOCKS: readonly [string, Manager][] = [
  ['uv.lock', 'uv'],
  ['poetry.lock', 'poetry'],
  ['pdm.lock', 'pdm'],
  ['pixi.lock', 'pixi'],
  ['pixi.toml', 'pixi'],
  ['Pipfile', 'pipenv'],
];
export const CONDA_FILES = ['environment.yml', 'environment.yaml'];
export const FOR_DEVELOPERS = /^(dev|develop|development|tests?|testing)$/;

function managerOf(source: ManifestSource, settings: unknown): Manager {
  const { folder } = source;
  const locked = LOCKS.find(([name]) => fileAt(folder, name))?.[1];
  if (locked) return locked;
  if (at(settings, 'poetry')) return 'poetry';
  const isMember = fileAt(folder, 'pyproject.toml') && source.upward().some((above) => fileAt(above, 'uv.lock'));
  if (isMember || at(settings, 'uv')) return 'uv';
  if (at(settings, 'pixi')) return 'pixi';
  // Both are also build backends, whose settings say nothing of who installs.
  if (at(settings, 'pdm', 'dev-dependencies') || at(settings, 'pdm', 'scripts')) return 'pdm';
  if (at(settings, 'hatch', 'envs', 'default')) return 'hatch';
  const hasOther = requirementLists(source).length > 0 || fileAt(folder, 'setup.py') || settings;
  return !hasOther && CONDA_FILES.some((name) => fileAt(folder, name)) ? 'conda' : 'pip';
}

function isDefault(manager: Manager, settings: unknown, { kind, name, isOptional }: DependencyGroup): boolean {
  if (kind === 'extra' || isOptional || manager === 'pip') return false;
  if (manager === 'hatch') return name === 'default';
  if (manager !== 'uv') return true;
  const listed = at(settings, 'uv', 'default-groups') ?? 'dev';
  return listed === 'all' || textsAt(listed).includes(name);
}

function pipInstall(lists: string[], { isPackage }: PythonProject, groups: DependencyGroup[]): string | undefined {
  const named = (wanted: DependencyGroup['kind']): string[] =>
    groups.flatMap(({ kind, name }) => (kind === wanted ? name : []));
  const extras = named('extra').join(',');
  const parts = present([
    isPackage && `-e ${shellWord(extras ? `.[${extras}]` : '.')}`,
    ...lists.map((path) => `-r ${path}`),
    ...named('group').map((name) => `--group ${shellWord(name)}`),
  ]);
  return parts.length > 0 ? `pip install ${parts.join(' ')}` : undefined;
}

/** `settings` is the `tool` table of the folder's `pyproject.toml`. */
export function environmentOf(source: ManifestSource, settings: unknown, project: PythonProject): Environment {
  const manager = managerOf(source, settings);
  const lists = manager === 'pip' ? requirementLists(source) : [];
  const defaults = project.groups.filter((group) => isDefault(manager, settings, group));
  const always = [
    ...project.runtime,
    ...defaults.flatMap(({ packages }) => packages),
    ...lists.flatMap((path) => requirementNames(source.head(fileAt(source.folder, path)).split('\n'))),
  ];
  const optional = project.groups.filter((group) => !defaults.includes(group));
  const usual = optional.filter(({ name }) => FOR_DEVELOPERS.test(name));
  const holding = (name: string, groups: DependencyGroup[]): DependencyGroup | undefined =>
    groups.find(({ packages }) =>
      packages.some((one) => one === name || (name === 'pytest' && one.startsWith('pytest-'))),
    );
  const forTests = !always.includes('pytest') && holding('pytest', [...usual, ...optional]);
  const added = ['pip', 'poetry', 'pdm'].includes(manager) ? unique(present([...usual, forTests])) : [];
  const flags = (flag: (group: DependencyGroup) => string): string =>
    added.map((group) => ` ${flag(group)} ${shellWord(group.name)}`).join('');
  const runner = manager === 'pip' || manager === 'conda' ? '' : `${manager} run `;
  const installs: Record<Manager, string | undefined> = {
    uv: 'uv sync',
    poetry: `poetry install${flags(({ kind }) => (kind === 'extra' ? '--extras' : '--with'))}`,
    pdm: `pdm install${flags(() => '-G')}`,
    pipenv: 'pipenv install --dev',
    pixi: 'pixi install',
    hatch: 'hatch env create',
    conda: `conda env create -f ${CONDA_FILES.find((name) => fileAt(source.folder, name))}`,
    pip: pipInstall(lists, project, added),
  };
  return {
    manager,
    install: installs[manager],
    runner,
    runnerOf(name) {
      if (holding(name, [{ kind: 'group', name: '', packages: always }, ...added])) return runner;
      const group = manager === 'uv' ? holding(name, [...usual, ...optional]) : undefined;
      return group && `uv run --${group.kind} ${shellWord(group.name)} `;
    },
  };
}

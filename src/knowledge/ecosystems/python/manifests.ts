import { parse as parseIni } from 'ini';
import { parseToml, parseYaml } from '../../../text/formats.ts';
import { at, captures, entriesAt, keysAt, listAt, textAt, textsAt } from '../../../text/loose-data.ts';
import type { Call } from '../../build-code/call.ts';
import { scanCalls } from '../../build-code/scan.ts';
import { type Declared, labelledLinks, type ManifestFormat, type ManifestSource } from '../../manifest.ts';
import { fileAt, hasFile } from '../../tree.ts';
import { CONDA_FILES, type DependencyGroup } from './environment.ts';
import { declaredProject } from './project.ts';
import { FOR_DEVELOPMENT, requirementNames } from './requirements.ts';

function group(kind: DependencyGroup['kind'], name: string, lines: string[]): DependencyGroup {
  return { kind, name, packages: requirementNames(lines) };
}

/** A dependency group's lines, with those of the groups that it includes. */
function groupLines(groups: unknown, name: string, seen = new Set<string>()): string[] {
  if (seen.has(name)) return [];
  seen.add(name);
  const included = listAt(groups, name).flatMap((item) => textAt(item, 'include-group') ?? []);
  return [...textsAt(groups, name), ...included.flatMap((other) => groupLines(groups, other, seen))];
}

function groupsOf(data: unknown): DependencyGroup[] {
  const [tool, standard] = [at(data, 'tool'), at(data, 'dependency-groups')];
  const table = (kind: DependencyGroup['kind'], value: unknown): DependencyGroup[] =>
    keysAt(value).map((name) => group(kind, name, groupLines(value, name)));
  return [
    ...table('group', standard),
    ...table('group', at(tool, 'pdm', 'dev-dependencies')),
    ...table('extra', at(data, 'project', 'optional-dependencies')),
    ...entriesAt(tool, 'poetry', 'group').map(([name, one]) => ({
      ...group('group', name, keysAt(one, 'dependencies')),
      isOptional: at(one, 'optional') === true,
    })),
    group('group', 'dev', [...textsAt(tool, 'uv', 'dev-dependencies'), ...keysAt(tool, 'poetry', 'dev-dependencies')]),
    group('group', 'default', textsAt(tool, 'hatch', 'envs', 'default', 'dependencies')),
  ].filter(({ packages }) => packages.length > 0);
}

function readProject(source: ManifestSource): Declared {
  const data = parseToml(source.text);
  const [project, poetry, uv] = [at(data, 'project'), at(data, 'tool', 'poetry'), at(data, 'tool', 'uv')];
  const field = (key: string): string | undefined => textAt(project, key) ?? textAt(poetry, key);
  const isUnpackaged = at(poetry, 'package-mode') === false || at(uv, 'package') === false;
  const isBuilt = Boolean(at(data, 'build-system')) && !isUnpackaged;
  // It holds only settings, and the manifest beside it knows the packages.
  if (!project && !poetry && hasFile(source.folder, /^(setup\.py|Pipfile|requirements\.txt)$/))
    return { development: groupsOf(data).flatMap(({ packages }) => packages) };
  const declared = declaredProject(source, {
    name: field('name'),
    runtime: requirementNames([
      ...textsAt(project, 'dependencies'),
      ...[...keysAt(poetry, 'dependencies'), ...keysAt(data, 'tool', 'pixi', 'dependencies')].filter(isNotPython),
    ]),
    groups: groupsOf(data),
    isPackage: isBuilt || Boolean(at(project, 'dependencies')),
    isBuilt,
    scripts: [...keysAt(project, 'scripts'), ...keysAt(poetry, 'scripts')],
    scriptTargets: [project, poetry].flatMap((table) =>
      entriesAt(table, 'scripts').flatMap(([, to]) => textAt(to) ?? []),
    ),
    classifiers: [...textsAt(project, 'classifiers'), ...textsAt(poetry, 'classifiers')],
    hasWindow: Boolean(at(data, 'tool', 'briefcase') ?? (at(project, 'gui-scripts') && !at(project, 'scripts'))),
    python: textAt(project, 'requires-python') ?? textAt(poetry, 'dependencies', 'python'),
  });
  return {
    ...declared,
    name: field('name'),
    version: field('version'),
    description: field('description'),
    licence: field('license') ?? textAt(project, 'license', 'text'),
    isPrivate: declared.isPrivate || isUnpackaged,
    isWrapper: Boolean(at(uv, 'workspace')) && !isBuilt,
    development: [...(declared.development ?? []), ...(at(data, 'tool', 'pytest') ? ['pytest'] : [])],
    uses: [...entriesAt(uv, 'sources'), ...entriesAt(poetry, 'dependencies')].flatMap(
      ([, one]) => textAt(one, 'path') ?? [],
    ),
    links: labelledLinks([...entriesAt(project, 'urls'), ...entriesAt(poetry, 'urls'), ...entriesAt(poetry)]),
  };
}

const isNotPython = (name: string): boolean => name !== 'python';
const scriptNames = (entries: string[]): string[] => entries.map((entry) => entry.replace(/\s*=.*/, '').trim());

function readSetupScript(source: ManifestSource): Declared | undefined {
  const file = scanCalls(source.text, 'python');
  if (!file.has(/\b(setuptools|distutils|skbuild)\b/)) return undefined;
  // The arguments may be gathered in a dictionary first, so those of the call itself only come before the others.
  const keys = [...file.all('setup'), file].flatMap((scope) => scope.filter(({ operator }) => operator !== undefined));
  const given = (key: string): Call | undefined => keys.find(({ path }) => path === key)?.resolved;
  const argument = (key: string): string | undefined => {
    const value = keys.find(
      ({ path, isStatement, operator }) => path === key && !isStatement && operator === '=',
    )?.resolved;
    return value?.name === '' || value?.name === '(' ? value.value : undefined;
  };
  // An f-string is the word `f` and a string.
  const listed = (list: Call | undefined): string[] =>
    /^[[(]$/.test(list?.path ?? '')
      ? (list?.args ?? []).flatMap((item) => (item.path === 'f' ? item.next : item)?.text ?? [])
      : [];
  const strings = (key: string): string[] => listed(given(key));
  const declared = declaredProject(source, {
    name: argument('name'),
    runtime: requirementNames(strings('install_requires')),
    groups: (given('extras_require')?.args ?? []).flatMap((extra) =>
      extra.operator ? group('extra', extra.path, listed(extra.args[0])) : [],
    ),
    isPackage: true,
    isBuilt: true,
    scripts: scriptNames(strings('console_scripts')),
    scriptTargets: strings('console_scripts'),
    classifiers: strings('classifiers'),
    hasWindow: strings('gui_scripts').length > 0 && strings('console_scripts').length === 0,
    python: argument('python_requires'),
  });
  const labelled = keys.filter(({ operator, value }) => operator === ':' && value?.startsWith('http'));
  return {
    name: argument('name'),
    version: argument('version'),
    description: argument('description'),
    licence: argument('license'),
    ...declared,
    development: [...(declared.development ?? []), ...requirementNames(strings('tests_require'))],
    links: labelledLinks([['homepage', argument('url')], ...labelled.map(({ path, value }) => [path, value] as const)]),
  };
}

const LINE_JOINT = '\u001f';

function readSetupConfig(source: ManifestSource): Declared | undefined {
  const { text } = source;
  // Python continues a value on indented lines, which the INI parser does not know, and has no comments after a value.
  const joined = text.replace(/^[ \t]*[#;].*\n?/gm, '').replace(/\n[ \t]+(?=\S)/g, LINE_JOINT);
  const data: unknown = parseIni(joined.replace(/[#;]/g, '\\$&'));
  if (!at(data, 'metadata', 'name') && !at(data, 'options')) return undefined;
  const lines = (value: unknown): string[] => (textAt(value) ?? '').split(LINE_JOINT).filter(Boolean);
  const field = (key: string): string | undefined =>
    lines(at(data, 'metadata', key)).find((value) => !/^(attr|file):/.test(value));
  const labelled = lines(at(data, 'metadata', 'project_urls')).map((line) =>
    line.split(/=(.*)/).map((part) => part.trim()),
  );
  return {
    name: field('name'),
    version: field('version'),
    description: field('description'),
    licence: field('license'),
    ...declaredProject(source, {
      name: field('name'),
      runtime: requirementNames(lines(at(data, 'options', 'install_requires'))),
      groups: entriesAt(data, 'options', 'extras_require').map(([name, extra]) => group('extra', name, lines(extra))),
      isPackage: true,
      scripts: scriptNames(lines(at(data, 'options', 'entry_points', 'console_scripts'))),
      scriptTargets: lines(at(data, 'options', 'entry_points', 'console_scripts')),
      classifiers: lines(at(data, 'metadata', 'classifiers')),
      python: lines(at(data, 'options', 'python_requires'))[0],
    }),
    links: labelledLinks([['homepage', field('url')], ...labelled.map(([label = '', url]) => [label, url] as const)]),
  };
}

/** A driver that is listed for development is one that the product runs on, if Django's settings offer its database. */
function configuredDrivers(names: string[], { folder, parsed }: ManifestSource): string[] {
  const settings = folder.folders
    .filter(({ ownZone }) => ownZone === 'shipped')
    .map((inner) => textAt(parsed(fileAt(inner, 'settings.py'), String)) ?? '');
  const engines = captures(settings.join('\n'), /^[^#\n]*\bdb\.backends\.(mysql|postgresql|oracle)/gm);
  return names.filter((name) => engines.some((engine) => name.replace('psycopg', 'postgresql').includes(engine)));
}

function readRequirements(source: ManifestSource): Declared {
  const { text, file, folder } = source;
  // A list compiled from a `.in` file pins indirect dependencies too.
  if (file.extension === 'txt' && fileAt(file.folder, file.name.replace(/txt$/, 'in'))) return {};
  const names = requirementNames(text.split('\n'));
  const isForDevelopment = FOR_DEVELOPMENT.test(file.name.replaceAll('_', '-'));
  const packages = isForDevelopment
    ? { development: names, runtime: configuredDrivers(names, source) }
    : { runtime: names };
  // Beside a package's own manifest, the list only sets up its developers' environment.
  const isForReuse = hasFile(folder, file.folder === folder ? /^setup\.py$/ : /^(setup\.py|pyproject\.toml)$/);
  const project = source.parsed(fileAt(folder, 'pyproject.toml'), parseToml);
  if (hasFile(folder, /^(setup\.py|Pipfile)$/) || at(project, 'project') || at(project, 'tool', 'poetry'))
    return { ...packages, isForReuse };
  const declared = declaredProject(source, {
    runtime: isForDevelopment ? [] : names,
    groups: [],
    isPackage: false,
  });
  return { ...declared, ...packages, uses: captures(text, /^(?:-e\s+)?(\.\.?\/[\w./-]+)/gm) };
}

function readPipfile(source: ManifestSource): Declared {
  const data = parseToml(source.text);
  return declaredProject(source, {
    runtime: requirementNames(keysAt(data, 'packages')),
    groups: [group('group', 'dev', keysAt(data, 'dev-packages'))],
    isPackage: false,
    python: textAt(data, 'requires', 'python_full_version') ?? textAt(data, 'requires', 'python_version'),
  });
}

/** Both managers serve other languages too, and beside a Python manifest they only add its tools. */
function condaProject(source: ManifestSource, lines: string[], python: string | undefined): Declared | undefined {
  if (hasFile(source.folder, /^(pyproject\.toml|setup\.py|requirements\.txt)$/)) return undefined;
  const names = requirementNames(lines);
  if (!names.includes('python') && !names.includes('pip')) return undefined;
  return declaredProject(source, { runtime: names.filter(isNotPython), groups: [], isPackage: false, python });
}

function readConda(source: ManifestSource): Declared | undefined {
  if (!/^dependencies:/m.test(source.text)) return undefined;
  const lines = listAt(parseYaml(source.text), 'dependencies')
    .flatMap((item) => textAt(item) ?? textsAt(item, 'pip'))
    .map((line) => line.replace(/^[\w-]+::/, ''));
  return condaProject(source, lines, /^python\s*=*\s*([<>\d].*)/m.exec(lines.join('\n'))?.[1]);
}

function readPixi(source: ManifestSource): Declared | undefined {
  const data = parseToml(source.text);
  const lines = [...keysAt(data, 'dependencies'), ...keysAt(data, 'pypi-dependencies')];
  return condaProject(source, lines, textAt(data, 'dependencies', 'python'));
}

function readGroupedRequirements(source: ManifestSource): Declared | undefined {
  // A folder of this name may as well hold prose.
  const lines = source.text.split('\n').filter((line) => /^[A-Za-z]/.test(line));
  if (requirementNames(lines).length * 2 < lines.length) return undefined;
  return readRequirements({ ...source, folder: source.folder.parent ?? source.folder });
}

const NO_ODD_NAME = '!*[!A-Za-z0-9_.-]*';
const PYTHON = { label: 'Python', language: 'Python', registry: 'pypi' } as const;

export const MANIFESTS: readonly ManifestFormat[] = [
  { ...PYTHON, files: ['pyproject.toml'], marksPackage: true, read: readProject },
  { ...PYTHON, files: ['setup.py'], marksPackage: true, read: readSetupScript },
  { ...PYTHON, files: ['setup.cfg'], read: readSetupConfig },
  { ...PYTHON, files: ['Pipfile'], read: readPipfile },
  { ...PYTHON, files: CONDA_FILES, read: readConda },
  { ...PYTHON, files: ['pixi.toml'], read: readPixi },
  {
    ...PYTHON,
    files: ['*.{txt,in}', '!{readme,license,manifest}*', NO_ODD_NAME],
    ignoreCase: true,
    inFolder: 'requirements',
    read: readGroupedRequirements,
  },
  { ...PYTHON, files: ['{,dev[-_],test[-_]}requirements{,[._-]*}.{txt,in}', NO_ODD_NAME], read: readRequirements },
];

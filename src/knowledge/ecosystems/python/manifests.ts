import { parse as parseIni } from 'ini';
import { parseToml } from '../../../text/formats.ts';
import { at, captures, entriesAt, keysAt, textAt, textsAt } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import { withoutComments } from '../../comments.ts';
import {
  type Commands,
  type Declared,
  labelledLinks,
  type ManifestFormat,
  type ManifestSource,
  quotedAfter,
} from '../../manifest.ts';
import { fileAt, hasFile, upwardFrom } from '../../tree.ts';

const FOR_DEVELOPMENT = /dev|test|docs?\b|lint|typing|\bci\b/i;

/** The normalised names in requirement lines. Options, paths and bare URLs name nothing. */
export function requirementNames(lines: readonly string[]): string[] {
  return lines.flatMap((line) => {
    const name = /^([A-Za-z\d][\w.-]*)\s*(?:$|[[(<>=!~;@#\\]|--)/.exec(line.trim())?.[1];
    return name && !/\.(whl|zip|gz)$/.test(name) ? name.toLowerCase().replace(/[-_.]+/g, '-') : [];
  });
}

const APPLICATION_FILES = ['main.py', 'app.py', 'app/main.py', 'src/main.py', 'wsgi.py'];

/** How the framework's own launcher starts the application, when there is one where it would be looked for. */
function serveCommand({ folder, head, text }: ManifestSource, dependencies: string[]): string | undefined {
  for (const path of APPLICATION_FILES) {
    const [, variable, framework] = /^(\w+)(?:: \w+)? = (FastAPI|Flask)\(/m.exec(head(fileAt(folder, path))) ?? [];
    const target = `${path.slice(0, -'.py'.length).replaceAll('/', '.')}:${variable}`;
    if (framework === 'Flask') return `flask --app ${target} run`;
    if (framework && /\bfastapi\[(standard|all)/i.test(text)) return `fastapi run ${path}`;
    if (framework && dependencies.includes('uvicorn')) return `uvicorn ${target}`;
  }
  return undefined;
}

function commandsOf(source: ManifestSource, runner: string, dependencies: string[], script?: string): Commands {
  const isDjango = fileAt(source.folder, 'manage.py') !== undefined;
  const djangoTest = isDjango ? `${runner}python manage.py test` : undefined;
  const run = isDjango ? 'python manage.py runserver' : script ? shellWord(script) : serveCommand(source, dependencies);
  return { test: dependencies.includes('pytest') ? `${runner}pytest` : djangoTest, run: run && runner + run };
}

/** Those who write for an index describe their package to it; an application seldom does. */
function byClassifiers(classifiers: string[]): Pick<Declared, 'isPrivate' | 'isForReuse'> {
  const isPrivate = classifiers.some((classifier) => classifier.startsWith('Private ::'));
  return { isPrivate, isForReuse: !isPrivate && classifiers.length > 0 };
}

function readProject(source: ManifestSource): Declared {
  const { text, folder } = source;
  const data = parseToml(text);
  const [project, poetry, uv] = [at(data, 'project'), at(data, 'tool', 'poetry'), at(data, 'tool', 'uv')];
  const field = (key: string): string | undefined => textAt(project, key) ?? textAt(poetry, key);
  const grouped = (...path: string[]): string[] => entriesAt(data, ...path).flatMap(([, group]) => textsAt(group));
  const runtime = requirementNames([
    ...textsAt(project, 'dependencies'),
    ...keysAt(poetry, 'dependencies').filter((name) => name !== 'python'),
  ]);
  const development = requirementNames([
    ...grouped('project', 'optional-dependencies'),
    ...grouped('dependency-groups'),
    ...grouped('tool', 'pdm', 'dev-dependencies'),
    ...textsAt(uv, 'dev-dependencies'),
    ...keysAt(poetry, 'dev-dependencies'),
    ...entriesAt(poetry, 'group').flatMap(([, group]) => keysAt(group, 'dependencies')),
    ...(at(data, 'tool', 'pytest') ? ['pytest'] : []),
  ]);
  const usesUv = Boolean(uv) || upwardFrom(folder).some((above) => hasFile(above, /^uv\.lock$/));
  const tool = poetry ? 'poetry' : usesUv ? 'uv' : undefined;
  const [script] = [...keysAt(project, 'scripts'), ...keysAt(poetry, 'scripts')];
  const isUnpackaged = at(poetry, 'package-mode') === false || at(uv, 'package') === false;
  const { isPrivate, isForReuse } = byClassifiers([
    ...textsAt(project, 'classifiers'),
    ...textsAt(poetry, 'classifiers'),
  ]);
  const isBuilt = Boolean(at(data, 'build-system')) && !isUnpackaged;
  return {
    name: field('name'),
    version: field('version'),
    description: field('description'),
    licence: field('license') ?? textAt(project, 'license', 'text'),
    isPrivate: isPrivate || isUnpackaged,
    isWrapper: Boolean(at(uv, 'workspace')) && !isBuilt,
    isProgram: script !== undefined,
    isForReuse,
    runtime,
    development,
    links: labelledLinks([...entriesAt(project, 'urls'), ...entriesAt(poetry, 'urls'), ...entriesAt(poetry)]),
    commands: {
      build: isBuilt ? `${tool ?? 'python -m'} build` : undefined,
      ...commandsOf(source, tool ? `${tool} run ` : '', [...runtime, ...development], script),
    },
  };
}

function readSetupScript(source: ManifestSource): Declared | undefined {
  const { text } = source;
  const whole = withoutComments(text, 'python');
  if (!/\b(setuptools|distutils|skbuild)\b/.test(whole)) return undefined;
  const code = whole.slice(Math.max(0, whole.search(/\bsetup\s*\(/)));
  const argument = (key: string): string | undefined => {
    const constant = new RegExp(`\\b${key}\\s*=\\s*(\\w+)\\s*[,)]`).exec(code)?.[1];
    return constant
      ? quotedAfter(whole, new RegExp(`^${constant}\\s*=`))
      : quotedAfter(code, new RegExp(`\\b${key}\\s*=`));
  };
  const strings = (key: string): string[] => {
    const list =
      new RegExp(`\\b${key}['"]?\\s*[=:]\\s*[[{(]((?:"[^"\\n]*"|'[^'\\n]*'|[^\\]})"'])*)`).exec(whole)?.[1] ?? '';
    return captures(list, /("[^"\n]*"|'[^'\n]*')(?!\s*:)/g).map((quoted) => quoted.slice(1, -1));
  };
  const runtime = requirementNames(strings('install_requires'));
  const development = requirementNames([...strings('tests_require'), ...strings('extras_require')]);
  const script = strings('console_scripts')[0]?.split('=')[0]?.trim();
  const labelled = [...code.matchAll(/['"]([\w ]+)['"]\s*:\s*['"](http[^'"]+)/g)];
  return {
    name: argument('name'),
    version: argument('version'),
    description: argument('description'),
    licence: argument('license'),
    ...byClassifiers(strings('classifiers')),
    isProgram: script !== undefined,
    runtime,
    development,
    links: labelledLinks([
      ['homepage', argument('url')],
      ...labelled.map(([, label = '', url]) => [label, url] as const),
    ]),
    commands: { build: 'python -m build', ...commandsOf(source, '', [...runtime, ...development], script) },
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
  const runtime = requirementNames(lines(at(data, 'options', 'install_requires')));
  const development = requirementNames(
    entriesAt(data, 'options', 'extras_require').flatMap(([, extra]) => lines(extra)),
  );
  const script = lines(at(data, 'options', 'entry_points', 'console_scripts'))[0]
    ?.split('=')[0]
    ?.trim();
  const labelled = lines(at(data, 'metadata', 'project_urls')).map((line) =>
    line.split(/=(.*)/).map((part) => part.trim()),
  );
  return {
    name: field('name'),
    version: field('version'),
    description: field('description'),
    licence: field('license'),
    ...byClassifiers(lines(at(data, 'metadata', 'classifiers'))),
    isProgram: script !== undefined,
    runtime,
    development,
    links: labelledLinks([['homepage', field('url')], ...labelled.map(([label = '', url]) => [label, url] as const)]),
    commands: commandsOf(source, '', [...runtime, ...development], script),
  };
}

function readRequirements(source: ManifestSource): Declared {
  const { text, file, folder } = source;
  // A list compiled from a `.in` file pins indirect dependencies too.
  if (file.extension === 'txt' && fileAt(file.folder, file.name.replace(/txt$/, 'in'))) return {};
  const names = requirementNames(text.split('\n'));
  return {
    [FOR_DEVELOPMENT.test(file.name.replaceAll('_', '-')) ? 'development' : 'runtime']: names,
    // Beside a package's own manifest, the list only sets up its developers' environment.
    isForReuse: hasFile(folder, file.folder === folder ? /^setup\.py$/ : /^(setup\.py|pyproject\.toml)$/),
    commands: commandsOf(source, '', names),
  };
}

function readPipfile(source: ManifestSource): Declared {
  const data = parseToml(source.text);
  const runtime = requirementNames(keysAt(data, 'packages'));
  const development = requirementNames(keysAt(data, 'dev-packages'));
  return { runtime, development, commands: commandsOf(source, 'pipenv run ', [...runtime, ...development]) };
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
  {
    ...PYTHON,
    files: ['*.{txt,in}', '!{readme,license,manifest}*', NO_ODD_NAME],
    ignoreCase: true,
    inFolder: 'requirements',
    read: readGroupedRequirements,
  },
  { ...PYTHON, files: ['{,dev[-_],test[-_]}requirements{,[._-]*}.{txt,in}', NO_ODD_NAME], read: readRequirements },
];

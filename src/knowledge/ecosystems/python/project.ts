// What follows for a Python project from its packages and its files, whichever manifest lists them.
import { parseToml } from '../../../text/formats.ts';
import { present, words } from '../../../text/lists.ts';
import { at, captures, keysAt, listAt, textAt } from '../../../text/loose-data.ts';
import { shellWord } from '../../../text/printable.ts';
import { withoutComments } from '../../comments.ts';
import type { Commands, Declared, ManifestSource } from '../../manifest.ts';
import type { Frameworks } from '../../schema.ts';
import { commandsOf } from '../../tasks/choose.ts';
import { fileAt, folderAt } from '../../tree.ts';
import { type Environment, environmentOf, FOR_DEVELOPERS, type PythonProject } from './environment.ts';
import { tasksOf } from './tasks.ts';
import { TOOLS } from './tools.ts';

export const FRAMEWORKS: readonly Frameworks[] = [
  { kind: 'web-ui', names: words('streamlit gradio dash nicegui reflex chainlit') },
  {
    kind: 'server',
    names: words(`django wagtail fastapi flask litestar sanic quart falcon pyramid bottle starlette connexion cherrypy
      blacksheep robyn gunicorn uvicorn hypercorn daphne granian waitress uwsgi`),
  },
  {
    kind: 'app',
    names: words('pyqt5 pyqt6 pyside2 pyside6 wxpython kivy toga flet customtkinter dearpygui pywebview'),
  },
  { kind: 'data', names: words('apache-airflow dagster kedro') },
];

interface Described extends PythonProject {
  name?: string | undefined;
  scripts?: string[];
  /** What they call, as `package.module:function`, perhaps after `name =`. */
  scriptTargets?: string[];
  classifiers?: string[];
  hasWindow?: boolean;
  isBuilt?: boolean;
  python?: string | undefined;
}

const APPLICATION_FILES = words('main.py app.py app/main.py src/main.py wsgi.py server.py streamlit_app.py');

/** How the framework's own launcher starts the application, when there is one where it would be looked for. */
function serveCommand({ folder, head, text }: ManifestSource, dependencies: string[]): string | undefined {
  for (const path of APPLICATION_FILES) {
    const code = head(fileAt(folder, path));
    const [, variable, framework] = /^(\w+)(?:: \w+)? = (FastAPI|Flask)\(/m.exec(code) ?? [];
    const target = `${path.slice(0, -'.py'.length).replaceAll('/', '.')}:${variable}`;
    if (framework === 'Flask') return `flask --app ${target} run`;
    if (framework && /\bfastapi\[(standard|all)/i.test(text)) return `fastapi run ${path}`;
    if (framework && dependencies.includes('uvicorn')) return `uvicorn ${target}`;
    if (/^import streamlit\b/m.test(code)) return `streamlit run ${path}`;
  }
  return undefined;
}

/** A program at the top that listens by itself. */
function plainServer({ folder, head }: ManifestSource): string | undefined {
  return folder.files.find(
    (file) =>
      /^(main|app|\w*server)\.py$/.test(file.name) &&
      /\.(add_(in)?secure_port|serve_forever|run_app|start_consuming)\(/.test(withoutComments(head(file), 'python')),
  )?.name;
}

function testCommand(
  { folder, head }: ManifestSource,
  settings: unknown,
  environment: Environment,
): string | undefined {
  const { runner, manager } = environment;
  const installed = environment.runnerOf('pytest');
  if (installed !== undefined) return `${installed}pytest`;
  if (fileAt(folder, 'manage.py')) return `${runner}python manage.py test`;
  if (at(settings, 'pytest') && manager === 'uv') return 'uv run --with pytest pytest';
  if (at(settings, 'hatch', 'envs', 'hatch-test')) return 'hatch test';
  const tests = folderAt(folder, 'tests') ?? folderAt(folder, 'test');
  const sample = head(tests?.files.find(({ name }) => /^test.*\.py$/.test(name)));
  if (!/\bunittest\.TestCase|^from unittest import .*TestCase/m.test(sample) || /\bpytest\b/.test(sample))
    return undefined;
  return `${runner}python -m unittest${fileAt(tests, '__init__.py') ? '' : ` discover -s ${tests?.name}`}`;
}

function toolCommands(settings: unknown, { runnerOf }: Environment): Commands {
  const listed = TOOLS.filter(({ name }) => runnerOf(name) !== undefined);
  const commands: Commands = {};
  for (const { name, commands: own = {} } of listed)
    for (const job of ['lint', 'format', 'typecheck'] as const) {
      // A path on the command line would override the files that mypy is set to check.
      const isAimed = name === 'mypy' && (at(settings, name, 'files') ?? at(settings, name, 'packages'));
      if (own[job]) commands[job] ??= runnerOf(name) + (isAimed ? name : own[job]);
    }
  return commands;
}

function configuredTools({ folder, head }: ManifestSource, settings: unknown): string[] {
  const ini = ['setup.cfg', 'tox.ini'].map((name) => head(fileAt(folder, name))).join('\n');
  const names = [...keysAt(settings), ...captures(ini, /^\[(?:tool:)?(\w+)\]/gm)];
  return TOOLS.flatMap(({ name, category }) => (category !== 'package-manager' && names.includes(name) ? name : []));
}

export function declaredProject(source: ManifestSource, project: Described): Declared {
  const { folder } = source;
  const { runtime, scripts = [], classifiers = [], isBuilt = false, python } = project;
  const settings = at(source.parsed(fileAt(folder, 'pyproject.toml'), parseToml), 'tool');
  const environment = environmentOf(source, settings, project);
  const { manager, runner, install } = environment;
  const development = project.groups.flatMap(({ packages }) => packages);
  const packages = [...runtime, ...development];
  const isPrivate = classifiers.some((classifier) => classifier.startsWith('Private ::'));
  const hasFramework = FRAMEWORKS.some(({ names }) => names.some((name) => runtime.includes(name)));
  const manage = ['manage.py', 'src/manage.py'].find((path) => fileAt(folder, path));
  const isDjango = manage !== undefined && (runtime.includes('django') || !isBuilt);
  const server = hasFramework ? undefined : plainServer(source);
  const script = scripts.length === 1 ? scripts[0] : scripts.find((name) => name === project.name);
  const run = isDjango
    ? `python ${manage} runserver`
    : script
      ? shellWord(script)
      : (serveCommand(source, packages) ?? (server && `python ${server}`));
  const builder = ['uv', 'poetry', 'pdm', 'hatch'].includes(manager) ? manager : 'python -m';
  // Those who write for an index describe their package to it; an application seldom does.
  const declaredTasks = tasksOf(source, settings, environment);
  const isDescribed = !isPrivate && classifiers.length > 0 && !(isDjango && fileAt(folder, 'Dockerfile'));
  return {
    kind: project.hasWindow ? 'app' : server ? 'server' : undefined,
    isPrivate,
    publishesTo: [at(settings, 'uv'), ...listAt(settings, 'uv', 'index')].flatMap(
      (it) => textAt(it, 'publish-url') ?? [],
    ),
    isProgram: scripts.length > 0,
    entryPoints: (project.scriptTargets ?? []).flatMap((target) => {
      const module = target
        .replace(/^.*=|:.*/g, '')
        .trim()
        .replaceAll('.', '/');
      return ['', 'src/', 'lib/'].flatMap((top) => [`${top}${module}.py`, `${top}${module}/__init__.py`]);
    }),
    isForReuse: isDescribed || (isBuilt && !hasFramework && scripts.length === 0),
    runtime,
    extras: project.groups.flatMap(({ kind, name, packages }) =>
      kind === 'extra' && !FOR_DEVELOPERS.test(name) ? packages : [],
    ),
    development,
    runner,
    tools: present([install && manager, ...configuredTools(source, settings)]),
    runtimes: python ? [{ name: 'python', version: python }] : [],
    tasks: commandsOf(declaredTasks),
    declaredTasks,
    commands: {
      install,
      build: isBuilt ? `${builder} build` : undefined,
      test: testCommand(source, settings, environment),
      run: run && runner + run,
      ...toolCommands(settings, environment),
    },
  };
}

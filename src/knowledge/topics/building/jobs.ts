// Which of a project's own tasks does which job. A name decides where it has one meaning, and otherwise what the task runs.
import { words } from '../../../text/lists.ts';
import { type Commands, JOBS, type Job } from '../../manifest.ts';

export interface Task {
  name: string;
  script: string;
  /** The tasks that it runs first. */
  needs: readonly string[];
  needsArgument: boolean;
}

const FETCHES =
  /\b((npm|pnpm|yarn|bun|poetry|pdm|pipenv|bundle|composer|conan|mise) (install|ci|i)\b(?! (-g|--global))|pip3? install\b.* (-r|-e|--editable)\b|pip-sync|(uv|pdm|rye) sync|mod (download|tidy|vendor)|cargo fetch|deps\.get|pub get|dotnet restore)|^\W*yarn\s*$/m;
const TESTS =
  /\b(pytest|ctest|jest|vitest|rspec|phpunit|nextest|gotestsum|bats|prove|(run[-_]?)?tests?(?! +[-"'$!]))\b(?!\/\s|\/$)/m;
const LINTS = /lint|\b(clippy|vet|ruff check|flake8|rubocop|staticcheck|shellcheck|biome check|credo|phpcs)\b/;
const COMPILES =
  /\$[({](CC|CXX|LD|AR|LINK\.\w+)[)}]|(^|[\s@])(cc|gcc|g\+\+|clang(\+\+)?|javac|rustc|ghc)\s|\b(go|cargo|zig|swift|dotnet|GO[)}]|CARGO[)}]) build\b|cmake --build/m;

/** In order of preference. */
const NAMES: Record<Job, string> = {
  install:
    'install-deps install-dependencies deps dependencies install-dev dev-install install setup bootstrap sync init dev',
  build: 'build compile',
  test: 'test tests test-unit unit-test unit-tests unittest check test-all',
  run: 'run dev serve start server runserver',
  lint: 'lint lint-all clippy vet check',
  format: 'fmt format reformat',
  typecheck: 'typecheck type-check check-types mypy pyright',
};

function does(job: Job, name: string, own: string, whole: string): boolean {
  // `make install` mostly installs the product, and `make deps` may only list or update them.
  if (job === 'install')
    return (
      name.startsWith('install-dep') || FETCHES.test(name === 'dev' ? (own.trim().split('\n').at(-1) ?? '') : whole)
    );
  if (name === 'check')
    return job === 'test' ? TESTS.test(whole) && !LINTS.test(whole) : LINTS.test(whole) && !TESTS.test(whole);
  if (name === 'dev') return !FETCHES.test(own.trim().split('\n').at(-1) ?? '');
  // A target may be the folder or the program of that name.
  return !/^\s*@?(mkdir\b.*|.* -o (\$@|test)(\s[^&;\n]*)?)\s*$/.test(own) || (job === 'build' && COMPILES.test(whole));
}

/** A task with all that it runs first. */
function reached(tasks: readonly Task[], name: string): Task[] {
  const byName = new Map(tasks.map((task) => [task.name, task]));
  const names = new Set([name]);
  for (const next of names) for (const need of byName.get(next)?.needs ?? []) names.add(need);
  return [...names].flatMap((next) => byName.get(next) ?? []);
}

const scriptOf = (tasks: readonly Task[]): string => tasks.map(({ script }) => script).join('\n');

export function compiles(tasks: readonly Task[], name: string): boolean {
  const all = reached(tasks, name);
  // Programs and objects are often named by variables, and made by rules for patterns.
  const isIndirect = all.some(({ needs }) => needs.some((need) => /^\$|\.o$/.test(need)));
  return COMPILES.test(scriptOf(isIndirect ? tasks : all));
}

export function commandsOf(runner: string, tasks: readonly Task[]): Commands {
  const taskFor = (job: Job): Task | undefined =>
    words(NAMES[job])
      .flatMap((name) => tasks.filter((task) => task.name.replace(/[:_]/g, '-') === name))
      .find(({ name, script, needs }) => {
        const all = reached(tasks, name);
        const isEmpty = needs.length === 0 && script.trim() === '';
        return !isEmpty && !all.some(({ needsArgument }) => needsArgument) && does(job, name, script, scriptOf(all));
      });
  return Object.fromEntries(
    JOBS.flatMap((job) => {
      const task = taskFor(job);
      return task ? [[job, `${runner} ${task.name}`]] : [];
    }),
  );
}

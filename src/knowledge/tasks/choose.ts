// Which of a project's own tasks does which job. A name proposes a task, and what it runs decides.
import { cached } from '../../text/cached.ts';
import { words } from '../../text/lists.ts';
import { type Commands, JOBS, type Job } from '../manifest.ts';
import { type Judgement, judge } from './judge.ts';
import type { Task } from './task.ts';

/** In order of preference. A name with `?` has other meanings too, so its body must show the job. */
const NAMES: Record<Job, string> = {
  install:
    'install-deps install-dependencies deps? dependencies? install-dev? dev-install? install? setup? bootstrap? sync? init? dev?',
  build: 'build compile build-all build-prod',
  test: 'test tests test-unit unit-test unit-tests unittest unit check? test-all test-ci phpunit pytest py?',
  run: `run dev serve start server runserver run-server? run-dev? run-local? run-app? run-backend? start-server? start-dev?
    dev-server? devserver? serve-dev? flask-server? django-server? rails-server?`,
  lint: `lint lint-check lint-all lint-js lint-eslint eslint check-lint linting linters clippy vet style codestyle cs-check
    check-cs check-style cs phpcs flake8 pep8 check?`,
  format: `format fmt reformat format-write format-fix prettier prettier-write prettier-fix fix-format prettify cs-fix fix-cs
    fix-style phpcbf lint-fix?`,
  typecheck: `typecheck type-check check-types types-check test-types lint-types tscheck tsc typing types type mypy pyright
    phpstan psalm analyse analyze stan check-static`,
};
export const RUN_SCRIPTS = words('start dev serve develop start:dev');
/** Under the others, `install` is a hook and `setup` is as often about a database. */
const INSTALLERS = words('make just task mise mix');

const spelled = (name: string): string => name.replace(/[:_.]/g, '-');

const MAIN_TOOL =
  /^(svelte-kit sync && )?(eslint|oxlint|biome|xo|standard|prettier|(vue-)?tsc|svelte-check|astro|nux[it])( [^&|;]*)?$/;

function runsOnlyMainTool({ name, body = [] }: Task): boolean {
  return !/^(pre|post)(?!tt)/.test(name) && MAIN_TOOL.test(body.join(';'));
}

/** Whatever it is called, the task would harm or mislead someone who wants the job done. */
function isUnfit(job: Job, judged: Judgement): boolean {
  const { effects, isWhollyKnown, rewrites, onlyChecks, doesNothing, watches, isBrowserSuite } = judged;
  if (doesNothing || effects.includes('release') || (watches && job !== 'run')) return true;
  const lacks = (...wanted: Job[]): boolean =>
    isWhollyKnown && effects.length > 0 && !wanted.some((one) => effects.includes(one));
  if (job === 'test') return isBrowserSuite || lacks('test', 'run');
  if (job === 'lint') return rewrites || lacks('lint', 'format', 'typecheck', 'build', 'test', 'run');
  if (job === 'format') return onlyChecks || (!rewrites && lacks('run'));
  if (job === 'typecheck') return lacks('typecheck', 'build', 'test', 'run');
  return job === 'run' && effects.at(-1) === 'install' && isWhollyKnown;
}

function shows(job: Job, { effects }: Judgement): boolean {
  if (!effects.includes(job)) return false;
  if (job === 'install') return !effects.includes('run');
  return !effects.includes(job === 'test' ? 'lint' : 'test');
}

/** For each job, the command of the task that does it. The tasks are of one folder, and may call its `others`. */
export function commandsOf(tasks: readonly Task[], others: readonly Task[] = []): Commands {
  const all = [...tasks, ...others];
  const [tasksIn, judgements] = [(folder: string) => (folder === '' ? all : []), new Map<Task, Judgement>()];
  const judged = (task: Task): Judgement => cached(judgements, task, () => judge(task, tasksIn));
  const typable = tasks.filter(({ needsArgument, name }) => !needsArgument && /^\w[\w:.-]*$/.test(name));
  const isScripts = /^(npm|deno|nx|ng)$/.test(tasks[0]?.runner ?? '');

  function named(job: Job): Task[] {
    return (job === 'run' && isScripts ? RUN_SCRIPTS : words(NAMES[job])).flatMap((name) =>
      typable.filter((task) => {
        if (spelled(task.name) !== spelled(name.replace('?', ''))) return false;
        if (job === 'install' && !INSTALLERS.includes(task.runner)) return false;
        // A `dev` that goes on after installing starts the program.
        if (name === 'dev?') return judged(task).isWhollyKnown && judged(task).effects.at(-1) === 'install';
        return !name.endsWith('?') || shows(job, judged(task));
      }),
    );
  }

  /** Those that are called something else, where the job is all that they do. */
  function unnamed(job: Job): Task[] {
    if (!/^(test|lint|format|typecheck)$/.test(job)) return [];
    // Another name often means a part of the whole: `test:redis`, `lint:docs`.
    const mayBeWhole = new RegExp(
      `^(${job}-(ci|run|once|cov|coverage|src|code|ts|php|py|python|go|all)|(ci|run)-${job}${
        job === 'test' ? '' : '|(check|fix|verify|validate|pretty)(-(ts|js|code|types?|all))?|ts(-?check)?|oxlint'
      })$`,
    );
    return typable.filter((task) => {
      const isWhole = mayBeWhole.test(spelled(task.name)) || (isScripts && runsOnlyMainTool(task));
      if (!task.body || !isWhole) return false;
      const { effects } = judged(task);
      return effects.includes(job) && effects.every((effect) => effect === job || effect === 'generate');
    });
  }

  const commands: Commands = {};
  for (const job of JOBS) {
    const fits = (task: Task): boolean => !isUnfit(job, judged(task));
    const task = named(job).find(fits) ?? unnamed(job).find(fits);
    if (task) commands[job] = task.command;
  }
  const goal = tasks.find(({ compiles }) => compiles);
  return goal && !commands.build ? { ...commands, build: goal.runner } : commands;
}

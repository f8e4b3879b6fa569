// What projects call their own scripts, sessions and aliases.
import { words } from '../text/lists.ts';
import { type Commands, JOBS, type Job } from './manifest.ts';

/** The more telling first. */
const NAMES: Record<Job, string> = {
  install: 'setup',
  build: 'build',
  test: 'test tests unit test-unit phpunit pytest',
  run: 'dev start serve runserver',
  lint: 'lint linting linters style codestyle cs-check check-cs check-style cs phpcs flake8 pep8',
  format: 'format fmt reformat cs-fix fix-cs fix-style lint-fix phpcbf',
  typecheck: 'typecheck type-check typing types type mypy pyright phpstan psalm analyse analyze stan check-static',
};

/** For each job, the command that starts the task which is named after it. */
export function tasksByName(names: readonly string[], command: (name: string) => string): Commands {
  const spelled = new Map(names.map((name) => [name.replace(/[:_.]/g, '-'), name]));
  return Object.fromEntries(
    JOBS.flatMap((job) => {
      const [name] = words(NAMES[job]).flatMap((wanted) => spelled.get(wanted) ?? []);
      return name ? [[job, command(name)]] : [];
    }),
  );
}

// Which of a pipeline's commands prepare a checkout for its tests. What is not known to is the runner's own business.
import { words } from '../../text/lists.ts';
import { unwrapped } from '../tasks/invocations.ts';
import { judge } from '../tasks/judge.ts';
import type { Effect } from '../tasks/programs.ts';
import type { TasksIn } from '../tasks/task.ts';
import type { PipelineStep } from './pipeline.ts';

const IN_CONTAINER =
  /^docker[ -]compose (?:-\S+ (?:[^-]\S* )?)*?(?:exec|run) (?:(?:-[euw]|--env|--user|--workdir) \S+ |-\S+ )*\S+ /;
const SETTINGS = /^(\w+=("[^"]*"|'[^']*'|\S*) )+/;

/** What is run in a Compose service, or else the command itself. Neither has variables in front. */
const innerCommand = (command: string): string => command.replace(SETTINGS, '').replace(IN_CONTAINER, '');

const bareCommand = (command: string): string => unwrapped(words(innerCommand(command)));

export const isInContainer = (command: string): boolean => IN_CONTAINER.test(command.replace(SETTINGS, ''));

/** By the id of the pack. */
const PROGRAMS = {
  javascript: 'npm pnpm yarn bun npx bunx node deno ng jest vitest mocha turbo nx',
  python: 'python pip uv poetry pdm pipenv hatch tox nox pytest coverage mypy ruff flake',
  ruby: 'bundle ruby rake rails rspec rubocop',
  php: 'php composer phpunit pest phpstan phpcs',
  go: 'go gotestsum golangci-lint',
  rust: 'cargo cross',
  jvm: 'gradle gradlew mvn mvnw sbt',
  dotnet: 'dotnet',
  elixir: 'mix',
  dart: 'dart flutter',
  swift: 'swift',
};
const ECOSYSTEMS = new Map(Object.entries(PROGRAMS).flatMap(([id, names]) => words(names).map((name) => [name, id])));

/** Undefined for a task runner or a script, which may do anything. */
export function ecosystemOfCommand(command: string): string | undefined {
  const [program = ''] = words(innerCommand(command));
  return ECOSYSTEMS.get(program.replace(/^.*\/|[\d.]+$/g, ''));
}

/** Their test commands do not fetch what is missing. */
export const NEEDS_INSTALL: ReadonlySet<string | undefined> = new Set([
  'javascript',
  'python',
  'ruby',
  'php',
  'elixir',
]);

/** These run tests, though their names do not say so. */
const ALSO_TESTS =
  /^(gradlew?( \S+)*? build|mvnw?( \S+)*? (package|install)|mix (check|ci)|rake( default)?$|make( -\S+)* check|(tox|nox)( -p| --parallel| -e py\S*| -s tests?\S*)?$)( |$)/;
const SCRIPT = /^((ba)?sh|node|python[\d.]*|ruby) |^\S*\//;
/** Many scripts have tests in their name, and only report on them. */
const TEST_SCRIPT = /[ /]((run|ci|unit)[-_]?)*tests?([-_](all|unit|ci))?(\.\w+)?( |$)/;
/** The command is for another package than that of its folder. */
const AIMED_ELSEWHERE =
  / (--(workspace=|(prefix|filter|cwd|dir|package|manifest-path)[ =])|-C |-pl |(?<=^cargo .*)-p )\S+/;
const SKIPS_TESTS = /-DskipTests|-Dmaven\.test\.skip|(-x|--exclude-task) (test|check)/;
const PREPARES = [
  /^git submodule (init|update)/,
  /^(uv )?pip[\d.]* install\b.*\b(pytest|tox|nox|coverage|poetry|pdm|hatch|pipenv)\b/,
  /^uv venv/,
  // Settings are put in place. Other copies serve the pipeline's later steps.
  /^(cp|mv) (?=.*(env|conf|setting|example|sample|template|\.dist|\.(ya?ml|ini|toml)\b))(-\w+ )?[\w.][\w./-]* [\w.][\w./-]*$/i,
  /^mkdir (-p )?(\.\/)?_?build\S*$/,
  /^docker[ -]compose .*\bup\b.* (-d|--detach|--wait)\b/,
  /^((ba)?sh )?(\.\.?\/)*(autogen\.sh|bootstrap(\.sh)?|configure|autoreconf)( |$)/,
  /^(cmake (?!--(build|install|version)|-E)|meson setup|dotnet tool restore)/,
];
const PREPARING_WORD = /(?<![a-z])(seed|fixtures|setup|bootstrap|prepare|collectstatic|downloader)(?![a-z])/;
const HOUSEKEEPING =
  /^(apt(-get)?|brew|choco|curl|wget|git|gh|docker|rustup|mysql|psql)( |$)|\s(-g|--global|--version|--help|-v?V|--plt)( |$)|^(go|cargo|gem|pipx|uv tool|dotnet tool|playwright) install|^(npm|pnpm|bun) (i|install|add) [^-]/;

export type StepKind = Exclude<Effect, 'release' | 'generate' | 'migrate' | 'run' | 'format'> | 'prepare';

/** What a step is for, and whether that is all it does. Undefined for one that nobody needs on their own machine. */
export function kindOfStep(
  { command, folder }: PipelineStep,
  tasksIn: TasksIn,
): { does: StepKind; isOnly: boolean } | undefined {
  const bare = bareCommand(command);
  if (/^sudo |coveralls\.(?!html|json|detail)|(^|[ ="'])(~|\/(tmp|home|usr|etc|opt|var))\//.test(command))
    return undefined;
  const judged = judge(innerCommand(command), tasksIn, folder);
  const { rewrites, watches, isBrowserSuite, doesNothing } = judged;
  // Where a task's body tells us nothing, its name may.
  const { effects } = judged.effects.length > 0 ? judged : judge(innerCommand(command));
  if (effects.includes('release') || watches || isBrowserSuite) return undefined;
  const isOnly = effects.length === 1;
  if (!effects.includes('install') && PREPARES.some((pattern) => pattern.test(bare)))
    return { does: 'prepare', isOnly };
  if (doesNothing || HOUSEKEEPING.test(bare)) return undefined;
  if (effects.includes('test') && SCRIPT.test(bare) && !judged.isWhollyKnown && !TEST_SCRIPT.test(bare))
    return undefined;
  if (effects.includes('test')) return { does: 'test', isOnly: !effects.includes('lint') };
  if (ALSO_TESTS.test(bare) && !SKIPS_TESTS.test(bare) && !effects.includes('lint'))
    return { does: 'test', isOnly: false };
  if (effects.includes('run') || rewrites) return undefined;
  const does = (['install', 'lint', 'typecheck', 'build'] as const).find((one) => effects.includes(one));
  if (does) return { does, isOnly: isOnly || does !== 'install' };
  const prepares = effects.includes('generate') || effects.includes('migrate') || PREPARING_WORD.test(gistOf(command));
  if (prepares) return { does: 'prepare', isOnly };
  return /^make( -\S+)*$/.test(bare) ? { does: 'build', isOnly } : undefined;
}

/** What tells one command from another, options aside: `npm test` for `CI=1 npm run test -- --ci`. */
export function gistOf(command: string): string {
  const bare = bareCommand(command).replace(/ run(-script)?(?= [^-])/, '');
  return bare.replace(/ -.*/, '') + (bare.match(AIMED_ELSEWHERE)?.[0] ?? '');
}

export const isAimedElsewhere = (command: string): boolean => AIMED_ELSEWHERE.test(bareCommand(command));

/** The features that Cargo is given, without which a package may not compile. */
export function cargoFeaturesIn(command: string): string | undefined {
  if (!/^cargo /.test(command) || / (-p|--package|--workspace|--all|--manifest-path)([ =]|$)/.test(command))
    return undefined;
  return command.match(/ (--features|-F)[ =]("[^"]+"|'[^']+'|\S+)/)?.[0];
}

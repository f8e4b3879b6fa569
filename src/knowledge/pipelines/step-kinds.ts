// Which of a pipeline's commands prepare a checkout for its tests. What is not known to is the runner's own business.
import { words } from '../../text/lists.ts';

const IN_CONTAINER = /^docker[ -]compose (?:-\S+ (?:[^-]\S* )?)*?(?:exec|run) (?:(?:-[euw]|--env|--user|--workdir) \S+ |-\S+ )*\S+ /;
const SETTINGS = /^(\w+=("[^"]*"|'[^']*'|\S*) )+/;
const WRAPPER =
  /^(xvfb-run|time|env|npx|bunx|bundle exec|(pnpm|npm|yarn) exec|(uv|poetry|pdm|pipenv) run|(ba)?sh|php|python[\d.]*)( (--(python|group|extra|with|project|package)|-[dWX]) \S+| -\S+)* (?=[^-])/;

/** Without variables and launchers, and with the program's bare name: `pytest -q` for `CI=1 uv run pytest -q`. */
export function bareCommand(command: string): string {
  const inner = command.replace(SETTINGS, '').replace(IN_CONTAINER, '').replace(WRAPPER, '');
  return inner === command ? command.replace(/^(\S*\/)?(bin\/|(?=gradlew|mvnw))/, '') : bareCommand(inner);
}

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
  const [program = ''] = words(command.replace(SETTINGS, '').replace(IN_CONTAINER, ''));
  return ECOSYSTEMS.get(program.replace(/^.*\/|[\d.]+$/g, ''));
}

/** Their test commands do not fetch what is missing. */
export const NEEDS_INSTALL: ReadonlySet<string | undefined> = new Set(['javascript', 'python', 'ruby', 'php', 'elixir']);

const INSTALLS = [
  /^(npm|pnpm|yarn|bun) (ci|i|install|clean-install)( -\S+)*$/,
  /^yarn( --(?!version)\S+)*$/,
  /^(uv )?pip[\d.]* (install|sync)\b.* (-r|-e|--editable|--requirement|--group|["']?\.(\[\S+)?)( |$)/,
  /^((uv|pdm|rye|pipenv) sync|(poetry|pdm|pipenv|bundle|composer|conan|deno) install|bundle$|composer update( -\S+)*$)/,
  /^(go mod download|cargo fetch|dotnet restore|mix deps\.get|(dart|flutter) pub get|swift package resolve)/,
];
const PREPARES = [
  /^git submodule update/,
  /^(uv )?pip[\d.]* install\b.*\b(pytest|tox|nox|coverage|poetry|pdm|hatch|pipenv)\b/,
  /^(uv |virtualenv|venv )\S*venv\b|^uv venv/,
  /^(cp|mv) (-\w+ )?[\w.][\w./-]* [\w.][\w./-]*$/,
  /^mkdir (-p )?(\.\/)?_?build\S*$/,
  /^docker[ -]compose .*\bup\b.* (-d|--detach|--wait)\b/,
  /^(\.\.?\/)*(autogen\.sh|bootstrap(\.sh)?|configure|autoreconf)( |$)/,
  /^(cmake (?!--(build|install|version)|-E)|meson setup|dotnet tool restore)/,
];
const PREPARING_WORD =
  /(?<![a-z])(generate|gen|codegen|protoc?|migrate|migrations?|seed|fixtures|setup|bootstrap|prepare|precompile|compilemessages|collectstatic|db:[a-z]+|ecto\.[a-z]+|database:create|schema:(create|load|update))(?![a-z])/;
const HOUSEKEEPING =
  /^(sudo|apt(-get)?|brew|choco|echo|printf|cat|ls|rm|mv|cp|mkdir|chmod|curl|wget|git|gh|docker|sed|grep|test|source|\.|rustup|tar|unzip|mysql|psql)( |$)|\s(-g|--global|--version|--dry-run|--check)( |$)|^(go|cargo|gem|pipx?\d?|uv tool|dotnet tool) install/;

export const installs = (command: string): boolean =>
  INSTALLS.some((pattern) => pattern.test(bareCommand(command))) && !/ (-g|--global)\b/.test(command);

/** It configures, generates, migrates or starts something. */
export function prepares(command: string): boolean {
  const bare = bareCommand(command);
  const operands = words(bare).filter((word) => !word.startsWith('-'));
  return PREPARES.some((pattern) => pattern.test(bare)) || (!isHousekeeping(command) && PREPARING_WORD.test(operands.slice(0, 4).join(' ')));
}

export const isHousekeeping = (command: string): boolean => HOUSEKEEPING.test(bareCommand(command));

/** What tells one command from another, options aside: `npm test` for `CI=1 npm run test -- --ci`. */
export function gistOf(command: string): string {
  return bareCommand(command).replace(/ run(-script)?(?= [^-])/, '').replace(/ -.*/, '');
}

/** The features that Cargo is given, without which a package may not compile. */
export function cargoFeaturesIn(command: string): string | undefined {
  if (!/^cargo /.test(command) || / (-p|--package|--workspace|--all|--manifest-path)([ =]|$)/.test(command)) return undefined;
  return command.match(/ (--features|-F)[ =]("[^"]+"|'[^']+'|\S+)/)?.[0];
}

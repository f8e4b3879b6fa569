import { words } from '../../../text/lists.ts';
import { ADVICE } from './purposes.ts';
import type { CommandPattern } from './usage-gap.ts';

/** A description that names one of these is about its commands, and about no other's. */
const ECOSYSTEMS: [named: RegExp, programs: string[]][] = [
  [/\bGo\b|\b[Gg]olang\b/, words('go gofmt gofumpt goimports golangci-lint staticcheck')],
  [/\b(rust|cargo)\b/i, words('cargo rustfmt')],
  [
    /\b(python|pytest|django|ruff)\b/i,
    words('python pytest unittest tox nox ruff black isort flake8 pylint mypy pyright pip uv poetry'),
  ],
  [
    /\b(javascript|typescript|node|npm|react|jest|vitest|eslint|prettier)\b/i,
    words('npm npx pnpm yarn bun node jest vitest mocha eslint biome prettier tsc vite next'),
  ],
  [/\b(ruby|rails|rspec)\b/i, words('rspec rails rake rubocop bundle')],
  [/\b(java|kotlin|maven|gradle|android)\b/i, words('mvn ./mvnw gradle ./gradlew javac')],
  [/\b(php|laravel)\b/i, words('php phpunit pest phpstan composer')],
  [/\.net\b|\bdotnet\b|\bc#/i, words('dotnet')],
  [/\b(swift|xcode|ios)\b/i, words('swift xcodebuild swiftlint')],
  [/\b(flutter|dart)\b/i, words('flutter dart')],
];

const NARROWS_NOTHING =
  /^(an?|the|all|your|and|up|full|whole|project|unit|test|source|git|local|dev|development|review|PR|failing)$/i;
const SEARCH_AND_FIX = /\b(search|find|grep)\w*\b[^.]{0,60}\b(fix|edit|replace)/i;
const CODE = /\b(code\w*|files?|usages?|uses|references?|symbols?|bugs?|patterns?)\b/i;

export function mentions(text: string, phrase: string): boolean {
  if (!text.includes(phrase)) return false;
  const literal = phrase.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  return new RegExp(`(?<![\\w-])${literal}(?![\\w-]|:\\w)`).test(text);
}

/** A lone word such as `make` or `black` is ordinary English too, so it does not count. */
export function quotesCommand(text: string, { pattern }: CommandPattern): boolean {
  return /[ ./]/.test(pattern) && mentions(text, pattern);
}

/** "Formats with prettier" does, for `prettier --write`. */
export function namesProgramAndPurpose(description: string, { pattern, purpose }: CommandPattern): boolean {
  const [program = '', next = '-'] = pattern.split(' ');
  const lowered = description.toLowerCase();
  return purpose !== 'other' && next.startsWith('-') && mentions(lowered, program) && lowered.includes(purpose);
}

/** A runner such as `make` belongs to every one. */
export function areOfOneEcosystem(...lines: [string, string]): boolean {
  const [a, b] = lines.map((line) => ECOSYSTEMS.find(([, programs]) => programs.includes(line.split(' ')[0] ?? '')));
  return !a || !b || a === b;
}

export function isAboutOtherTools(description: string, { pattern }: CommandPattern): boolean {
  const [program = ''] = pattern.split(' ');
  const named = ECOSYSTEMS.filter(([sign]) => sign.test(description));
  return named.length > 0 && !named.some(([, programs]) => programs.includes(program));
}

/** "Runs the tests" does, for `npm test`. "Runs the Python tests" and "Runs load tests" do not. */
export function claimsPurpose(description: string, command: CommandPattern): boolean {
  const [claim] = ADVICE[command.purpose].described?.exec(description) ?? [];
  if (!claim || isAboutOtherTools(description, command)) return false;
  const qualifiers = words(claim).slice(1, -1);
  return qualifiers.every((word) => NARROWS_NOTHING.test(word) || ECOSYSTEMS.some(([sign]) => sign.test(word)));
}

export function claimsSearchAndFix(description: string): boolean {
  return SEARCH_AND_FIX.test(description) && CODE.test(description);
}

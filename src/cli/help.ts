import { ArgumentError } from '../system/errors.ts';
import { COMMAND_ROWS, COMMANDS } from './command-table.ts';

export function examplesHelp(examples: Record<string, string>): string {
  const width = Math.max(...Object.keys(examples).map(({ length }) => length));
  return `\nExamples:${Object.entries(examples)
    .map(([line, effect]) => `\n  ${line.padEnd(width)}  ${effect}`)
    .join('')}`;
}

export const PROGRAM_HELP = [
  ...Object.entries(COMMANDS).flatMap(([job, rows]) => [
    `\n${job}:`,
    ...rows.map(([name, summary]) => `  ${name.padEnd(14)}${summary}`),
  ]),
  '\nEach command has its own help: discover help COMMAND.',
  'To survey a folder that is named like a command, write it as ./launch.',
  examplesHelp({
    discover: 'the wizard, on this folder',
    'discover ../api --yes --web': 'no prompts, and look it up online',
    'discover npm:degit@2.8.4': 'a package; or a git URL, or an archive',
    'discover --off-limits vendor/': 'keep a folder out, now and later',
    'discover launch claude': 'hand the inventory to an agent',
    'discover --check': 'in CI: is the inventory still true?',
  }),
  '\nExit status: 0 done, 1 failed or out of date, 2 bad arguments, 130 interrupted.',
].join('\n');

export const folderHint = (name: string): string => `To survey a folder of that name, write ./${name}.`;

/** For a command that is incomplete without one more word. */
export function needsMore(name: string, choices: string[]): ArgumentError {
  return new ArgumentError(
    `"discover ${name}" needs one more word. Choose from: ${choices.join(', ')}. ${folderHint(name)}`,
  );
}

export function noSuchCommand(name: string, choices: string[]): ArgumentError {
  return new ArgumentError(`There is no "discover ${name}". Choose from: ${choices.join(', ')}.`);
}

/** `discover help make copy` is `discover make copy --help`. */
export function helpArguments(words: string[]): string[] {
  const name = words.filter((word) => word !== 'help' && !word.startsWith('-')).join(' ');
  const names = COMMAND_ROWS.map(([name]) => name);
  const known = ['', ...names, ...names.map((name) => name.replace(/ .*/, ''))];
  // An argument may follow the name, as in `help launch claude`.
  if (known.includes(name) || names.some((own) => name.startsWith(`${own} `)))
    return [...name.split(' ').filter(Boolean), '--help'];
  throw noSuchCommand(name, names);
}

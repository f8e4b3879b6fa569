// The skill that is written for a habit.
import { present, unique } from '../../../text/lists.ts';
import { capitalised } from '../../../text/wording.ts';
import type { Purpose } from '../shell/programs.ts';
import { PLACEHOLDER } from '../shell/seen-line.ts';
import { type DeclaredCommands, declaredLine, nameFor } from './declared-commands.ts';
import { ADVICE } from './purposes.ts';
import type { CommandPattern, SkillRemedy } from './usage-gap.ts';

export const NOTHING_TO_WRITE = 'Nothing to add: a skill for it would say only what Claude knows already.';

/** One that needs no value from the task, and so says how this project works. */
const SETTLED_FLAG = / --[\w-]+(?![\w-]|[ =]<)/;
/** Such commands are the same in every project. */
const COMMONPLACE: ReadonlySet<Purpose> = new Set(['stage', 'commit', 'sync', 'request', 'review', 'ci']);

export function isBoilerplate(commands: CommandPattern[], isSequence: boolean): boolean {
  const isOwn = ({ purpose }: CommandPattern): boolean => !COMMONPLACE.has(purpose);
  if (isSequence && commands.length > 1 && commands.some(isOwn)) return false;
  return commands.every(({ purpose, pattern, line = pattern }) => {
    const isBare = line === `${pattern} ${PLACEHOLDER}` && (purpose === 'other' || purpose === 'inspect');
    return (
      isBare ||
      pattern.endsWith(' *') ||
      (COMMONPLACE.has(purpose) && !SETTLED_FLAG.test(line)) ||
      purpose === 'request'
    );
  });
}

/** Undefined when it would hold nothing of this project's, or a step that cannot be named. */
export function skillFor(
  all: CommandPattern[],
  isSequence: boolean,
  declared: DeclaredCommands,
): SkillRemedy | undefined {
  const commands = all.filter((it) => it.line && !it.line.startsWith(PLACEHOLDER) && nameFor(it, declared));
  if ((isSequence && commands.length < all.length) || isBoilerplate(commands, isSequence)) return undefined;
  const lines = unique(commands.map(({ line }) => `\`${line}\``));
  const names = commands.map(({ pattern }) => `\`${pattern}\``).join(', ');
  const purposes = unique(commands.map(({ purpose }) => purpose));
  const known = purposes.filter((purpose) => purpose !== 'other');
  const [name, when] = ADVICE[known.at(-1) ?? 'other'].skill;
  const does = unique(known.map((purpose) => ADVICE[purpose].does)).join(', then ');
  const firstWords = commands[0]?.pattern.toLowerCase().match(/[a-z\d]+/g) ?? ['command'];
  const steps = isSequence
    ? ['Run these in order, and stop at the first that fails:', lines.map((it, at) => `${at + 1}. ${it}`).join('\n')]
    : [`Run ${lines.join(' or ')}.`];
  const declaredToo = unique(present(commands.map((it) => declaredLine(it, declared)))).filter(
    (own) => !lines.some((it) => it.includes(own)),
  );
  return {
    form: 'skill',
    name: name || firstWords.join('-').slice(0, 48),
    description: does
      ? `${capitalised(does)} with ${names}. Use ${when}.`
      : `Run ${names} as this project does. Use when asked for "${firstWords.join(' ')}", or before you run it.`,
    orders: [
      ...steps,
      ...declaredToo.map((line) => `The project declares \`${line}\` for this job.`),
      ...(lines.some((it) => it.includes(PLACEHOLDER)) ? [`For \`${PLACEHOLDER}\`, put what the task needs.`] : []),
      ...unique(known.map((purpose) => ADVICE[purpose].skill[2])),
    ],
    isManualOnly: purposes.includes('deploy'),
  };
}

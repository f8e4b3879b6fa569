// Says what a command does, by the programs that it runs in the end.
import { follow } from './follow.ts';
import { invocationsOf } from './invocations.ts';
import {
  BROWSER_SUITE,
  CHECK_OPTION,
  CHORES,
  type Effect,
  NAME_WORDS,
  PROGRAMS,
  SHORT_WRITE_OPTION,
  WATCHES,
  WRITE_OPTION,
  WRITERS,
} from './programs.ts';
import type { Task, TasksIn } from './task.ts';

export interface Judgement {
  /** In the order in which it first has them. */
  effects: Effect[];
  /** Every program that it runs is known, so it has no other effect. */
  isWhollyKnown: boolean;
  /** A linter or a formatter in it changes files. */
  rewrites: boolean;
  /** It runs a formatter, but one that changes nothing. */
  onlyChecks: boolean;
  /** It only prints, and perhaps fails, like the test script that `npm init` writes. */
  doesNothing: boolean;
  /** It waits for changes, and so never ends. */
  watches: boolean;
  isBrowserSuite: boolean;
}

const SCRIPT = /^(?:(?:(?:ba|z)?sh|node|tsx|ts-node|python[\d.]*|ruby|php|perl|pwsh)(?: -\S+)* (\S+)|(\S*[/.]\S+))/;
const MONOREPO_TASK = /^(?:turbo|nx|lerna|(?:yarn )?workspaces? \S+)(?: run(?:-many)?| affected| -\S+)* (\S+)/;

/** The words in the names of the script or the tasks that a line starts. */
function nameWordsIn(line: string): string[] {
  const script = SCRIPT.exec(line)?.slice(1).join('').split('/').at(-1);
  const names = script ?? MONOREPO_TASK.exec(line)?.[1] ?? invocationsOf(line)[0]?.names.join(' ');
  return (names ?? line.split(' ', 1)[0] ?? '').toLowerCase().split(/[^a-z\d]+/);
}

function judgeLine(typed: string) {
  // These start an installed program when no script has its name.
  const direct = typed.replace(/^(yarn|pnpm|bun|pdm|pipenv|hatch|pixi)( run)? /, '');
  const known = (text: string): Effect | undefined => PROGRAMS.find(([, pattern]) => pattern.test(text))?.[0];
  const line = known(typed) || /^lint( |$)/.test(direct) ? typed : direct;
  const shown = known(line);
  const names = shown ? [] : nameWordsIn(typed);
  const effect = shown ?? names.flatMap((name) => NAME_WORDS.find(([, word]) => word.test(name))?.[0] ?? [])[0];
  const writes =
    WRITE_OPTION.test(line) || (shown === 'format' && (WRITERS.test(line) || SHORT_WRITE_OPTION.test(line)));
  const rewrites = (effect === 'format' || effect === 'lint') && writes && !CHECK_OPTION.test(line);
  return {
    effect,
    isKnown: shown !== undefined,
    rewrites,
    onlyChecks: shown === 'format' && !rewrites,
    watches: WATCHES.test(line),
    isBrowserSuite: BROWSER_SUITE.test(line) || (effect === 'test' && names.includes('e2e')),
  };
}

/** Judges a shell script or a task, as typed in `folder`. The tasks that it calls are followed. */
export function judge(start: string | Task, tasksIn?: TasksIn, folder?: string): Judgement {
  const lines = follow(start, tasksIn, folder).map(({ line }) => line);
  const steps = lines.filter((line) => !CHORES.test(line)).map(judgeLine);
  const rewrites = steps.some((step) => step.rewrites);
  const isWhollyKnown = steps.every(({ isKnown }) => isKnown);
  return {
    effects: [...new Set(steps.flatMap(({ effect }) => effect ?? []))],
    isWhollyKnown,
    rewrites,
    onlyChecks: !rewrites && steps.some(({ onlyChecks }) => onlyChecks),
    doesNothing: lines.every((line) => /^(echo|printf|true|false|:|exit|mkdir)( |$)/.test(line)),
    watches: steps.some(({ watches }) => watches),
    isBrowserSuite: steps.some(({ isBrowserSuite }) => isBrowserSuite),
  };
}

// What the pipelines run, judged step by step.
import { posix } from 'node:path';
import type { PipelineStep } from '../../knowledge/pipelines/pipeline.ts';
import { ecosystemOfCommand, isInContainer, kindOfStep, type StepKind } from '../../knowledge/pipelines/step-kinds.ts';
import { tasksStartedBy } from '../../knowledge/tasks/follow.ts';
import { type Findings, tasksByFolder } from '../../survey/files/findings.ts';
import { cached } from '../../text/cached.ts';
import { sum } from '../../text/lists.ts';
import { nameOf } from '../../text/paths.ts';

export interface JudgedStep extends PipelineStep {
  does: StepKind;
  /** It does nothing else, so it can stand for that job. */
  isOnly: boolean;
  ecosystem: string | undefined;
  /** It starts one of the project's own tasks. */
  isTask: boolean;
}

const SHIPS =
  /(?<![a-z])(release|deploy|publish|upload|nightly|canary|cd|docker|pages|docs?|codeql|coverity|packages|binaries)(?![a-z])/i;
const NOT_THE_SUITE = /e2e|end-to-end|playwright|cypress|bench|fuzz/i;
const SPECIAL =
  /(?<!continuous.)integration|acceptance|browser|smoke|system|compat|lowest|cross|[atm]san|saniti|miri|valgrind|wasm|example/i;

/** Whether a command, typed in `folder`, names a path that is off-limits. */
export function namesHidden(command: string, folder: string, isHidden: (path: string) => boolean): boolean {
  const paths = command.split(/[\s=,"'()]+/).filter((word) => /[./]/.test(word));
  // A bare word is a folder's name after an option that takes one.
  const folders = [...command.matchAll(/(?:\bcd| -C| -S| --(?:prefix|dir|cwd|directory|project))[ =]([\w-]+)/g)].map(
    ([, name]) => `${name}`,
  );
  return [...paths, ...folders].some((word) => [word, `${word}/`].some((path) => isHidden(posix.join(folder, path))));
}

/** The steps of each job that checks a change, the plainest job first. Steps that we cannot place are left out. */
export function pipelineRuns(findings: Findings, isHidden: (path: string) => boolean): JudgedStep[][] {
  const tasksIn = tasksByFolder(findings);
  const kinds = new Map<string, Omit<JudgedStep, keyof PipelineStep> | undefined>();
  function judged(step: PipelineStep): JudgedStep | [] {
    const { command, folder, path } = step;
    if (isHidden(path) || (folder !== '' && isHidden(folder)) || namesHidden(command, folder, isHidden)) return [];
    const kind = cached(kinds, `${folder} ${command}`, () => {
      const kind = kindOfStep(step, tasksIn);
      return (
        kind && {
          ...kind,
          ecosystem: ecosystemOfCommand(command),
          isTask: tasksStartedBy(command, tasksIn, folder).length > 0,
        }
      );
    });
    return kind ? { ...step, ...kind } : [];
  }
  return findings.pipelineJobs
    .flatMap(({ path, name, steps: all, isOccasional }) => {
      const steps = all.flatMap(judged);
      // What a script is given on another system seldom holds on this one.
      if (isOccasional && steps.some(({ does, ecosystem, isTask }) => does === 'test' && !ecosystem && !isTask))
        return [];
      const tests = steps.filter(({ does }) => does === 'test').map(({ command }) => command);
      const title = `${nameOf(path)} ${name}`;
      if (NOT_THE_SUITE.test(title) || (tests.length === 0 && (SHIPS.test(title) || SPECIAL.test(title)))) return [];
      const drawbacks = [
        SPECIAL.test(title) ? 8 : 0,
        SHIPS.test(title) ? 4 : 0,
        isOccasional ? 2 : 0,
        tests.some(isInContainer) ? 1 : 0,
        /test/i.test(title) ? 0 : 0.5,
      ];
      return [{ steps, rank: sum(drawbacks, (weight) => weight) }];
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ steps }) => steps);
}

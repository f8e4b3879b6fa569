// What the pipelines run, judged step by step.
import { posix } from 'node:path';
import type { Job } from '../../knowledge/manifest.ts';
import type { PipelineStep } from '../../knowledge/pipelines/pipeline.ts';
import { ecosystemOfCommand, installs, isHousekeeping, isInContainer, prepares } from '../../knowledge/pipelines/step-kinds.ts';
import type { Findings } from '../../survey/files/findings.ts';
import { sum } from '../../text/lists.ts';
import { nameOf } from '../../text/paths.ts';

export interface JudgedStep extends PipelineStep {
  does: Job | 'prepare';
  ecosystem: string | undefined;
}

const SHIPS = /(?<![a-z])(release|deploy|publish|upload|nightly|canary|cd|docker|pages|docs?|codeql|coverity|packages|binaries)(?![a-z])/i;
const SPECIAL = /e2e|end-to-end|integration|acceptance|browser|playwright|cypress|smoke|system|bench|fuzz|compat|lowest|cross|[atm]san|saniti|miri|valgrind|wasm|example/i;

/** Whether a command, typed in `folder`, names a path that is off-limits. */
export function namesHidden(command: string, folder: string, isHidden: (path: string) => boolean): boolean {
  const [, ...operands] = command.split(/[\s=,"'()]+/);
  const paths = [...command.split(/[\s=,"'()]+/, 1), ...operands].filter((word) => /[./]/.test(word));
  // A bare word is a folder's name after an option that takes one.
  const folders = [...command.matchAll(/(?:\bcd| -C| -S| --(?:prefix|dir|cwd|directory|project))[ =]([\w-]+)/g)].map(([, name]) => `${name}`);
  return [...paths, ...folders].some((word) => [word, `${word}/`].some((path) => isHidden(posix.join(folder, path))));
}

/** The steps of each job that checks a change, the plainest job first. Steps that we cannot place are left out. */
export function pipelineRuns(findings: Findings, isHidden: (path: string) => boolean): JudgedStep[][] {
  const jobOf = stepJudge(findings);
  function judged(step: PipelineStep): JudgedStep | [] {
    const { command, folder, path } = step;
    if (isHidden(path) || (folder !== '' && isHidden(folder)) || namesHidden(command, folder, isHidden)) return [];
    const job = isHousekeeping(command) ? undefined : jobOf(step);
    if (job === 'unwanted') return [];
    const does = installs(command) ? 'install' : job === 'test' ? job : prepares(command) ? 'prepare' : job;
    return does ? { ...step, does, ecosystem: ecosystemOfCommand(command) } : [];
  }
  return findings.pipelineJobs
    .flatMap(({ path, name, steps: all, isOccasional }) => {
      const steps = all.flatMap(judged);
      const tests = steps.filter(({ does }) => does === 'test').map(({ command }) => command);
      const title = `${nameOf(path)} ${name}`;
      if (SHIPS.test(name) || SHIPS.test(title) ? tests.length === 0 : false) return [];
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

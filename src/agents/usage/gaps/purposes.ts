import type { Purpose } from '../shell/programs.ts';
import type { Fit } from './usage-gap.ts';

interface Advice {
  worth: number;
  /** What it does, as the start of an order. */
  does: string;
  /** `%` stands for the pattern. */
  candidate: string;
  /** A description that plainly says that it does this. */
  described?: RegExp;
  /** A skill, unless it says otherwise. */
  fits?: Fit;
}

/** What to suggest for a repeated command, by what it is for. */
export const ADVICE: Record<Purpose, Advice> = {
  test: {
    worth: 1,
    does: 'run the tests',
    candidate: 'Add a test skill that runs % on what changed and reports only the failures.',
    described: /\b(run|runs|running|executes?) (\w+ ){0,3}(tests|test suites?)\b|\btest.runner\b/i,
    fits: 'either',
  },
  lint: {
    worth: 1,
    does: 'lint and check the code',
    candidate: 'Add a Stop hook that runs % and hands its findings back before Claude finishes.',
    described: /\b(run|runs|running) (\w+ ){0,3}(lint|linters?)\b|\blint(s|ing)? (\w+ ){0,2}(code|files|project)\b/i,
    fits: 'either',
  },
  format: {
    worth: 1.1,
    does: 'format the code',
    candidate: 'Add a PostToolUse hook on Edit|Write that runs %, so that files are formatted as they change.',
    described: /\bformat(s|ting)? (\w+ ){0,2}(code|files|sources?)\b|\bruns? the formatter\b/i,
  },
  build: {
    worth: 0.8,
    does: 'build the project',
    candidate: 'Add a Stop hook that runs %, so that no turn ends on a broken build.',
    described: /\b(builds?|compiles?) the (project|app|code)\b|\bruns? the build\b/i,
    fits: 'either',
  },
  generate: {
    worth: 0.9,
    does: 'regenerate code',
    candidate: 'Add a PostToolUse hook on Edit|Write that runs % when one of its inputs changes.',
  },
  install: {
    worth: 0.4,
    does: 'install the dependencies',
    candidate: 'Add a SessionStart hook that runs % when the lock file has changed.',
    described: /\binstalls? (\w+ ){0,2}dependencies\b/i,
  },
  serve: {
    worth: 0.9,
    does: 'manage the development environment',
    candidate: 'Add a dev-environment skill that runs % and checks the state of the services afterwards.',
    described: /\b(starts?|brings? up) (\w+ ){0,2}(dev|development|local) (environment|servers?|stack|services)\b/i,
  },
  database: {
    worth: 0.8,
    does: 'work on the database',
    candidate: 'Add a database skill that runs % against the right database and checks the result.',
  },
  deploy: {
    worth: 1,
    does: 'deploy',
    candidate: 'Add a deploy skill, called only by you, that runs % with its checks before and after.',
    described: /^deploys?\b/i,
  },
  inspect: {
    worth: 0.6,
    does: 'diagnose running services',
    candidate: 'Add a diagnosis agent that gathers what you look up with % and sums it up.',
    fits: 'agent',
  },
  review: {
    worth: 0.8,
    does: 'work through pull requests and their review comments',
    candidate:
      'Add a pull-request skill that holds your usual % calls, so that they are not worked out anew each time.',
    described: /\b(address|answer|resolve|fetch)\w* (\w+ ){0,3}(review|PR) (comments|feedback)\b/i,
  },
  ci: {
    worth: 0.9,
    does: 'find out why CI failed',
    candidate: 'Add a CI agent that finds the failing job with % and reports only the lines that explain it.',
    described: /\b(fix|debug|diagnose)\w* (\w+ ){0,2}CI\b/i,
    fits: 'agent',
  },
  stage: { worth: 0, does: 'stage the changes', candidate: 'Add a commit skill that begins with %.' },
  commit: {
    worth: 0.35,
    does: 'commit and publish the changes',
    candidate: 'Add a ship skill that runs your checks and then %, following your conventions.',
    described: /^commits?\b|\b(creates?|makes?|writes?) (\w+ ){0,2}commits?\b|\bcommits? and push/i,
  },
  sync: {
    worth: 0.35,
    does: 'bring the branch up to date',
    candidate: 'Add a skill that updates the branch with %, resolves conflicts and runs the tests again.',
  },
  request: {
    worth: 0.3,
    does: 'reach a remote service',
    candidate: 'Add a skill that holds your usual % calls and takes their credentials from the environment.',
  },
  other: {
    worth: 0.25,
    does: 'run a project command',
    candidate: 'Add a skill that says when to run %, with which arguments, and how to read its output.',
  },
};

/** The purposes that check an edit. */
export const CHECKS: ReadonlySet<Purpose> = new Set(['test', 'lint', 'format', 'build']);

export function habitOf(purpose: Purpose, pattern: string): string {
  if (purpose === 'stage') return 'commit';
  return purpose === 'other' ? pattern : purpose;
}

import type { Purpose } from '../shell/programs.ts';
import type { AutomationKind } from './usage-gap.ts';

interface Advice {
  worth: number;
  /** What it does, as the start of an order. */
  does: string;
  /** The skill that does it: its name, when it is wanted, and the orders that come after the commands. */
  skill: [name: string, when: string, orders: string];
  /** A description that plainly says that it does this. */
  described?: RegExp;
  /** A skill, unless it says otherwise. */
  fits?: AutomationKind;
}

const REPORT_FAULTS = 'Report only what fails, each with its file and line.';
const SHIP: Advice['skill'] = [
  'ship',
  'when asked to commit or push',
  'Stage only the files of this change, and write the message in the manner of the recent commits. Never force a push.',
];

/** What to suggest for a repeated command, by what it is for. */
export const ADVICE: Record<Purpose, Advice> = {
  test: {
    worth: 1,
    does: 'run the tests',
    skill: [
      'run-tests',
      'after changing code, or when asked whether the tests pass',
      `Begin with the tests of what changed, and run them all once those pass. ${REPORT_FAULTS}`,
    ],
    described: /\b(run|runs|running|executes?) (\w+ ){0,3}(tests|test suites?)\b|\btest.runner\b/i,
  },
  lint: {
    worth: 1,
    does: 'lint and check the code',
    skill: ['check', 'after changing code', REPORT_FAULTS],
    described: /\b(run|runs|running) (\w+ ){0,3}(lint|linters?)\b|\blint(s|ing)? (\w+ ){0,2}(code|files|project)\b/i,
  },
  format: {
    worth: 1.1,
    does: 'format the code',
    skill: [
      'format',
      'after changing code',
      'Read a file again before you edit it, as formatting may have changed it.',
    ],
    described: /\bformat(s|ting)? (\w+ ){0,2}(code|files|sources?)\b|\bruns? the formatter\b/i,
  },
  build: {
    worth: 0.8,
    does: 'build the project',
    skill: ['build', 'after changing code', REPORT_FAULTS],
    described: /\b(builds?|compiles?) the (project|app|code)\b|\bruns? the build\b/i,
  },
  generate: {
    worth: 0.9,
    does: 'regenerate code',
    skill: ['regenerate', 'after changing what code is generated from', 'Never edit the generated files by hand.'],
  },
  install: {
    worth: 0.4,
    does: 'install the dependencies',
    skill: ['install-dependencies', 'when a manifest or a lock file has changed', 'Say so if the lock file changes.'],
    described: /\binstalls? (\w+ ){0,2}dependencies\b/i,
  },
  serve: {
    worth: 0.9,
    does: 'manage the development environment',
    skill: [
      'dev-environment',
      'when the application must be started or stopped',
      'Look first whether it runs already. Start it in the background, and wait until it answers.',
    ],
    described: /\b(starts?|brings? up) (\w+ ){0,2}(dev|development|local) (environment|servers?|stack|services)\b/i,
  },
  database: {
    worth: 0.8,
    does: 'work on the database',
    skill: [
      'database',
      'for migrations and queries',
      'Say first which database it reaches, and ask before you change one that is not local. Check the result.',
    ],
  },
  deploy: {
    worth: 1,
    does: 'deploy',
    skill: [
      'deploy',
      'only when asked to',
      'Say first what will go where, and wait for a yes. Then check that it works.',
    ],
    described: /^deploys?\b/i,
  },
  inspect: {
    worth: 0.6,
    does: 'diagnose running services',
    skill: ['diagnose', 'when a service misbehaves', 'Change nothing. Report only the lines that explain the fault.'],
    fits: 'agent',
  },
  review: {
    worth: 0.8,
    does: 'work through pull requests and their review comments',
    skill: [
      'pull-request',
      'when asked to read or answer a review',
      'Fetch the comments on lines too. List the open ones by file and line, mend each, and post nothing unasked.',
    ],
    described: /\b(address|answer|resolve|fetch)\w* (\w+ ){0,3}(review|PR) (comments|feedback)\b/i,
  },
  ci: {
    worth: 0.9,
    does: 'find out why CI failed',
    skill: [
      'ci-failure',
      'when a check is red',
      'Read only the log of the job that failed, and report what explains it.',
    ],
    described: /\b(fix|debug|diagnose)\w* (\w+ ){0,2}CI\b/i,
    fits: 'agent',
  },
  stage: { worth: 0, does: 'stage the changes', skill: SHIP },
  commit: {
    worth: 0.35,
    does: 'commit and publish the changes',
    skill: SHIP,
    described: /^commits?\b|\b(creates?|makes?|writes?) (\w+ ){0,2}commits?\b|\bcommits? and push/i,
  },
  sync: {
    worth: 0.35,
    does: 'bring the branch up to date',
    skill: [
      'update-branch',
      'when the branch is behind, or has conflicts',
      'Resolve each conflict so that both sides keep their purpose, then check that nothing broke.',
    ],
  },
  request: {
    worth: 0.3,
    does: 'reach a remote service',
    skill: ['remote-calls', 'to call a service', 'Take credentials from the environment, and never print them.'],
  },
  other: {
    worth: 0.25,
    does: 'run a project command',
    skill: ['', 'when asked to run it', 'Report only what failed or changed.'],
  },
};

/** The purposes that check an edit, in the order in which to run them. */
export const CHECKS: ReadonlySet<Purpose> = new Set(['format', 'build', 'lint', 'test']);

import type { Purpose } from '../shell/programs.ts';

export interface ErrorKind {
  subject: string;
  worth: number;
  /** What a skill should tell Claude. Without it, the remedy is a hook that runs the check. */
  orders?: string;
}

type WordedKind = ErrorKind & { wording: RegExp };

/** The user's own interruptions, and what the agent's own message already tells it how to mend. */
export const NO_FAULT = /interrupted by user|^Exit code 130\b|^<tool_use_error>(?!.*permission)/is;

const BUILD: ErrorKind = { subject: 'build failure', worth: 1.2 };

/** A check that ends with an error has found something. */
export const FAILED_CHECKS: Partial<Record<Purpose, ErrorKind>> = {
  build: BUILD,
  lint: { subject: 'lint failure', worth: 1.1 },
  test: { subject: 'test failure', worth: 0.6 },
};

/** Causes that hold whatever the command was for. The first match decides. */
export const CAUSES: WordedKind[] = [
  {
    subject: 'permission denied',
    wording: /permission denied|Permission (to use|for this action)[\s\S]*denied|EACCES|EPERM|operation not permitted/i,
    worth: 1,
    orders:
      'Start a script that is not executable through its interpreter. If a rule or an owner refuses, seek no way around it and use no sudo: say what you need, and ask.',
  },
  {
    subject: 'command not found',
    wording: /command not found|^Exit code 127\b|is not recognized as an internal/,
    worth: 1,
    orders: "Start the program through the project's own tasks or package manager. Install nothing globally.",
  },
  {
    subject: 'missing module',
    wording: /Cannot find (module|package) '[^.]|ModuleNotFoundError|No module named|ERR_MODULE_NOT_FOUND/,
    worth: 1,
    orders: "Install the project's declared dependencies, and run inside their environment. Add none unasked.",
  },
  {
    subject: 'port in use',
    wording: /EADDRINUSE|address already in use|port is already allocated/i,
    worth: 1,
    orders:
      "Find out what listens there. If it is this project's server, use it. End no process that you did not start.",
  },
  {
    subject: 'connection refused',
    wording: /ECONNREFUSED|connection refused|Cannot connect to the Docker daemon/i,
    worth: 1,
    orders: 'Check that the service runs. Start it as the project describes, and wait until it answers.',
  },
  {
    ...BUILD,
    wording: /error TS\d+|error\[E\d+\]|\bbuild failed|compilation (failed|error)|(could not|failed to) compile/i,
  },
];

/** Words that a failing check may print too, so they count only for other shell calls. */
export const WEAKER_CAUSES: WordedKind[] = [
  {
    subject: 'file not found',
    wording: /No such file or directory|ENOENT/i,
    worth: 0.4,
    orders: "The shell keeps its folder between calls. Go back to the project's top, and give paths from there.",
  },
  {
    subject: 'timeout',
    wording: /timed out|ETIMEDOUT|^Exit code 124\b/i,
    worth: 0.6,
    orders: 'Run it in the background, or on a smaller part. Do not repeat it as it was.',
  },
];

import type { Purpose } from '../shell/programs.ts';

export interface ErrorKind {
  subject: string;
  worth: number;
  /** `%` stands for the command or tool that failed most. */
  candidate: string;
}

type WordedKind = ErrorKind & { wording: RegExp };

/** The user's own choices, their knock-on effects, and guards that did their job. */
export const NO_FAULT =
  /^.{0,40}(user doesn't want to|user rejected|user (denied|declined)|Sibling tool call errored|Cancelled: parallel)|interrupted by user|^.{0,40}PreToolUse:\S+ hook|^Exit code 130\b/is;

export const NEEDS_APPROVAL: WordedKind = {
  subject: 'approval needed',
  wording: /requires? approval|requested permissions? to/i,
  worth: 0.8,
  candidate: 'Add a narrow permission rule that allows % if you trust that, so that work stops waiting for approval.',
};

const BUILD: ErrorKind = {
  subject: 'build failure',
  worth: 1.2,
  candidate:
    'Add a PostToolUse hook on Edit|Write that runs %, so that a broken build shows at the edit that broke it.',
};

/** A check that ends with an error has found something. */
export const FAILED_CHECKS: Partial<Record<Purpose, ErrorKind>> = {
  build: BUILD,
  lint: {
    subject: 'lint failure',
    worth: 1.1,
    candidate:
      'Add a PostToolUse hook on Edit|Write that runs %, so that each finding shows at the edit that caused it.',
  },
  test: {
    subject: 'test failure',
    worth: 0.6,
    candidate: 'Add a Stop hook that runs %, so that no turn ends with failing tests.',
  },
};

/** Causes that hold whatever the command was for. The first match decides. */
export const CAUSES: WordedKind[] = [
  {
    subject: 'permission denied',
    wording: /permission denied|Permission (to use|for this action)[\s\S]*denied|EACCES|EPERM|operation not permitted/i,
    worth: 1,
    candidate: 'Add a narrow permission rule for %: deny what is off-limits, and say in CLAUDE.md what to do instead.',
  },
  NEEDS_APPROVAL,
  {
    subject: 'edit before reading',
    wording: /File has not been read yet/,
    worth: 0.4,
    candidate: 'Add a SessionStart hook that reminds Claude to read a file before it edits or overwrites it.',
  },
  {
    subject: 'file changed since it was read',
    wording: /modified since (it was )?read|unexpectedly modified/,
    worth: 0.6,
    candidate: 'Move whatever rewrites files, such as a formatter, into a Stop hook, so that it runs after the edits.',
  },
  {
    subject: 'edit did not match',
    wording: /String to replace not found|matches of the string to replace|old_string/,
    worth: 0.4,
    candidate: 'Add a PostToolUseFailure hook on Edit that tells Claude to read the file again before it retries.',
  },
  {
    subject: 'file too large to read',
    wording: /exceeds maximum allowed/,
    worth: 0.5,
    candidate: 'Add a PreToolUse hook on Read that turns away large files unless a range is given.',
  },
  {
    subject: 'command not found',
    wording: /command not found|^Exit code 127\b|is not recognized as an internal/,
    worth: 1,
    candidate: 'Add a SessionStart hook that checks for the programs the project needs and puts them on the PATH.',
  },
  {
    subject: 'missing module',
    wording: /Cannot find (module|package) '[^.]|ModuleNotFoundError|No module named|ERR_MODULE_NOT_FOUND/,
    worth: 1,
    candidate: 'Add a SessionStart hook that installs the dependencies and activates their environment.',
  },
  {
    subject: 'port in use',
    wording: /EADDRINUSE|address already in use|port is already allocated/i,
    worth: 1,
    candidate: 'Add a PreToolUse hook on Bash that checks that the port is free ahead of %.',
  },
  {
    subject: 'connection refused',
    wording: /ECONNREFUSED|connection refused|Cannot connect to the Docker daemon/i,
    worth: 1,
    candidate: 'Add a SessionStart hook that checks that the services behind % are running.',
  },
  {
    subject: 'merge conflict',
    wording: /CONFLICT \(|Automatic merge failed/,
    worth: 0.6,
    candidate: 'Add a SessionStart hook that says how far the branch is behind, so that you update it before editing.',
  },
  {
    ...BUILD,
    wording: /error TS\d+|error\[E\d+\]|\bbuild failed|compilation (failed|error)|(could not|failed to) compile/i,
  },
];

/** Words that a failing check may print too, so they count only for other calls. */
export const WEAKER_CAUSES: WordedKind[] = [
  {
    subject: 'file not found',
    wording: /(File|Path|Directory) does not exist|No such file or directory|ENOENT/i,
    worth: 0.4,
    candidate: 'Add a SessionStart hook that prints the working folder and its layout, so that paths are not guessed.',
  },
  {
    subject: 'timeout',
    wording: /timed out|ETIMEDOUT|^Exit code 124\b/i,
    worth: 0.6,
    candidate: 'Add a PreToolUse hook that sets a longer timeout for %.',
  },
  {
    subject: 'failed request',
    wording: /status code [45]\d\d|HTTP [45]\d\d|ENOTFOUND|Could not resolve host/,
    worth: 0.25,
    candidate: 'Add a PostToolUseFailure hook that points Claude to another source after a failure of %.',
  },
  {
    subject: 'wrong option',
    wording: /(unknown|unrecognized|invalid|illegal) (flag|option|argument)/i,
    worth: 0.4,
    candidate: 'Add a PreToolUse hook on Bash that turns away unsupported options in %.',
  },
];

export function failuresOf(culprit: string): ErrorKind {
  return {
    subject: `${culprit} fails`,
    worth: 0.3,
    candidate: 'Add a PreToolUse hook that checks the preconditions of %.',
  };
}

import manifest from '../../package.json' with { type: 'json' };
import { causeOf, errorCode, lackOfRoom } from '../system/errors.ts';
import { attempt } from '../system/files.ts';
import { realSystem } from '../system/system.ts';
import { contextIn, EXIT } from './context.ts';
import { runCommand } from './program.ts';
import { progressOn } from './progress.ts';

/** `npm start` moves to the package's folder, and says where the user was. */
function typedIn(): string {
  const { INIT_CWD, npm_lifecycle_event, npm_package_name } = process.env;
  return npm_lifecycle_event === 'start' && npm_package_name === manifest.name && INIT_CWD ? INIT_CWD : process.cwd();
}

const SIGNAL_STATUS = { SIGINT: EXIT.interrupted, SIGTERM: EXIT.terminated, SIGHUP: EXIT.interrupted };

/** Exit handlers restore the terminal and stop child processes, so every way out goes through process.exit. */
function catchSignals(): void {
  for (const [signal, status] of Object.entries(SIGNAL_STATUS)) process.on(signal, () => process.exit(status));
}

/** Leaves signals to the system, which ends the process at once. For work that has nothing to clean up. */
function interruptibly<Result>(work: () => Result): Result {
  for (const signal of Object.keys(SIGNAL_STATUS)) process.removeAllListeners(signal);
  try {
    return work();
  } finally {
    catchSignals();
  }
}

/** Ties the commands to this process: its arguments, streams, signals and exit status. */
export async function runProcess(): Promise<void> {
  const { stdout, stderr } = process;
  // Whoever reads our notices may leave early, and there is nowhere left to say so.
  stderr.on('error', () => {});
  const cwd = attempt(typedIn);
  if (cwd === undefined) {
    stderr.write('discover: The current folder no longer exists. Change to one that does, and try again.\n');
    process.exitCode = EXIT.failed;
    return;
  }
  const context = contextIn({
    system: realSystem(),
    cwd,
    stdout: (text) => void stdout.write(text),
    stderr: (text) => void stderr.write(text),
    showProgress: progressOn(stderr),
    interruptibly,
    terminal:
      stdout.isTTY && process.env.TERM !== 'dumb' && process.stdin.isTTY ? { stdin: process.stdin, stdout } : undefined,
  });
  catchSignals();
  const crash = (error: unknown): void => {
    const report =
      lackOfRoom(error) ??
      `Something unexpected went wrong: ${causeOf(error)}. Set DISCOVER_DEBUG=1 and run again for the details.`;
    // Last in line, so that it lands on the normal screen.
    process.on('exit', () => (process.env.DISCOVER_DEBUG ? console.error(error) : context.notify(report)));
    process.exit(EXIT.failed);
  };
  process.on('uncaughtException', crash);
  // A reader such as `head` may leave early.
  stdout.on('error', (error) => errorCode(error) === 'EPIPE' || crash(error));
  await runCommand(process.argv.slice(2), context).then((status) => {
    process.exitCode = status;
  }, crash);
}

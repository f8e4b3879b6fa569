import { type Command, InvalidArgumentError } from 'commander';
import { LAUNCHABLE_AGENTS } from '../../agents/agents.ts';
import type { Caller } from '../../command/caller.ts';
import { needsYes, prepareRun } from '../../hand-over/run/command.ts';
import { DEFAULT_JOBS, DEFAULT_TIMEOUT, LONGEST_TIMEOUT, type RunOptions } from '../../hand-over/run/options.ts';
import type { RunResult } from '../../hand-over/run/progress.ts';
import { ANY_PROGRAM } from '../../hand-over/run/worker.ts';
import { attempt } from '../../system/files.ts';
import { takeOver } from '../../system/foreground.ts';
import { decodeText } from '../../text/decode.ts';
import { present, unique } from '../../text/lists.ts';
import { asLines, type Context, EXIT, finish, type Terminal } from '../context.ts';
import { needsMore } from '../help.ts';
import { eventLine, summaryLines } from '../run-lines.ts';
import { withHandOverFlags } from '../shared-flags.ts';

export const examples = {
  'discover run claude': 'have every packet that is not done studied',
  'discover run codex --since main --yes': 'only what this branch touched, without asking',
  'discover run exec -- my-agent': 'the same with any program',
};

const PROGRAMS = [...LAUNCHABLE_AGENTS.map(({ program }) => program), ANY_PROGRAM];
const LARGEST_READ = 2 ** 25;
const SIGNALS = { SIGINT: EXIT.interrupted, SIGHUP: EXIT.interrupted, SIGTERM: EXIT.terminated };

const repeated = (word: string, earlier: string[] = []): string[] => [...earlier, word];

function count(typed: string): number {
  const number = Number(typed.replace(/[,_]/g, ''));
  if (Number.isSafeInteger(number) && number > 0) return number;
  throw new InvalidArgumentError('Give a whole number above 0.');
}

function seconds(typed: string): number {
  const [, number, unit] = /^([\d.]+)([smh]?)$/.exec(typed) ?? [];
  const value = Number(number) * (unit === 'h' ? 3600 : unit === 'm' ? 60 : 1);
  if (value > 0 && value <= LONGEST_TIMEOUT) return value;
  throw new InvalidArgumentError('Give a time such as 90, 20m or 2h, of at most 23 days.');
}

export const withFlags = (command: Command): Command =>
  withHandOverFlags(command)
    .usage('<agent> [options] [-- args...]')
    .argument('[agent]', PROGRAMS.join(', '))
    .argument('[args...]', 'for the agent; with exec, the program and its arguments')
    .option('--jobs <n>', `how many agents work at once (default: ${DEFAULT_JOBS})`, count)
    .option('--packet <id>', 'only this packet (repeatable)', repeated)
    .option('--priority <level>', 'only this priority, P0 to P3 (repeatable)', repeated)
    .option('--component <name>', 'only this component, by name or path (repeatable)', repeated)
    .option('--max-tokens <n>', 'only the packets that fit in this many tokens', count)
    .option('--since <ref>', 'only packets with files touched since this branch left it')
    .option('--timeout <seconds>', `the time limit of each packet (default: ${DEFAULT_TIMEOUT})`, seconds)
    .option('--no-sandbox', 'run without the sandbox, and say what that leaves open')
    .option('-y, --yes', 'start without asking');

type RunFlags = Omit<RunOptions, 'agent'> & { json?: boolean; sandbox?: boolean };

/** A signal stops the work, and a second one does not wait for that. */
async function untilSignal(work: Promise<RunResult>, stop: () => void): Promise<[RunResult, number]> {
  let signalled: number | undefined;
  const giveBack = Object.entries(SIGNALS).map(([signal, status]) =>
    takeOver(signal as NodeJS.Signals, () => {
      if (signalled) process.exit(status);
      signalled = status;
      stop();
    }),
  );
  try {
    const result = await work;
    const hasFailed = result.packets.some(({ state }) => state === 'failed');
    const status = result.stopped === 'interrupted' ? EXIT.interrupted : hasFailed ? EXIT.failed : EXIT.done;
    return [result, signalled ?? status];
  } finally {
    for (const restore of giveBack) restore();
  }
}

async function runOnBoard(context: Context, terminal: Terminal, options: RunOptions): Promise<number> {
  const { system } = context;
  // While the board has the window, it shows the notices. They are printed once it is gone.
  let held: string[] | undefined;
  const caller: Caller = {
    ...context,
    notify: (...notices) => (held ? held.push(...notices) : context.notify(...notices)),
    showProgress: (line) => held || context.showProgress?.(line),
  };
  const prepared = await prepareRun(caller, options);
  if (prepared.packets.length === 0) return finish(context, [prepared.statement]);
  const [{ showBoard }, { Study }] = await Promise.all([
    import('../../wizard/board/screen.tsx'),
    import('../../wizard/board/study.ts'),
  ]);
  const study = new Study(prepared.packets, async (only) =>
    (only ? await prepareRun(caller, { ...options, packet: [only] }) : prepared).start(),
  );
  held = [];
  const closing = new AbortController();
  const shown = showBoard(terminal, system.env, {
    target: prepared.target,
    agent: LAUNCHABLE_AGENTS.find(({ program }) => program === options.agent)?.name ?? options.args?.[0] ?? '',
    jobs: options.jobs ?? DEFAULT_JOBS,
    study,
    notices: held,
    isUnattended: options.yes ?? false,
    signal: closing.signal,
    read: (path) => decodeText(attempt(() => system.files.readWhole(path, LARGEST_READ)) ?? Buffer.of()),
  }).finally(() => context.notify(...unique(held ?? [])));
  const [result, status] = await untilSignal(shown, () => closing.abort());
  return finish(context, study.hasBegun ? summaryLines(result) : ['Nothing was started.'], status);
}

export async function run(context: Context, flags: RunFlags, [agent, ...args]: string[]): Promise<number> {
  if (agent === undefined) throw needsMore('run', PROGRAMS);
  const options = { ...flags, agent, args, noSandbox: flags.sandbox === false };
  if (context.terminal && !flags.json) return runOnBoard(context, context.terminal, options);
  // With `--json`, standard output holds the result alone.
  const print = flags.json ? context.stderr : context.stdout;
  const prepared = await prepareRun(context, options);
  if (prepared.packets.length === 0)
    return finish(context, flags.json ? { formatVersion: 1, packets: [] } : [prepared.statement]);
  if (!flags.yes) throw needsYes(prepared);
  print(asLines([prepared.statement]));
  const running = await prepared.start();
  running.subscribe((event) => print(asLines(present([eventLine(event)]))));
  const [result, status] = await untilSignal(running.finished, running.stop);
  if (flags.json) print(asLines(summaryLines(result)));
  return finish(context, flags.json ? result : summaryLines(result), status);
}

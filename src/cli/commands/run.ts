import { type Command, InvalidArgumentError } from 'commander';
import { LAUNCHABLE_AGENTS } from '../../agents/agents.ts';
import { needsYes, prepareRun } from '../../hand-over/run/command.ts';
import { DEFAULT_JOBS, DEFAULT_TIMEOUT, LONGEST_TIMEOUT, type RunOptions } from '../../hand-over/run/options.ts';
import type { Run, RunResult } from '../../hand-over/run/progress.ts';
import { ANY_PROGRAM } from '../../hand-over/run/worker.ts';
import { takeOver } from '../../system/foreground.ts';
import { confirm } from '../ask.ts';
import { asLines, type Context, EXIT, finish } from '../context.ts';
import { needsMore } from '../help.ts';
import { eventLine, summaryLines } from '../run-lines.ts';
import { withHandOverFlags } from '../shared-flags.ts';

export const examples = {
  'discover run claude': 'have every packet that is not done studied',
  'discover run codex --since main --yes': 'only what this branch touched, without asking',
  'discover run exec -- my-agent': 'the same with any program',
};

const PROGRAMS = [...LAUNCHABLE_AGENTS.map(({ program }) => program), ANY_PROGRAM];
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

/** With `--json`, standard output holds the result alone. */
function printEvents(running: Run, print: (text: string) => void): Promise<RunResult> {
  running.subscribe((event) => {
    const line = eventLine(event);
    if (line) print(asLines([line]));
  });
  return running.finished;
}

export async function run(context: Context, flags: RunFlags, [agent, ...args]: string[]): Promise<number> {
  if (agent === undefined) throw needsMore('run', PROGRAMS);
  const terminal = flags.json ? undefined : context.terminal;
  const print = flags.json ? context.stderr : context.stdout;
  const prepared = await prepareRun(context, { ...flags, agent, args, noSandbox: flags.sandbox === false });
  if (prepared.packets.length === 0)
    return finish(context, flags.json ? { formatVersion: 1, packets: [] } : [prepared.statement]);
  if (!flags.yes && !terminal) throw needsYes(prepared);
  print(asLines([prepared.statement]));
  const answer = flags.yes || (terminal && (await confirm(terminal, 'Start?')));
  if (!answer) return finish(context, ['Nothing was started.'], answer === null ? EXIT.interrupted : EXIT.done);

  const running = await prepared.start();
  let signalled: number | undefined;
  const giveBack = Object.entries(SIGNALS).map(([signal, status]) =>
    takeOver(signal as NodeJS.Signals, () => {
      if (signalled) process.exit(status);
      signalled = status;
      running.stop();
    }),
  );
  const result = await printEvents(running, print);
  for (const restore of giveBack) restore();
  const hasFailed = result.packets.some(({ state }) => state === 'failed');
  const status = result.stopped === 'interrupted' ? EXIT.interrupted : hasFailed ? EXIT.failed : EXIT.done;
  if (flags.json) print(asLines(summaryLines(result)));
  return finish(context, flags.json ? result : summaryLines(result), signalled ?? status);
}

import type { Caller } from '../../command/caller.ts';
import { planFromWorkspace, resurvey } from '../../session/resurvey.ts';
import { openBackground } from '../../system/background.ts';
import { causeOf, errorCode, UserError } from '../../system/errors.ts';
import { attempt } from '../../system/files.ts';
import { decodeText } from '../../text/decode.ts';
import { sum } from '../../text/lists.ts';
import { counted, rounded } from '../../text/wording.ts';
import { FINDINGS } from '../../workspace/findings.ts';
import { PACKETS, RUN_LOGS } from '../../workspace/names.ts';
import { acceptFinding, isRealFinding, LARGEST_FINDING } from '../findings/finding.ts';
import { seenNow } from '../findings/seen.ts';
import { outputOf } from '../packets/brief.ts';
import { refreshPackets } from '../packets/command.ts';
import type { Packet } from '../packets/packet-list.ts';
import { attemptPacket, type Bench } from './attempt.ts';
import { choosePackets } from './choice.ts';
import { claim } from './claims.ts';
import { failurePath, writeFailure } from './failures.ts';
import { maskerFor } from './log.ts';
import { DEFAULT_JOBS, DEFAULT_TIMEOUT, type RunOptions } from './options.ts';
import type { Run, RunResult } from './progress.ts';
import { type Outcome, type Reporter, schedule } from './schedule.ts';
import { prepareSite } from './site.ts';
import { workerFor } from './worker.ts';

const BACK_OFF_MS = 2000;

export interface PreparedRun {
  /** The product's name. */
  target: string;
  /** In the order of work. */
  packets: Packet[];
  /** Of their files. */
  tokens: number;
  /** What would be done and spent, in a sentence or two. */
  statement: string;
  /** Makes the copy and the sandbox, and sets the agents to work. */
  start(): Promise<Run>;
}

/** Chooses the packets, from the files as they are now. It spends nothing. */
export async function prepareRun(caller: Caller, options: RunOptions): Promise<PreparedRun> {
  const { files, env } = caller.system;
  const { jobs = DEFAULT_JOBS, timeout: seconds = DEFAULT_TIMEOUT, maxTokens } = options;
  const plan = await planFromWorkspace(caller, options);
  const { workspace, target } = plan;
  const worker = workerFor(caller, options, target.path);
  const surveyed = await resurvey(plan, true);
  const findingOf = (id: string): string => workspace.pathOf(outputOf(id));
  const logOf = (id: string): string => workspace.pathOf(`${RUN_LOGS}/${id}.log`);
  const textOf = (id: string): string =>
    decodeText(attempt(() => files.readWhole(findingOf(id), LARGEST_FINDING)) ?? Buffer.of());
  const all = await refreshPackets(surveyed);
  const stale = new Map(all.packets.filter(({ state }) => state === 'stale').map(({ id }) => [id, textOf(id)]));
  const packets = await choosePackets(surveyed, all.packets, options);
  const tokens = sum(packets, (packet) => packet.tokens);
  const isDoneMeanwhile = ({ id }: Packet): boolean => {
    const text = textOf(id);
    return text !== (stale.get(id) ?? '') && isRealFinding(text);
  };

  async function start(): Promise<Run> {
    const work = { packets: [], jobs, maxTokens, backOffMs: BACK_OFF_MS };
    if (packets.length === 0) return schedule({ ...work, tryPacket: async () => ({ kind: 'done' }), close() {} });
    const place = { workspace, root: target.location };
    const chosen = new Map(packets.map((packet) => [packet.id, { packet, seen: seenNow(files, place, packet) }]));
    const site = await prepareSite(surveyed, all, worker, options).catch((error) => {
      throw errorCode(error)
        ? new UserError(`Cannot prepare the run: ${causeOf(error)}. Mend that, and try again.`)
        : error;
    });
    const background = openBackground(env);

    async function tryPacket(id: string, signal: AbortSignal, reporter: Reporter): Promise<Outcome> {
      const { packet, seen } = chosen.get(id) ?? {};
      if (!packet || !seen) return { kind: 'cancelled' };
      const release = await claim(files, workspace.pathOf(`${PACKETS}/claims`), id);
      if (!release) return { kind: 'elsewhere' };
      try {
        if (isDoneMeanwhile(packet)) return { kind: 'done' };
        if (signal.aborted) return { kind: 'cancelled' };
        const accept = (draft: string): boolean => acceptFinding(files, workspace, id, draft, seen);
        const bench: Bench = { files, background, site, worker, seconds, mask, log: logOf(id), accept };
        const outcome = await attemptPacket(bench, packet, signal, reporter);
        if ('error' in outcome) writeFailure(files, workspace, id, outcome.error);
        else if (outcome.kind === 'done') files.remove(failurePath(workspace, id));
        return outcome;
      } finally {
        release();
      }
    }

    async function close(): Promise<void> {
      background.close();
      site.clear();
      await refreshPackets(surveyed).catch((error) =>
        plan.notify(`The index in ${FINDINGS}/ is out of date: ${causeOf(error)}`),
      );
    }

    const mask = maskerFor(env);
    const queue = packets.map(({ id, tokens: estimate, after }) => ({
      id,
      estimate,
      after,
      finding: findingOf(id),
      log: logOf(id),
    }));
    return schedule({ ...work, packets: queue, tryPacket, close });
  }

  const statement =
    packets.length === 0
      ? `No packet is left to run${all.packets.some(({ state }) => state !== 'done') ? ' within these limits' : ''}.`
      : `${counted(packets.length, 'packet')} to run with ${worker.program}, ${Math.min(jobs, packets.length)} at a time. Their files hold about ${rounded(tokens)} tokens, and an agent may use several times as many.`;
  return { target: surveyed.inventory.target.name, packets, tokens, statement, start };
}

export function needsYes({ statement }: PreparedRun): UserError {
  return new UserError((option) => `${statement} Nothing was started. To start, pass ${option('yes')}.`);
}

export async function run(caller: Caller, options: RunOptions): Promise<RunResult> {
  const { signal } = caller;
  const prepared = await prepareRun(caller, options);
  if (!options.yes && prepared.packets.length > 0) throw needsYes(prepared);
  const running = await prepared.start();
  signal?.addEventListener('abort', running.stop);
  if (signal?.aborted) running.stop();
  const result = await running.finished;
  signal?.removeEventListener('abort', running.stop);
  signal?.throwIfAborted();
  return result;
}

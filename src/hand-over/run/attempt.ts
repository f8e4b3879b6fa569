// One agent's try at one packet.
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { type AgentError, agentError } from '../../agents/events.ts';
import type { Background } from '../../system/background.ts';
import { attempt, type Files } from '../../system/files.ts';
import { decodeText } from '../../text/decode.ts';
import { code, codeList, paragraphs } from '../../text/markdown.ts';
import { clipped, counted } from '../../text/wording.ts';
import { outputOf } from '../packets/brief.ts';
import type { Packet } from '../packets/packet-list.ts';
import { openLog } from './log.ts';
import type { Outcome, Reporter } from './schedule.ts';
import type { Site, Worker } from './site.ts';

export interface Bench {
  files: Files;
  background: Background;
  site: Site;
  worker: Worker;
  seconds: number;
  mask(text: string): string;
  log: string;
  /** False for a draft that is no real finding. */
  accept(draft: string): boolean;
}

const LARGEST_DRAFT = 2 ** 26;
const LAST_LINES = 3;
const PLAIN_RATE_LIMIT = /\b429\b|rate.?limit|too many requests/i;

/** The brief, with the draft as the place to write. */
function promptFor({ files, site: { home } }: Bench, packet: Packet, draft: string): string {
  const brief = String(files.readWhole(join(home, packet.brief), LARGEST_DRAFT) ?? '');
  if (brief === '') throw new Error(`the brief ${packet.brief} is gone from the copy`);
  const findingOf = (id: string): string => `${home}/${outputOf(id)}`;
  const at = Math.max(0, brief.lastIndexOf('\n## Where to write'));
  const earlier = packet.after.map(findingOf).filter((path) => files.stat(path));
  return `${paragraphs(
    (brief.slice(0, at) + brief.slice(at).replace(code(findingOf(packet.id)), () => code(draft))).trimEnd(),
    packet.state === 'stale' &&
      `The earlier finding is ${code(findingOf(packet.id))}, which you can only read. Write the whole updated text to ${code(draft)}.`,
    earlier.length > 0 && `The findings to build on are ready: ${codeList(earlier, earlier.length)}`,
  )}\n`;
}

/** What a program meant by its last lines. A file's or the packet's name says nothing of keys or limits. */
function errorInLastWords(words: string, id: string): AgentError {
  const telling = words.replaceAll(id, '').replace(/\S+\.[a-z]{1,4}\b/g, '');
  const { kind } = agentError(telling);
  return { message: words, kind: kind === 'shared' ? kind : PLAIN_RATE_LIMIT.test(telling) ? 'rate-limit' : 'other' };
}

export async function attemptPacket(
  bench: Bench,
  packet: Packet,
  signal: AbortSignal,
  reporter: Reporter,
): Promise<Outcome> {
  const { files, site, worker, seconds, mask } = bench;
  const { id } = packet;
  const draft = join(site.drafts, `${id}.md`);
  const shown = (text: string, most: number): string =>
    clipped(
      mask(stripVTControlCharacters(text.slice(0, 20_000)))
        .replace(/\s+/g, ' ')
        .trim(),
      most,
    );
  files.makeFolder(site.drafts);
  files.removeTree(draft);
  const input = promptFor(bench, packet, draft);
  const log = openLog(files, bench.log, mask);
  const readEvent = worker.eventReader?.();
  const last = { stdout: [] as string[], stderr: [] as string[] };
  const cutShort = new AbortController();
  const cut = (): void => cutShort.abort();
  let reported: AgentError | undefined;
  const onLine = (line: string, stream: 'stdout' | 'stderr'): void => {
    log.add(line);
    if (line.trim() === '' || cutShort.signal.aborted) return;
    if (stream === 'stderr' || !readEvent || !line.startsWith('{'))
      last[stream] = [...last[stream], line].slice(-LAST_LINES);
    if (stream === 'stderr' && !readEvent) return;
    const { activity, tokens, cost, error } = readEvent ? readEvent(line) : { activity: line };
    if (stream === 'stdout' || error) markUp();
    const doing = error?.message ?? activity;
    if (doing || tokens || cost)
      reporter.progressed({ activity: doing && shown(doing.replaceAll(`${site.cwd}/`, ''), 200), tokens, cost });
    // An agent that goes on has got over its error.
    reported = error ?? (activity ? undefined : reported);
    if (error?.kind === 'rate-limit') reporter.limited();
    // An agent would try a refused login again for minutes.
    if (error?.kind === 'shared') cut();
  };
  signal.addEventListener('abort', cut);
  let markUp = (): void => {};
  if (site.firstStart) await site.firstStart;
  else if (worker.startsAlone) site.firstStart = new Promise((resolve) => (markUp = resolve));
  const timer = setTimeout(cut, seconds * 1000);
  reporter.started();
  const env = { ...site.env, DISCOVER_PACKET: id, DISCOVER_OUTPUT: draft };
  const { status, fault } = await bench.background
    .run(site.command, { cwd: site.cwd, env, input, signal: cutShort.signal, onLine })
    .finally(() => {
      markUp();
      clearTimeout(timer);
      log.close();
    });
  const wasCut = cutShort.signal.aborted && status === undefined;
  if (fault) return { kind: 'fault', error: `Cannot start ${worker.program}: ${fault}.` };
  // A link could lead to what the sandbox hides.
  const bytes = files.statLink(draft)?.isFile() ? attempt(() => files.readWhole(draft, LARGEST_DRAFT)) : undefined;
  if (!wasCut && bytes && bench.accept(decodeText(bytes))) return { kind: 'done' };
  if (signal.aborted) return { kind: 'cancelled' };

  const words = (last.stderr.length > 0 ? last.stderr : last.stdout).join(' ');
  const error = reported ?? (status && words ? errorInLastWords(words, id) : undefined);
  // An agent that ended well has only its start-up warnings on standard error.
  const said = shown(error?.message ?? (readEvent && status === 0 ? '' : words), 600);
  if (error?.kind === 'shared') return { kind: 'fault', error: said };
  const lack = wasCut
    ? `It reached the time limit of ${counted(seconds, 'second')}.`
    : bytes
      ? 'Its finding is empty or a placeholder.'
      : `It wrote no finding${status ? `, and ended with status ${status}` : ''}.`;
  const kind = error?.kind === 'rate-limit' && !wasCut ? 'limited' : 'failed';
  return { kind, error: said ? `${lack} It said: ${said}` : lack };
}

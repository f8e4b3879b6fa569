import { posix } from 'node:path';
import { groupBy, present } from '../text/lists.ts';
import type { Programs } from './programs.ts';
import type { ListeningSocket, RunningProcess, SocketTable } from './sockets.ts';

const SECONDS = 3;
// No warnings, no name look-ups, and program names in full.
const COMMON_FLAGS = ['-w', '-n', '-P', '+c', '0'];

/** One open file, with the fields of its process, by lsof's field letters. */
type OpenFile = Partial<Record<string, string>>;

/** In `lsof -F` output each line is a letter and a value. `p` begins a process, `f` a file, and `n` ends the file. */
function parseOpenFiles(output: string): OpenFile[] {
  const openFiles: OpenFile[] = [];
  let fields: OpenFile = {};
  for (const line of output.split('\n')) {
    const letter = line.charAt(0);
    if (letter === 'p') fields = {};
    fields[letter] = line.slice(1);
    if (letter === 'n' && /^\d+$/.test(fields.p ?? '')) openFiles.push({ ...fields });
  }
  return openFiles;
}

export function parseLsofSockets(output: string): ListeningSocket[] {
  return parseOpenFiles(output).flatMap(({ p: pid, t: family, n: name = '' }) => {
    const [, host, port] = /^\[?([^\]>]+?)\]?:(\d{1,5})$/.exec(name) ?? [];
    if (!host) return [];
    const everyAddress = family === 'IPv6' ? '::' : '0.0.0.0';
    return { port: Number(port), address: host === '*' ? everyAddress : host, pid: Number(pid) };
  });
}

/** lsof writes the bytes that its locale cannot print as `\xNN`. */
function unescaped(name: string): string {
  return name.replace(/(\\x[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('\\x', ''), 'hex').toString());
}

/** Where lsof may not look, it gives an error: on macOS in place of the path, elsewhere in brackets after it. */
function pathIn(name = ''): string | undefined {
  return name.startsWith('/') && !/ \((readlink|stat): /.test(name) ? unescaped(name) : undefined;
}

function parseLsofProcesses(output: string, ownPid: number): RunningProcess[] {
  const byPid = groupBy(parseOpenFiles(output), ({ p: pid }) => Number(pid));
  const ownGroup = byPid.get(ownPid)?.[0].g;
  return [...byPid].map(([pid, openFiles]) => {
    const [{ R: parent, c: title = '', g: group }] = openFiles;
    // Of several `txt` files the first is the executable and the others are libraries.
    const [folder, executable] = ['cwd', 'txt'].map((role) => pathIn(openFiles.find(({ f }) => f === role)?.n));
    return {
      pid,
      parent: Number(parent ?? 0),
      program: unescaped(title).split(/[\s:]/)[0] || posix.basename(executable ?? ''),
      folder,
      runs: present([executable]),
      // A shell gives each pipeline a process group.
      isInOurPipeline: group !== undefined && group === ownGroup,
    };
  });
}

/** For macOS and the BSDs, which have no process file system. */
export async function readLsofTable(programs: Programs, ownPid: number, signal?: AbortSignal): Promise<SocketTable> {
  const options = { seconds: SECONDS, signal };
  const [sockets, processes] = await Promise.all([
    programs.run('lsof', [...COMMON_FLAGS, '-iTCP', '-sTCP:LISTEN', '-F', 'pftn'], options),
    programs.run('lsof', [...COMMON_FLAGS, '-d', 'cwd,txt', '-F', 'pgRcfn'], options),
  ]);
  if (sockets.outcome === 'missing') return { status: 'unknown', reason: 'lsof is not installed' };
  if (sockets.outcome === 'timed-out' || processes.outcome === 'timed-out')
    return { status: 'unknown', reason: `lsof did not answer within ${SECONDS} s` };
  // It also exits with 1 when nothing listens, but it always has a process to list: itself.
  if (processes.stdout === '') return { status: 'unknown', reason: 'lsof failed' };
  return {
    status: 'read',
    sockets: parseLsofSockets(sockets.stdout),
    processes: parseLsofProcesses(processes.stdout, ownPid),
    ownPid,
  };
}

import { readFile } from 'node:fs/promises';
import { endianness } from 'node:os';
import { posix } from 'node:path';
import { present, words } from '../text/lists.ts';
import { attempt, type Files } from './files.ts';
import type { ListeningSocket, RunningProcess, SocketTable } from './sockets.ts';

const LARGEST_ENTRY = 64 * 2 ** 20;
const LISTEN_STATE = '0A';
const INTERPRETER =
  /^(node(js)?|bun|deno|python[\d.]*|pypy\d*|ruby[\d.]*|perl[\d.]*|php[\d.]*|java|dotnet|dart|(ba|da|z)?sh)$/;

/** The kernel prints an address as 32-bit words, each in the processor's byte order. */
function addressFrom(hex: string): string {
  const bytes = Buffer.from(hex, 'hex');
  if (endianness() === 'LE') bytes.swap32();
  const digits = bytes.toString('hex');
  if (bytes.length === 4 || digits.startsWith('00000000000000000000ffff')) return bytes.subarray(-4).join('.');
  // The URL parser knows the short way to write an IPv6 address.
  return new URL(`http://[${digits.replace(/(.{4})(?=.)/g, '$1:')}]`).hostname.slice(1, -1);
}

/** The listening rows of `net/tcp` or `net/tcp6`. */
export function parseSocketRows(text: string): (ListeningSocket & { inode: string })[] {
  return text.split('\n').flatMap((line) => {
    const fields = words(line);
    const [, address, port] = /^([\dA-F]{8}|[\dA-F]{32}):([\dA-F]{4})$/i.exec(fields[1] ?? '') ?? [];
    if (!address || !port || fields[3] !== LISTEN_STATE) return [];
    return { address: addressFrom(address), port: Number.parseInt(port, 16), inode: fields[9] ?? '' };
  });
}

function readText(files: Files, path: string): string | undefined {
  return attempt(() => files.readWhole(path, LARGEST_ENTRY))?.toString();
}

/** A process may retitle itself with its arguments, so only the first word is kept. Titles are cut at 15 bytes. */
function programName(title: string, executable: string): string {
  const word = title.split(/[\s:]/)[0] ?? '';
  const isUnhelpful = word === '' || word.includes('MainThread') || (word.length === 15 && executable.startsWith(word));
  return isUnhelpful && executable ? executable : word;
}

function scriptOf(files: Files, entry: string, folder: string): string | undefined {
  const [, ...args] = readText(files, `${entry}/cmdline`)?.split('\0') ?? [];
  const first = args.find((arg) => arg !== '' && !arg.startsWith('-'));
  return first && files.realPath(posix.resolve(folder, first));
}

function readProcess(files: Files, root: string, pid: number): RunningProcess | undefined {
  const entry = `${root}/${pid}`;
  const [, title = '', state, parent] = /^\d+ \((.*)\) (\S) (\d+)/s.exec(readText(files, `${entry}/stat`) ?? '') ?? [];
  if (!parent || state === 'Z') return undefined;
  const link = (name: string): string | undefined => files.linkTarget(`${entry}/${name}`)?.replace(/ \(deleted\)$/, '');
  const [folder, executable] = [link('cwd'), link('exe')];
  const executableName = posix.basename(executable ?? '');
  const script = folder && INTERPRETER.test(executableName) && scriptOf(files, entry, folder);
  const program = programName(title, executableName);
  return { pid, parent: Number(parent), program, folder, runs: present([executable, script]) };
}

/** Follows pipes from end to end. A server that merely inherited our output is not on the other end of it. */
function pipelineOf(files: Files, root: string, ownPid: number, pids: number[]): Set<number> {
  const pipeAt = (pid: number, handle: number): string | undefined =>
    files.linkTarget(`${root}/${pid}/fd/${handle}`)?.match(/^pipe:.*/)?.[0];
  const follow = (near: number, far: number): Set<number> => {
    const reached = new Set([ownPid]);
    for (const member of reached) {
      const pipe = pipeAt(member, near);
      if (pipe) for (const pid of pids) if (pipeAt(pid, far) === pipe) reached.add(pid);
    }
    return reached;
  };
  return new Set([...follow(1, 0), ...follow(2, 0), ...follow(0, 1)]);
}

function socketHolders(files: Files, root: string, pids: number[], inodes: string[]): Map<string, number> {
  const wanted = new Set(inodes);
  const holders = new Map<string, number>();
  for (const pid of pids) {
    if (wanted.size === 0) break;
    for (const { name } of attempt(() => files.list(`${root}/${pid}/fd`)) ?? []) {
      const inode = /^socket:\[(\d+)\]$/.exec(files.linkTarget(`${root}/${pid}/fd/${name}`) ?? '')?.[1];
      if (inode && wanted.delete(inode)) holders.set(inode, pid);
    }
  }
  return holders;
}

/** Reads Linux's process file system, mounted at `root`. */
export async function readProcTable(files: Files, root: string, ownPid: number): Promise<SocketTable> {
  // The kernel takes several milliseconds over each, even an empty one, so they are read on other threads.
  const tables = await Promise.all(
    ['tcp', 'tcp6'].map((name) => readFile(`${root}/net/${name}`, 'latin1').catch(() => undefined)),
  );
  if (tables.every((table) => table === undefined))
    return { status: 'unknown', reason: `${root}/net/tcp could not be read` };
  const rows = parseSocketRows(tables.join('\n'));
  const pids = (attempt(() => files.list(root)) ?? [])
    .flatMap(({ name }) => (/^\d+$/.test(name) ? Number(name) : []))
    .sort((a, b) => a - b);
  const inodes = rows.map(({ inode }) => inode);
  const holders = socketHolders(files, root, pids, inodes);
  const pipeline = pipelineOf(files, root, ownPid, pids);
  const processes = present(pids.map((pid) => readProcess(files, root, pid)));
  return {
    status: 'read',
    sockets: rows.map(({ port, address, inode }) => ({ port, address, pid: holders.get(inode) })),
    processes: processes.map((process) => ({ ...process, isInOurPipeline: pipeline.has(process.pid) })),
    ownPid,
  };
}

import { isLoopback } from './addresses.ts';
import type { Files } from './files.ts';
import { readLsofTable } from './lsof-table.ts';
import { readProcTable } from './proc-table.ts';
import type { Programs } from './programs.ts';

export interface ListeningSocket {
  port: number;
  /** `0.0.0.0` and `::` stand for every address. */
  address: string;
  /** Missing when the system will not say, as for another user's socket. */
  pid?: number;
}

/** It holds no arguments and no environment, since either may hold a secret. */
export interface RunningProcess {
  pid: number;
  parent: number;
  program: string;
  /** Its working folder. */
  folder?: string;
  /** The absolute paths of its executable and, for an interpreter, of its script. */
  runs: string[];
  /** It feeds this run's input or reads its output. */
  isInOurPipeline?: boolean;
}

export type SocketTable =
  | { status: 'read'; sockets: ListeningSocket[]; processes: RunningProcess[]; ownPid: number }
  | { status: 'unknown'; reason: string };

type Connection = 'accepted' | 'refused' | 'timed-out';

export interface Sockets {
  /** Who listens on which TCP port, and what is running. It contacts nothing. */
  readTable(signal?: AbortSignal): Promise<SocketTable>;
  /** Opens a connection on loopback and closes it without sending a byte. */
  connect(host: string, port: number, options: { seconds: number; signal?: AbortSignal }): Promise<Connection>;
}

export const connectOnLoopback: Sockets['connect'] = async (host, port, { seconds, signal }) => {
  if (!isLoopback(host) || !Number.isInteger(port) || port < 1 || port > 65535) return 'refused';
  const { connect } = await import('node:net');
  if (signal?.aborted) return 'timed-out';
  return new Promise((resolve) => {
    const socket = connect({ host, port, timeout: seconds * 1000 });
    const finish = (connection: Connection): void => {
      signal?.removeEventListener('abort', giveUp);
      socket.destroy();
      resolve(connection);
    };
    const giveUp = (): void => finish('timed-out');
    signal?.addEventListener('abort', giveUp);
    socket.on('connect', () => finish('accepted'));
    socket.on('error', () => finish('refused'));
    socket.on('timeout', giveUp);
  });
};

export function realSockets(files: Files, programs: Programs, platform: NodeJS.Platform): Sockets {
  async function readTable(signal?: AbortSignal): Promise<SocketTable> {
    if (platform === 'linux' || platform === 'android') return readProcTable(files, '/proc', process.pid);
    if (platform === 'win32') return { status: 'unknown', reason: 'Windows has no socket table that discover reads' };
    return readLsofTable(programs, process.pid, signal);
  }
  return { readTable, connect: connectOnLoopback };
}

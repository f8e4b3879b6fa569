import { isLoopback } from '../../system/addresses.ts';
import type { ListeningSocket, SocketTable } from '../../system/sockets.ts';
import type { System } from '../../system/system.ts';
import { compareText, groupBy } from '../../text/lists.ts';
import type { Findings } from '../files/findings.ts';
import {
  COMMON_PORTS,
  declaredProtocol,
  NOT_CONTACTED,
  protocolOfSoftware,
  protocolOnPort,
  UNIDENTIFIED,
} from './known-services.ts';
import { judgeProcesses, type ProcessOwner } from './ownership.ts';
import type { Listener, RunningServices } from './services.ts';

export interface ObserveInput {
  /** The target's real folder, with a closing slash. */
  location: string;
  findings: Findings;
  extraPorts: number[];
  isOffLimits(port: number): boolean;
  isPathOffLimits(absolutePath: string): boolean;
}

/** Says whose the listeners and processes are. The engines count as missing until `withContainers`. */
export function observeServices(system: System, input: ObserveInput, table: SocketTable): RunningServices {
  const { location, findings, isPathOffLimits } = input;
  const containers: RunningServices['containers'] = {
    docker: 'missing',
    podman: 'missing',
    compose: 'missing',
    running: [],
    stopped: [],
  };
  if (table.status === 'unknown') {
    const reason = `${table.reason}; name ports with --ports for a plain connection check`;
    return { listening: [], processes: [], containers, unknown: [{ subject: 'listening ports', reason }] };
  }

  const standings = judgeProcesses(table, { location, home: system.home, isPathOffLimits });
  const standingOf = ({ pid }: ListeningSocket): ProcessOwner => standings.get(pid ?? -1) ?? 'unknown';
  const notable = new Set([
    ...COMMON_PORTS,
    ...input.extraPorts,
    ...findings.ports.map(({ port }) => port),
    ...findings.composeFiles.flatMap(({ services }) => services.flatMap(({ hostPorts }) => hostPorts)),
  ]);
  // Of the sockets on one port, the row shows the target's, and one that loopback can reach.
  const rank = (socket: ListeningSocket): number =>
    (standingOf(socket) === 'target' ? 0 : 2) + (isLoopback(socket.address) || /^[0.:]+$/.test(socket.address) ? 0 : 1);
  const sockets = table.sockets.toSorted(
    (a, b) => a.port - b.port || rank(a) - rank(b) || compareText(a.address, b.address),
  );

  const listening = [...groupBy(sockets, ({ port }) => port)].flatMap(([port, [socket]]): Listener[] => {
    const owner = standingOf(socket);
    if (owner === 'off-limits' || input.isOffLimits(port) || (owner !== 'target' && !notable.has(port))) return [];
    const program = table.processes.find(({ pid }) => pid === socket.pid)?.program;
    const protocol = protocolOfSoftware(program) ?? protocolOnPort(port) ?? declaredProtocol(port, findings);
    // What other people run is not ours to write down.
    const service = protocol ?? ((owner === 'target' && program) || UNIDENTIFIED);
    return [{ port, address: socket.address, owner, health: null, service, state: NOT_CONTACTED }];
  });
  const processes = table.processes
    .filter(({ pid }) => standings.get(pid) === 'target')
    .map(({ pid, program }) => ({ pid, program }))
    .sort((a, b) => a.pid - b.pid);
  return { listening, processes, containers, unknown: [] };
}

import { isLoopback } from '../../system/addresses.ts';
import type { System } from '../../system/system.ts';
import { unique } from '../../text/lists.ts';
import type { Findings } from '../files/findings.ts';
import { probeHttp, probePaths } from './health.ts';
import { declaredProtocol, isProtocol, NOT_CONTACTED, protocolOnPort, unseenListener } from './known-services.ts';
import type { Listener, RunningServices } from './services.ts';

interface ContactInput {
  /** The only ports that are contacted: the caller has settled consent and what is off-limits. */
  ports: number[];
  findings: Findings;
}

const CONNECT_SECONDS = 1;

/** The loopback addresses that reach a socket, in the order to try them. */
function loopbackHosts(address: string): string[] {
  if (address === '0.0.0.0') return ['127.0.0.1'];
  if (address === '::') return ['::1', '127.0.0.1'];
  if (address === 'localhost') return ['127.0.0.1', '::1'];
  return isLoopback(address) ? [address] : [];
}

async function acceptingHost(system: System, listener: Listener, signal: AbortSignal): Promise<string | undefined> {
  for (const host of loopbackHosts(listener.address)) {
    const connection = await system.sockets.connect(host, listener.port, { seconds: CONNECT_SECONDS, signal });
    if (connection === 'accepted') return host;
  }
  return undefined;
}

/** Contacts the given ports side by side, on loopback. When stopped it returns what it has. */
export async function contactServices(
  system: System,
  services: RunningServices,
  { ports, findings }: ContactInput,
  signal: AbortSignal,
  onUpdate: (services: RunningServices) => void,
): Promise<RunningServices> {
  const paths = probePaths(findings);
  let current = services;

  async function contact(port: number): Promise<Listener | undefined> {
    const seen = services.listening.find((listener) => listener.port === port);
    const listener = seen ?? unseenListener(port, protocolOnPort(port) ?? declaredProtocol(port, findings));
    if (loopbackHosts(listener.address).length === 0)
      return { ...listener, state: `${NOT_CONTACTED}: it does not listen on loopback` };
    const host = await acceptingHost(system, listener, AbortSignal.any([signal]));
    if (!host) return seen && { ...seen, state: 'not accepting connections' };
    if (isProtocol(listener.service)) return { ...listener, state: 'accepting connections' };
    const authority = `${host.includes(':') ? `[${host}]` : host}:${port}`;
    return { ...listener, ...(await probeHttp(system, authority, paths, signal)) };
  }

  await Promise.all(
    unique(ports).map(async (port) => {
      const listener = await contact(port);
      if (!listener || signal.aborted) return;
      const others = current.listening.filter((other) => other.port !== port);
      current = { ...current, listening: [...others, listener].sort((a, b) => a.port - b.port) };
      onUpdate(current);
    }),
  );
  return current;
}

import { BUILT_IN, rowsOf } from '../../knowledge/knowledge.ts';
import { matcher } from '../../knowledge/names.ts';
import type { Findings } from '../files/findings.ts';
import type { Listener } from './services.ts';

/** Reported whoever listens on them, because development servers and their databases favour them. */
export const COMMON_PORTS = [80, 443, 3000, 3001, 4000, 5000, 5173, 5432, 6379, 8000, 8080, 8443, 8888, 9090, 27017];

export const NOT_CONTACTED = 'not contacted';
export const UNIDENTIFIED = 'Unidentified';

const PROTOCOLS = rowsOf(BUILT_IN, 'protocols').map((row) => ({ ...row, software: matcher(row.programs ?? []) }));

export function protocolOnPort(port: number): string | undefined {
  return PROTOCOLS.find(({ ports }) => ports.includes(port))?.name;
}

/** Takes a program's name, or an image such as `docker.io/library/postgres:17`. */
export function protocolOfSoftware(name: string | undefined): string | undefined {
  const parts = (name ?? '').toLowerCase().split(/[/:@]/);
  return PROTOCOLS.find(({ software }) => parts.some((part) => software.test(part)))?.name;
}

/** A Compose file may publish a database on any port. */
export function declaredProtocol(port: number, { composeFiles }: Findings): string | undefined {
  const publishers = composeFiles.flatMap(({ services }) => services).filter((it) => it.hostPorts.includes(port));
  return publishers.map(({ image }) => protocolOfSoftware(image)).find(Boolean);
}

export function isProtocol(service: string): boolean {
  return PROTOCOLS.some(({ name }) => name === service);
}

/** A port that the socket table does not show. */
export function unseenListener(port: number, service = UNIDENTIFIED): Listener {
  return { port, address: 'localhost', owner: 'unknown', health: null, service, state: NOT_CONTACTED };
}

export { contactServices } from './contact.ts';
export { askEngines, containersOf, type EngineReplies, withContainers } from './containers.ts';
export { observeServices } from './observe.ts';

export type EngineStatus = 'available' | 'missing' | 'not-responding';

export interface Listener {
  port: number;
  address: string;
  owner: 'target' | 'other' | 'unknown';
  /** The path that really answered. */
  health: string | null;
  /** `PostgreSQL`, `Web UI`, `HTTP service`, or the name of the program. */
  service: string;
  /** What contact showed, for a reader: `200 at /health`, `accepting connections`, `not contacted`. */
  state: string;
  /** Set once it has answered over HTTP or HTTPS. */
  url?: string;
  isWebUi?: boolean;
  /** The path of an OpenAPI document that it serves. */
  openApi?: string;
}

export interface Container {
  name: string;
  engine: 'docker' | 'podman';
  state: string;
  ports: number[];
  /** The database or broker behind a published port, by the port's number on the host. */
  protocols?: Record<string, string>;
  /** Where each port is published. `0.0.0.0` and `::` stand for every address. */
  addresses?: Record<string, string[]>;
}

export interface RunningServices {
  listening: Listener[];
  processes: { pid: number; program: string }[];
  containers: {
    docker: EngineStatus;
    podman: EngineStatus;
    compose: EngineStatus;
    running: Container[];
    stopped: Container[];
  };
  unknown: { subject: string; reason: string }[];
}

/** The services with no trace of the ports and containers that are off-limits. */
export function withoutPorts(
  services: RunningServices,
  isOffLimits: (port: number) => boolean,
  isClosed: (container: string) => boolean = () => false,
): RunningServices {
  const { containers } = services;
  const ofOpenPorts = <Value>(byPort: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(byPort).filter(([port]) => !isOffLimits(Number(port))));
  const trimmed = ({ protocols, addresses, ...container }: Container): Container => ({
    ...container,
    ports: container.ports.filter((port) => !isOffLimits(port)),
    ...(protocols && { protocols: ofOpenPorts(protocols) }),
    ...(addresses && { addresses: ofOpenPorts(addresses) }),
  });
  const open = (all: Container[]): Container[] => all.filter(({ name }) => !isClosed(name)).map(trimmed);
  return {
    ...services,
    listening: services.listening.filter(({ port }) => !isOffLimits(port)),
    containers: { ...containers, running: open(containers.running), stopped: open(containers.stopped) },
  };
}

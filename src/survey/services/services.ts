export { contactServices } from './contact.ts';
export { inspectContainers, withContainers } from './containers.ts';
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
  protocols?: Record<number, string>;
}

export interface RunningServices {
  listening: Listener[];
  processes: { pid: number; program: string }[];
  containers: { docker: EngineStatus; podman: EngineStatus; compose: EngineStatus; running: Container[] };
  unknown: { subject: string; reason: string }[];
}

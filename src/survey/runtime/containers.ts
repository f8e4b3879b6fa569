import { isLoopback } from '../../system/addresses.ts';
import type { ProgramResult } from '../../system/programs.ts';
import type { System } from '../../system/system.ts';
import { groupBy, sortedBy, unique, uniqueBy } from '../../text/lists.ts';
import { nameOf, parentOf } from '../../text/paths.ts';
import { type ListedContainer, parseContainerListing } from './container-listing.ts';
import { readDockerSetup } from './docker-setup.ts';
import { protocolOfSoftware, protocolOnPort, UNIDENTIFIED, unseenListener } from './known-services.ts';
import type { ObserveInput } from './observe.ts';
import type { Container, EngineStatus, Listener, RunningServices } from './services.ts';

type InspectInput = Pick<ObserveInput, 'location' | 'findings' | 'isPathOffLimits'>;

const SECONDS = 3;
const STOPPED_STATES = /^(created|initialized|exited|dead|stopped|configured|removing)$/i;
// Naming the fields leaves out the size, for which the engine would measure every container.
const DOCKER_FORMAT = `{${['Names', 'State', 'Image', 'Ports', 'Labels'].map((it) => `"${it}":{{json .${it}}}`).join(',')}}`;
const NO_ANSWER: ProgramResult = { outcome: 'failed', stdout: '', stderr: '' };
const STANDALONE_COMPOSE = ['docker-compose', 'podman-compose'];

function engineStatus({ outcome }: ProgramResult): EngineStatus {
  if (outcome === 'ok') return 'available';
  return outcome === 'missing' ? 'missing' : 'not-responding';
}

function belongsToTarget(system: System, container: ListedContainer, input: InspectInput): boolean {
  const { location, findings } = input;
  const { project, projectFolder } = container;
  // Two checkouts may share a project name, so the folder decides wherever it is known.
  if (projectFolder) {
    const folder = `${system.files.realPath(projectFolder) ?? projectFolder}/`.replaceAll('\\', '/');
    return folder.startsWith(location) && !input.isPathOffLimits(folder);
  }
  const projects = findings.composeFiles.map((file) => file.project ?? nameOf(parentOf(file.path) || location));
  return projects.some((name) => name.toLowerCase().replace(/[^\w-]/g, '') === project);
}

function described({ name, state, image, published }: ListedContainer, engine: Container['engine']): Container {
  const protocols = published.flatMap(({ host, inside }) => {
    const protocol = protocolOnPort(inside) ?? protocolOfSoftware(image);
    return protocol ? [[host, protocol] as const] : [];
  });
  const ports = unique(published.map(({ host }) => host)).sort((a, b) => a - b);
  const addresses = [...groupBy(published, ({ host }) => host)].map(([port, all]) => [
    port,
    all.map((it) => it.address),
  ]);
  return {
    name,
    engine,
    state,
    ports,
    ...(protocols.length > 0 && { protocols: Object.fromEntries(protocols) }),
    ...(addresses.length > 0 && { addresses: Object.fromEntries(addresses) }),
  };
}

export interface EngineReplies {
  docker: ProgramResult;
  podman: ProgramResult;
  compose: EngineStatus;
}

/** Listing an engine's containers also shows whether it answers, so each costs one process. */
export async function askEngines(system: System, signal?: AbortSignal): Promise<EngineReplies> {
  const run = (program: string, ...args: string[]): Promise<ProgramResult> =>
    system.programs.run(program, args, { seconds: SECONDS, signal });
  const { lacksEngine, lacksCompose } = readDockerSetup(system);
  const composeStatus = async (): Promise<EngineStatus> => {
    if (STANDALONE_COMPOSE.some((program) => system.programs.isInstalled(program))) return 'available';
    if (lacksCompose) return 'missing';
    // The plugin needs no engine to give its version, so a failure means that it is not installed.
    const result = await run('docker', 'compose', 'version');
    return result.outcome === 'failed' ? 'missing' : engineStatus(result);
  };
  const [docker, podman, compose] = await Promise.all([
    lacksEngine ? NO_ANSWER : run('docker', 'ps', '--no-trunc', '--format', DOCKER_FORMAT, '--all'),
    run('podman', 'ps', '--format', 'json', '--all'),
    composeStatus(),
  ]);
  return { docker, podman, compose };
}

export function containersOf(
  system: System,
  { docker, podman, compose }: EngineReplies,
  input: InspectInput,
): RunningServices['containers'] {
  const ownContainers = ({ stdout }: ProgramResult, engine: Container['engine']): Container[] =>
    parseContainerListing(stdout)
      .filter((container) => belongsToTarget(system, container, input))
      .map((container) => described(container, engine));
  // Where `docker` is an alias of Podman, both list the same containers.
  const all = uniqueBy([...ownContainers(podman, 'podman'), ...ownContainers(docker, 'docker')], ({ name }) => name);
  const sorted = sortedBy(all, ({ name }) => name);
  return {
    docker: engineStatus(docker),
    podman: engineStatus(podman),
    compose,
    running: sorted.filter(({ state }) => !STOPPED_STATES.test(state)),
    stopped: sorted.filter(({ state }) => STOPPED_STATES.test(state)),
  };
}

const isEveryAddress = (address: string): boolean => /^[0.:]+$/.test(address);

/** Whether a socket can be the one that publishes a port on this address. */
function publishes({ address, owner }: Listener, published: string): boolean {
  if (isEveryAddress(address)) return isEveryAddress(published) || owner !== 'other';
  return isEveryAddress(published) ? address.includes(':') === published.includes(':') : address === published;
}

/** A port that one of the target's containers publishes is the target's, on that address alone. */
export function withContainers(services: RunningServices, containers: RunningServices['containers']): RunningServices {
  const byPort = new Map(services.listening.map((listener) => [listener.port, listener]));
  for (const { name, ports, protocols, addresses } of containers.running) {
    for (const port of ports) {
      const [seen, published] = [byPort.get(port), addresses?.[port] ?? ['0.0.0.0']];
      const own = seen && published.some((address) => publishes(seen, address)) ? seen : undefined;
      // A stranger who listens everywhere would get what is sent to the container's address.
      if (seen && !own && (seen.owner === 'target' || isEveryAddress(seen.address))) continue;
      // An engine may forward a port by a firewall rule, which leaves no socket in the table.
      const listener = own ?? unseenListener(port);
      const isAnywhere = published.some(isEveryAddress) && (own || !seen);
      const address = isAnywhere ? listener.address : (published.find(isLoopback) ?? published[0] ?? '');
      const service = protocols?.[port] ?? (listener.service === UNIDENTIFIED ? name : listener.service);
      byPort.set(port, { ...listener, address, owner: 'target', service });
    }
  }
  return { ...services, listening: [...byPort.values()].sort((a, b) => a.port - b.port), containers };
}

import type { ProgramResult } from '../../system/programs.ts';
import type { System } from '../../system/system.ts';
import { sortedBy, unique, uniqueBy } from '../../text/lists.ts';
import { nameOf, parentOf } from '../../text/paths.ts';
import type { Findings } from '../files/findings.ts';
import { type ListedContainer, parseContainerListing } from './container-listing.ts';
import { protocolOfSoftware, protocolOnPort, UNIDENTIFIED, unseenListener } from './known-services.ts';
import type { Container, EngineStatus, Listener, RunningServices } from './services.ts';

interface InspectInput {
  /** The target's real folder, with a closing slash. */
  location: string;
  findings: Findings;
  isPathOffLimits(absolutePath: string): boolean;
}

const SECONDS = 3;
const STOPPED_STATES = /^(created|exited|dead|stopped|configured|removing)$/i;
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
  return { name, engine, state, ports, ...(protocols.length > 0 && { protocols: Object.fromEntries(protocols) }) };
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
  const composeStatus = async (): Promise<EngineStatus> => {
    if (STANDALONE_COMPOSE.some((program) => system.programs.isInstalled(program))) return 'available';
    // The plugin needs no engine to give its version, so a failure means that it is not installed.
    const result = await run('docker', 'compose', 'version');
    return result.outcome === 'failed' ? 'missing' : engineStatus(result);
  };
  const [docker, podman, compose] = await Promise.all([
    run('docker', 'ps', '--no-trunc', '--format', '{{json .}}', '--all'),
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

/** A port that one of the target's containers publishes is the target's. */
export function withContainers(services: RunningServices, containers: RunningServices['containers']): RunningServices {
  // An engine may forward a port by a firewall rule, which leaves no socket in the table.
  const forwarded = unique(containers.running.flatMap(({ ports }) => ports))
    .filter((port) => !services.listening.some((listener) => listener.port === port))
    .map((port) => unseenListener(port));
  const listening = [...services.listening, ...forwarded].map((listener): Listener => {
    const container = containers.running.find(({ ports }) => ports.includes(listener.port));
    if (!container) return listener;
    const named = listener.service === UNIDENTIFIED ? container.name : listener.service;
    return { ...listener, owner: 'target', service: container.protocols?.[listener.port] ?? named };
  });
  return { ...services, listening: listening.sort((a, b) => a.port - b.port), containers };
}

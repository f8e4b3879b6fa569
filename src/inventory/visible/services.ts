import { type Findings, packageFolderOf } from '../../survey/files/findings.ts';
import {
  type BackingService,
  backingServicesOf,
  type ClosedServices,
  closedServices,
  configuredIn,
  driversIn,
  type FoundService,
} from '../../survey/runtime/backing-services.ts';
import { groupBy, unique } from '../../text/lists.ts';
import { isWithin, parentOf, shownPath } from '../../text/paths.ts';
import type { Component } from './components.ts';
import { workloadOwners } from './ports.ts';

export interface VisibleServices {
  /** Without the services that are off-limits. */
  findings: Findings;
  backingServices: BackingService[];
  closed: Omit<ClosedServices, 'services' | 'workloads'> & {
    /** Each Compose file that would start something off-limits, with that item. */
    startedBy: { path: string; item: string }[];
  };
  isContainerClosed(name: string): boolean;
  /** Adds the backing services that each component uses, and the components that Compose starts before it. */
  linked(components: Component[]): Component[];
}

function linked(components: Component[], findings: Findings, all: FoundService[], closed: FoundService[]): Component[] {
  const folderOf = ({ manifest }: Component): string => packageFolderOf({ path: manifest });
  const ownerOf = workloadOwners(findings, components.map(folderOf));
  const composed = findings.workloads.filter(({ platform, isRig }) => platform === 'compose' && !isRig);
  const byOwner = groupBy(composed, ownerOf);
  const drivers = groupBy(driversIn(findings.manifests), ({ manifest }) => packageFolderOf(manifest));
  const configured = groupBy(configuredIn(findings), ({ folder }) => folder);
  return components.map((component) => {
    const folder = folderOf(component);
    const awaited = (byOwner.get(folder) ?? []).flatMap(({ path, dependsOn }) =>
      composed.filter((other) => dependsOn.includes(other.name) && parentOf(other.path) === parentOf(path)),
    );
    const started = all.filter(({ workloads }) => workloads.some((workload) => awaited.includes(workload)));
    // A driver does not say which of two databases it is for.
    const driven = [...(drivers.get(folder) ?? []), ...(configured.get(folder) ?? [])].flatMap(({ software }) => {
      const candidates = all.filter((service) => service.software === software);
      return candidates.length === 1 ? candidates : [];
    });
    const used = [...started, ...driven].filter((service) => !closed.includes(service));
    const others = awaited
      .map(ownerOf)
      .flatMap((owner) => (owner === undefined || owner === folder ? [] : shownPath(owner)));
    return {
      ...component,
      dependsOn: unique([...component.dependsOn, ...others]).sort(),
      backingServices: unique(used.map(({ name }) => name)).sort(),
    };
  });
}

export function visibleServices(
  findings: Findings,
  names: string[],
  closedPaths: string[],
  closedPorts: number[],
): VisibleServices {
  const all = backingServicesOf(findings);
  const { services, workloads, ...closed } = closedServices(findings, all, names);
  const isClosed = (path: string, name: string | undefined): boolean =>
    workloads.some((workload) => workload.path === path && workload.name === name);
  const startedBy = findings.workloads.flatMap(({ path, name, platform, build }) => {
    if (platform !== 'compose') return [];
    if (isClosed(path, name)) return { path, item: `service:${name}` };
    const places = build ? [build.context, build.dockerfile ?? build.context] : [];
    const item = closedPaths.find((outer) => places.some((place) => isWithin(place, outer)));
    return item ? { path, item } : [];
  });
  return {
    findings: {
      ...findings,
      workloads: findings.workloads.filter((workload) => !workloads.includes(workload)),
      ports: findings.ports.filter(
        ({ path, port, workload }) =>
          !isClosed(path, workload) && !closed.ports.includes(port) && !closedPorts.includes(port),
      ),
      composeFiles: findings.composeFiles.map((file) => ({
        ...file,
        services: file.services.filter(({ name }) => !isClosed(file.path, name)),
      })),
    },
    backingServices: all
      .filter((service) => !services.includes(service))
      .map(({ name, software, ports, path, need }) => ({
        name,
        software,
        ports: ports.filter((port) => !closedPorts.includes(port)),
        path,
        need,
      })),
    closed: { ...closed, startedBy },
    // Compose names a container PROJECT-SERVICE-1, unless the file gives it a name.
    isContainerClosed: (container) =>
      workloads.some(({ name, aliases }) => {
        const stem = container.replace(/[-_]\d+$/, '');
        return aliases.includes(container) || stem.endsWith(`-${name}`) || stem.endsWith(`_${name}`);
      }),
    linked: (components) => linked(components, findings, all, services),
  };
}

import { BUILT_IN } from '../../knowledge/knowledge.ts';
import { matcher } from '../../knowledge/names.ts';
import { SOFTWARE } from '../../knowledge/topics/databases/software.ts';
import { groupBy, sortedBy, unique, uniqueBy } from '../../text/lists.ts';
import { type Findings, type Manifest, packageFolderOf, type StoreSign, type Workload } from '../files/findings.ts';
import { defaultSoftware, storeSignsOf } from './needs.ts';

/** A database, cache or broker that the product runs on. */
export interface BackingService {
  name: string;
  software: string;
  /** Those published on this machine, or else those that it is declared to listen on. */
  ports: number[];
  /** The first file that names it. */
  path: string;
  /** `default` is used when nothing is configured, and `test` is started only for tests. */
  need: 'default' | 'optional' | 'test';
}

export interface FoundService extends BackingService {
  /** Empty when only a driver, a setting or a pipeline shows it. */
  workloads: Workload[];
}

const DRIVERS = Object.entries(BUILT_IN).flatMap(([ecosystem, { drivers = [] }]) =>
  drivers.map(({ software, dependencies }) => ({ ecosystem, software, names: matcher(dependencies) })),
);

/** A library only supports a database. It runs on one when a program of the same repository is built with it. */
function inPrograms(manifests: readonly Manifest[]): Manifest[] {
  const shipped = manifests.filter(({ zone }) => zone === 'shipped');
  const byName = groupBy(shipped, ({ name }) => name?.split(':').at(-1)?.toLowerCase());
  const byFolder = groupBy(shipped, packageFolderOf);
  const found = new Set(shipped.filter(({ kind, name, isWrapper }) => kind !== 'library' || !(name || isWrapper)));
  for (const { runtimeDependencies, uses } of found) {
    for (const name of runtimeDependencies) for (const used of byName.get(name) ?? []) found.add(used);
    for (const folder of uses) for (const used of byFolder.get(folder) ?? []) found.add(used);
  }
  return [...found];
}

interface Driven {
  manifest: Manifest;
  software: string;
  /** The driver is installed only on request. */
  isExtra: boolean;
}

const drivers = new WeakMap<Manifest, Driven[]>();

/** The software that each manifest has a driver for. */
export function driversIn(manifests: readonly Manifest[]): Driven[] {
  return inPrograms(manifests).flatMap((manifest) => {
    const among = (dependencies: readonly string[], isExtra: boolean): Driven[] =>
      DRIVERS.filter(
        ({ ecosystem, names }) => ecosystem === manifest.ecosystem && dependencies.some((name) => names.test(name)),
      ).map(({ software }) => ({ manifest, software, isExtra }));
    const used =
      drivers.get(manifest) ??
      uniqueBy(
        [...among(manifest.runtimeDependencies, false), ...among(manifest.extras ?? [], true)],
        ({ software }) => software,
      );
    drivers.set(manifest, used);
    return used;
  });
}

/** The stores that the settings of each package connect to. */
export function configuredIn(findings: Findings): { folder: string; software: string }[] {
  const signs = storeSignsOf(findings, inPrograms(findings.manifests));
  return signs.filter(({ says }) => says === 'fallback' || says === 'set' || says === 'named');
}

/** With the Kubernetes Services in front of it, and the override files that add to it. */
function withTheirParts(named: readonly Workload[], all: readonly Workload[]): Workload[] {
  const isPartOf = (part: Workload, { platform, name, label, software }: Workload): boolean =>
    part.platform === platform &&
    (part.software ? part.software === software : !part.image) &&
    (part.name === name || (!part.software && label !== undefined && part.label === label));
  return unique([...named, ...all.filter((part) => named.some((whole) => isPartOf(part, whole)))]);
}

/** A template computes its name, so it goes by its software's. */
function isUnnamed({ platform, name, software }: Workload): boolean {
  return platform === 'kubernetes' && name === software;
}

/** One row for each service, however many files name it. */
function declaredIn(workloads: readonly Workload[]): Omit<FoundService, 'need'>[] {
  const rank = (it: Workload): number =>
    (it.platform === 'compose' ? 0 : isUnnamed(it) ? 200 : 100) + it.path.split('/').length;
  const own = workloads.toSorted((a, b) => rank(a) - rank(b) || a.path.length - b.path.length);
  return [...groupBy(own, ({ software }) => software)].flatMap(([software, all]) => {
    if (!software) return [];
    // Where no platform has two, `db` in Compose and `postgresql` in a chart are one database.
    const isOne = [
      ...groupBy(
        all.filter((it) => !isUnnamed(it)),
        ({ platform }) => platform,
      ).values(),
    ].every((group) => group.every(({ name }) => name === group[0].name));
    return [...groupBy(all, ({ name }) => isOne || name).values()].map((group) => {
      const parts = withTheirParts(group, own);
      const published = parts.flatMap(({ hostPorts }) => hostPorts);
      const ports = unique(published.length > 0 ? published : parts.flatMap((part) => part.ports));
      return {
        name: group[0].name,
        software,
        ports: ports.sort((a, b) => a - b),
        path: group[0].path,
        workloads: parts,
      };
    });
  });
}

export function backingServicesOf(findings: Findings): FoundService[] {
  const { workloads, manifests, schemas } = findings;
  const programs = inPrograms(manifests);
  const signs = storeSignsOf(findings, programs);
  const own = workloads.filter(({ isRig, isAtEdge }) => !isRig && !isAtEdge);
  const driven = driversIn(manifests);
  const defaults = defaultSoftware({
    signs,
    workloads: own,
    programs,
    driven: driven.flatMap(({ software, isExtra }) => (isExtra ? [] : software)),
    hasSchema: schemas.length > 0,
    variables: findings.settings.flatMap(({ variables }) => variables),
  });
  const undeclared = (found: { software: string; path: string }[]): Omit<FoundService, 'need'>[] =>
    uniqueBy(found, ({ software }) => software).map(({ software, path }) => ({
      name: software,
      software,
      ports: [],
      path,
      workloads: [],
    }));
  const isTelling = ({ software, says }: StoreSign): boolean =>
    says !== 'tested' && (says !== 'hinted' || defaults.includes(software));
  const usable = [
    declaredIn(own),
    undeclared(driven.map(({ software, manifest }) => ({ software, path: manifest.path }))),
    undeclared(signs.filter(isTelling)),
  ];
  const tested = [
    declaredIn(workloads.filter(({ isRig }) => isRig)),
    undeclared(signs.filter(({ says }) => says === 'tested')),
  ];
  // The first kind of evidence for a piece of software gives its rows.
  const found: FoundService[] = [];
  for (const rows of [...usable, ...tested]) {
    const fresh = rows.filter((row) => !found.some(({ software }) => software === row.software));
    for (const row of fresh) {
      const need = tested.includes(rows) ? 'test' : defaults.includes(row.software) ? 'default' : 'optional';
      const isTaken = found.some(({ name }) => name === row.name);
      found.push({ ...row, name: isTaken && need === 'test' ? row.software : row.name, need });
    }
  }
  return sortedBy(found, ({ name }) => name);
}

/** What `service:NAME` comes to. */
export interface ClosedServices {
  services: FoundService[];
  workloads: Workload[];
  /** On this machine. */
  ports: number[];
  /** As other containers reach them. */
  hosts: { host: string; port?: number }[];
  /** The names that fit nothing, and those that would. */
  unmatched: string[];
  known: string[];
}

export function closedServices(
  findings: Findings,
  all: readonly FoundService[],
  names: readonly string[],
): ClosedServices {
  const isNamed = ({ name }: { name: string }): boolean => names.some((it) => it.toLowerCase() === name.toLowerCase());
  const composed = findings.workloads.filter(({ platform }) => platform === 'compose');
  const services = all.filter((service) => isNamed(service) || service.workloads.some(isNamed));
  const workloads = unique([...services.flatMap((service) => service.workloads), ...composed.filter(isNamed)]);
  const usualPorts = (software: string | undefined): number[] =>
    SOFTWARE.flatMap(({ name, port }) => (name === software && port) || []);
  const openPorts = composed.flatMap((workload) => (workloads.includes(workload) ? [] : workload.hostPorts));
  // One that publishes nothing may be run by hand, on its usual port.
  const assumed = services
    .filter((service) => service.workloads.every(({ hostPorts }) => hostPorts.length === 0))
    .flatMap(({ software, ports }) => (ports.length > 0 ? ports : usualPorts(software)))
    .filter((port) => !openPorts.includes(port));
  const found = [...services, ...workloads].map(({ name }) => name.toLowerCase());
  return {
    services,
    workloads,
    ports: unique([...workloads.flatMap(({ hostPorts }) => hostPorts), ...assumed]),
    hosts: [...groupBy(workloads, ({ name }) => name)].flatMap(([name, parts]) => {
      const ports = unique(parts.flatMap(({ ports, software }) => [...ports, ...usualPorts(software)]));
      const hosts = unique([name, ...parts.flatMap(({ aliases }) => aliases)]).filter((host) => /^[\w.-]+$/.test(host));
      return hosts.flatMap((host) => [{ host }, ...ports.map((port) => ({ host, port }))]);
    }),
    unmatched: names.filter((name) => !found.includes(name.toLowerCase())),
    known: unique([...all, ...composed].map(({ name }) => name)).sort(),
  };
}

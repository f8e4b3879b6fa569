import { posix } from 'node:path';
import { softwareOf } from '../../../knowledge/topics/databases/software.ts';
import { parseYaml } from '../../../text/formats.ts';
import { present, unique } from '../../../text/lists.ts';
import { at, entriesAt, isRecord, keysAt, listAt, textAt, textsAt } from '../../../text/loose-data.ts';
import type { ComposeFile, Workload } from '../findings.ts';
import { portsIn, withDefaults } from './port-numbers.ts';
import type { DeclaredWorkload } from './workloads.ts';

export const COMPOSE_FILES = ['{,*[._-]}compose{,[._-]*}.{yml,yaml}'];
// As in `docker-compose.test.yml`, `Dockerfile.e2e` or `.github/compose.yml`.
export const TEST_RIG =
  /(^|[/._-])(tests?|testing|e2e|ci|cypress|playwright|integration-tests?|molecule)([._-][^/]*)?$|(^|\/)\.?(github|circleci|buildkite|ci|molecule)\//i;

/** Whatever its name, it maps services to images. A pipeline that does so has steps too. */
export function opensLikeCompose(head: string): boolean {
  const services = /^services:.*\n((?:[ \t#].*\n?|\n)*)/m.exec(head)?.[1] ?? '';
  const isMapping = /^[ \t]+["']?[\w.-]+["']?:/.test(services.replace(/^[ \t]*(#.*)?\n/gm, ''));
  const hasImages = /^[ \t]+(image: *[^\s{]|build:)/m.test(services);
  return isMapping && hasImages && !/^(steps|pipeline|jobs|stages|apiVersion):/m.test(head);
}

interface Compose extends Omit<ComposeFile, 'path'> {
  workloads: DeclaredWorkload[];
  /** The services with a port that is set by a variable without a default. */
  unresolved: string[];
  /** The first service that is built here and opens a port. */
  ownServer: string | undefined;
}

/** One entry of a service's `ports`, in the short or the long syntax. */
export function portMapping(entry: unknown): { host: number[]; container: number[] } {
  const sides = isRecord(entry)
    ? ['published', 'target'].map((side) => withDefaults(textAt(entry, side) ?? ''))
    : withDefaults(textAt(entry) ?? '').split(':');
  return { host: portsIn(sides.at(-2) ?? ''), container: portsIn(sides.at(-1) ?? '') };
}

function settled(text: string | undefined): string | undefined {
  const value = text && withDefaults(text);
  return value?.includes('?') ? undefined : value;
}

// Such a service runs a database's image only for the client in it.
const ONE_OFF = /(^|[-_])(init|setup|migrat\w+|seed\w*|backups?|restore|cli|client|create\w*|wait)([-_]|$)/i;

function buildOf(service: unknown, folder: string): Workload['build'] {
  if (!at(service, 'build')) return undefined;
  const place = settled(textAt(service, 'build') ?? textAt(service, 'build', 'context') ?? '.');
  if (place === undefined || /:\/\/|^git@/.test(place)) return undefined;
  const context = posix.join(folder || '.', place, '/').replace(/^\.\//, '');
  const file = settled(textAt(service, 'build', 'dockerfile') ?? 'Dockerfile');
  return { context, dockerfile: file && posix.join(context, file) };
}

function variablesOf(service: unknown): string[] {
  const given = at(service, 'environment');
  const entries = isRecord(given) ? Object.keys(given) : textsAt(service, 'environment');
  return entries.flatMap((entry) => /^[A-Za-z_][\w.]*(?==|$)/.exec(entry) ?? []);
}

function softwareIn(name: string, service: unknown, base: string | undefined): string | undefined {
  const holdsOnlyData = /^(\/bin\/)?true$/.test(textAt(service, 'command') ?? '');
  if (ONE_OFF.test(name) || holdsOnlyData) return undefined;
  const image = withDefaults(textAt(service, 'image') ?? '');
  if (base !== undefined || /(^|\/)[\w.-]+(:[^/]*)?$/.test(image)) return softwareOf(base ?? image);
  // An image that a variable names is told by the variable, as in `${POSTGRES_IMAGE}`, or by the service's name.
  const variable = /^\$\{?([A-Z]+)_(?:DOCKER_)?IMAGE\b/.exec(textAt(service, 'image') ?? '')?.[1];
  return image || at(service, 'build') ? (softwareOf(variable) ?? softwareOf(name)) : undefined;
}

/** `baseOf` gives the image that a Dockerfile ends on. */
export function readCompose(
  text: string,
  folder: string,
  baseOf: (dockerfile: string) => string | undefined,
): Compose | undefined {
  const data = parseYaml(text);
  const services = entriesAt(data, 'services').map(([name, service]) => {
    const entries = [...listAt(service, 'ports'), ...listAt(service, 'expose')];
    const mappings = entries.map(portMapping);
    const build = buildOf(service, folder);
    const workload = {
      name,
      aliases: present([settled(textAt(service, 'container_name')), settled(textAt(service, 'hostname'))]),
      image: settled(textAt(service, 'image')),
      software: softwareIn(name, service, build?.dockerfile && baseOf(build.dockerfile)),
      build,
      ports: unique(mappings.flatMap(({ container }) => container)),
      hostPorts: unique(mappings.flatMap(({ host }) => host)),
      dependsOn: isRecord(at(service, 'depends_on')) ? keysAt(service, 'depends_on') : textsAt(service, 'depends_on'),
      ...(at(service, 'environment') ? { variables: variablesOf(service) } : {}),
      ...(listAt(service, 'profiles').length > 0 && { isOnRequest: true as const }),
    };
    const isUnresolved = entries
      .flatMap((entry) =>
        isRecord(entry)
          ? [textAt(entry, 'published'), textAt(entry, 'target')]
          : withDefaults(textAt(entry) ?? '')
              .split(':')
              .slice(-2),
      )
      .some((side) => withDefaults(side ?? '').includes('?'));
    return { workload, isBuilt: Boolean(at(service, 'build')), isUnresolved, opensPort: entries.length > 0 };
  });
  if (services.length === 0) return undefined;
  return {
    project: settled(textAt(data, 'name')),
    services: services.map(({ workload: { name, image, hostPorts }, isBuilt }) => ({
      name,
      image,
      isBuilt,
      hostPorts,
    })),
    workloads: services.map(({ workload }) => workload),
    unresolved: services.filter(({ isUnresolved }) => isUnresolved).map(({ workload }) => workload.name),
    ownServer: services.find(({ isBuilt, opensPort, workload }) => isBuilt && opensPort && !workload.software)?.workload
      .name,
  };
}

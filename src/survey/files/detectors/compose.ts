import { parseYaml } from '../../../text/formats.ts';
import { unique } from '../../../text/lists.ts';
import { at, entriesAt, isRecord, listAt, textAt, textsAt } from '../../../text/loose-data.ts';
import type { ComposeFile } from '../findings.ts';
import { portsIn, withDefaults } from './port-numbers.ts';

export const COMPOSE_FILES = ['{,*[._-]}compose{,[._-]*}.{yml,yaml}'];

interface Compose extends Omit<ComposeFile, 'path'> {
  /** On the host and in the containers. */
  ports: number[];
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

export function readCompose(text: string): Compose | undefined {
  const data = parseYaml(text);
  const services = entriesAt(data, 'services').map(([name, service]) => {
    const mappings = listAt(service, 'ports').map(portMapping);
    const exposed = textsAt(service, 'expose').flatMap((port) => portsIn(withDefaults(port)));
    return {
      name,
      image: settled(textAt(service, 'image')),
      isBuilt: Boolean(at(service, 'build')),
      hostPorts: unique(mappings.flatMap(({ host }) => host)),
      ports: [...mappings.flatMap(({ host, container }) => [...host, ...container]), ...exposed],
    };
  });
  if (services.length === 0) return undefined;
  return {
    project: settled(textAt(data, 'name')),
    services: services.map(({ ports: _, ...service }) => service),
    ports: services.flatMap(({ ports }) => ports),
    ownServer: services.find(({ isBuilt, ports }) => isBuilt && ports.length > 0)?.name,
  };
}

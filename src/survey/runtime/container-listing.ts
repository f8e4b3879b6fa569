import { attempt } from '../../system/files.ts';
import { isRecord, listAt, numberAt, textAt, textsAt } from '../../text/loose-data.ts';

export interface ListedContainer {
  name: string;
  state: string;
  image: string | undefined;
  /** `0.0.0.0` and `::` stand for every address. */
  published: { address: string; host: number; inside: number }[];
  /** From the labels that Compose sets. */
  project: string | undefined;
  projectFolder: string | undefined;
}

const MOST_PORTS_IN_A_RANGE = 100;

function portRange(address: string, host: number, inside: number, length: number): ListedContainer['published'] {
  const count = Math.max(0, Math.min(length, MOST_PORTS_IN_A_RANGE));
  return Array.from({ length: count }, (_, step) => ({ address, host: host + step, inside: inside + step }));
}

/** Docker writes `0.0.0.0:8000-8001->80-81/tcp, 443/tcp`, and Podman gives an object for each mapping. */
function publishedPorts(mapping: unknown): ListedContainer['published'] {
  if (typeof mapping === 'string')
    return [...mapping.matchAll(/\[?([\da-f.:]*)\]?:(\d+)(?:-(\d+))?->(\d+)(?:-\d+)?\/tcp/g)].flatMap(
      ([, address, first, last, inside]) =>
        portRange(address || '0.0.0.0', Number(first), Number(inside), Number(last ?? first) - Number(first) + 1),
    );
  const [host, inside] = [numberAt(mapping, 'host_port'), numberAt(mapping, 'container_port')];
  if (!host || !inside || !(textAt(mapping, 'protocol') ?? 'tcp').includes('tcp')) return [];
  return portRange(textAt(mapping, 'host_ip') ?? '0.0.0.0', host, inside, numberAt(mapping, 'range') || 1);
}

/** Docker joins the labels with commas, which a value may hold as well. Podman gives an object. */
function label(row: unknown, name: string): string | undefined {
  const joined = textAt(row, 'Labels')?.split(/,(?=[^\s,=]+=)/);
  return textAt(row, 'Labels', name) ?? joined?.find((pair) => pair.startsWith(`${name}=`))?.slice(name.length + 1);
}

/** Reads the JSON of `ps`: one object a line from Docker, one array from Podman. */
export function parseContainerListing(output: string): ListedContainer[] {
  const parsed = (text: string): unknown => attempt((): unknown => JSON.parse(text));
  const rows = listAt(parsed(output) ?? output.split('\n').map(parsed)).filter(isRecord);
  return rows.flatMap((row) => {
    const [name] = textsAt(row, 'Names');
    if (!name) return [];
    return {
      name,
      state: textAt(row, 'State') ?? 'running',
      image: textAt(row, 'Image'),
      published: listAt(row, 'Ports').flatMap(publishedPorts),
      project: label(row, 'com.docker.compose.project'),
      projectFolder: label(row, 'com.docker.compose.project.working_dir'),
    };
  });
}

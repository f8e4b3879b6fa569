// Components and services, from an assessment without exclusions, so that a row stays when it is marked.
import { type Exclusion, portExclusion, portOf } from '../../../decisions/decisions.ts';
import { keyOf } from '../../../decisions/edits.ts';
import { findNode } from '../../../file-index/tree.ts';
import type { Assessment } from '../../../inventory/assess.ts';
import type { Workload } from '../../../survey/files/findings.ts';
import { backingServicesOf } from '../../../survey/runtime/backing-services.ts';
import type { Survey } from '../../../survey/survey.ts';
import { savedPath } from '../../../target/target.ts';
import { groupBy, present, sortedBy, unique, uniqueBy, without } from '../../../text/lists.ts';
import { shortList } from '../../../text/wording.ts';
import type { ItemRow } from './rows.ts';
import { tokensOf } from './tokens.ts';

export function itemRow(exclusion: Exclusion, note?: string): ItemRow {
  const port = portOf(exclusion);
  const label = port === undefined ? exclusion.item : `localhost:${port}`;
  return { kind: 'item', exclusion, label, note, aliases: [exclusion.item] };
}

/** The root's component is left out, as the whole target cannot be off-limits. */
export function componentRows({ trees, target }: Survey, { components }: Assessment, isByTokens = false): ItemRow[] {
  const rows = sortedBy(components, ({ name }) => name.toLowerCase()).flatMap(({ name, path }) => {
    const [node] = trees.flatMap(({ root }) => findNode(root, path) ?? []);
    if (!node || path === './') return [];
    const exclusion: Exclusion = { kind: 'path', item: savedPath(target, path), reason: '' };
    return { kind: 'item' as const, exclusion, label: name, note: path, node };
  });
  return isByTokens ? rows.sort((a, b) => tokensOf(b.node) - tokensOf(a.node)) : rows;
}

interface Service {
  name: string;
  software?: string;
  ports: number[];
  workloads: Workload[];
}

/** The backing services, then whatever else Compose runs. */
function servicesIn({ findings }: Assessment): Service[] {
  const backing = backingServicesOf(findings);
  const taken = new Set(backing.flatMap(({ workloads }) => workloads));
  const composed = findings.workloads.filter((it) => it.platform === 'compose' && !taken.has(it));
  const others = [...groupBy(composed, ({ name }) => name)].map(([name, workloads]) => ({
    name,
    software: workloads.find(({ software }) => software)?.software,
    ports: unique(workloads.flatMap(({ hostPorts }) => hostPorts)),
    workloads,
  }));
  return [...backing, ...sortedBy(others, ({ name }) => name)].filter(({ name }) => /^[\w.-]+$/.test(name));
}

function serviceRow({ name, software, ports, workloads }: Service): ItemRow {
  const item = `service:${name}`;
  const numbers = ports.map((port) => `:${port}`);
  return {
    kind: 'item',
    exclusion: { kind: 'service', item, reason: '' },
    label: name,
    note: present([software, shortList(numbers, 2)])
      .join(' ')
      .trim(),
    aliases: present([item, software, ...numbers, ...(software ? workloads.map(({ image }) => image) : [])]),
  };
}

/** A declared port has a row of its own only when no named service has it. */
export function serviceRows({ services: running }: Survey, unrestricted: Assessment): ItemRow[] {
  const { findings, components } = unrestricted;
  const services = servicesIn(unrestricted);
  const named = services.flatMap(({ ports, workloads }) => [...ports, ...workloads.flatMap((it) => it.ports)]);
  const nameless = without(unique(findings.ports.map(({ port }) => port)), named);
  const portRow = (port: number, owner: string | undefined): ItemRow => ({
    ...itemRow(portExclusion(port), owner ?? 'declared'),
    aliases: present([`port:${port}`, owner]),
  });
  const rows = [
    ...services.map(serviceRow),
    ...(running?.listening ?? []).map(({ port, service }) => portRow(port, service)),
    ...nameless
      .sort((a, b) => a - b)
      .map((port) => portRow(port, components.find(({ ports }) => ports.includes(port))?.name)),
  ];
  return uniqueBy(rows, ({ exclusion }) => keyOf(exclusion));
}

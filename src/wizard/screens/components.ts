// The product's parts, and the services behind them, as a table.
import type { Inventory } from '../../inventory/inventory.ts';
import { BASIS_LABELS, kindLabel, NEED_LABELS } from '../../inventory/labels.ts';
import type { Component } from '../../inventory/visible/components.ts';
import type { Commands } from '../../survey/files/findings.ts';
import type { BackingService } from '../../survey/runtime/backing-services.ts';
import { groupBy, present } from '../../text/lists.ts';
import { counted, grouped, rounded } from '../../text/wording.ts';
import { column, faint, tail, widthOf } from '../widgets/line.ts';
import type { AddRow } from './add-list.ts';

interface Entry extends Pick<AddRow, 'page'> {
  name: string;
  kind: string;
  ports: number[];
  size: string;
  remark: string;
}

function field(label: string, values: readonly (string | number)[]): string[] {
  return values.length > 0 ? [`${label}: ${values.join(', ')}`] : [];
}

function commandLines(commands: Commands, sources: Component['commandSources'] = {}): string[] {
  return Object.entries(commands).flatMap(([job, command]) => {
    const source = sources[job as keyof Commands];
    return present([`  ${job}: ${command}`, source && `    basis: ${BASIS_LABELS[source.basis]}, ${source.path}`]);
  });
}

function componentEntry(component: Component, nameAt: (path: string) => string): Entry {
  const { path, manifest, ports, files, tokens, tests, commands, also = [] } = component;
  const uses = [...component.dependsOn.map(nameAt), ...component.backingServices];
  const lines = (): string[] => [
    `${kindLabel(component)} in ${path}`,
    `Evidence: ${[manifest, ...also.map((other) => other.manifest)].join(', ')}`,
    `Shipped code: ${counted(files, 'file')}, about ${rounded(tokens)} tokens`,
    ...field('Frameworks', component.frameworks),
    ...field('Entry points', component.entryPoints),
    ...field('Ports', ports),
    ...field('Uses', uses),
    ...field('Tests', tests),
    '',
    commandLines(commands).length > 0 ? 'Commands, untried, to be typed in its folder:' : 'No command was found.',
    ...commandLines(commands, component.commandSources),
    ...also
      .filter((other) => commandLines(other.commands).length > 0)
      .flatMap((other) => [`For ${other.manifest}:`, ...commandLines(other.commands)]),
  ];
  return {
    name: nameAt(path),
    kind: kindLabel(component),
    ports,
    size: tokens > 0 ? rounded(tokens) : '',
    remark: uses.length > 0 ? `uses ${uses.join(', ')}` : '',
    page: { title: component.name, lines },
  };
}

function serviceEntry({ name, software, need, ports, path }: BackingService, components: Component[]): Entry {
  const lines = (): string[] => [
    `${software}, a backing service${need ? `, ${NEED_LABELS[need]}` : ''}`,
    `Evidence: ${path}`,
    ...field('Ports', ports),
    ...field(
      'Used by',
      components.filter(({ backingServices }) => backingServices.includes(name)).map((user) => user.name),
    ),
  ];
  return {
    name,
    kind: software,
    ports,
    size: '',
    remark: need ? `${NEED_LABELS[need]}, ${path}` : path,
    page: { title: name, lines },
  };
}

function portsCell([first, ...others]: number[]): string {
  return first === undefined ? '' : `:${first}${others.length > 0 ? ` +${others.length}` : ''}`;
}

function setupRow({ setup }: Inventory): AddRow {
  const lines = (): string[] => [
    "From a fresh checkout to passing tests. Untried, to be typed in the target's root:",
    ...setup.flatMap(({ command, basis, path }, place) => [
      `  ${place + 1}. ${command}`,
      `     basis: ${BASIS_LABELS[basis]}, ${path}`,
    ]),
  ];
  return {
    line: ['Set-up  ', faint(setup.map(({ command }) => command).join(' → '))],
    page: { title: 'Set-up', lines },
  };
}

export function componentsTitle({ components, backingServices }: Inventory): string {
  const title = present([
    components.length > 0 && `Components (${grouped(components.length)})`,
    backingServices.length > 0 &&
      `${components.length > 0 ? 'b' : 'B'}acking services (${grouped(backingServices.length)})`,
  ]);
  return title.join(' and ') || 'Set-up';
}

export function componentRows(inventory: Inventory, width: number): AddRow[] {
  const { components, backingServices, setup } = inventory;
  // Namesakes go by their folders, and so do names that are whole addresses, as a Go module's is.
  const isAddress = (name: string): boolean => /^[\w-]+\.[\w.-]+[/:]/.test(name);
  const names = new Map(
    [...groupBy(components, ({ name }) => name).values()].flatMap((group) =>
      group.map(({ path, name }) => [path, group.length > 1 || (isAddress(name) && path !== './') ? path : name]),
    ),
  );
  const entries = [
    ...components.map((component) => componentEntry(component, (path) => names.get(path) ?? path)),
    ...backingServices.map((service) => serviceEntry(service, components)),
  ];
  const widest = (cell: (entry: Entry) => string, share: number): number =>
    Math.min(
      entries.reduce((most, entry) => Math.max(most, widthOf(cell(entry))), 0),
      Math.floor(width * share),
    );
  const nameWidth = widest(({ name }) => name, 0.27);
  const kindWidth = widest(({ kind }) => kind, 0.3);
  const portsWidth = widest(({ ports }) => portsCell(ports), 1);
  const sizeWidth = widest(({ size }) => size, 1);
  const rows = entries.map(
    ({ name, kind, ports, size, remark, page }): AddRow => ({
      line: [
        `${column(tail(name, nameWidth), nameWidth)}  ${column(kind, kindWidth)}  `,
        portsWidth > 0 && `${portsCell(ports).padEnd(portsWidth)} `,
        sizeWidth > 0 && `${size.padStart(sizeWidth)}  `,
        faint(remark),
      ],
      page,
    }),
  );
  return setup.length > 0 ? [...rows, setupRow(inventory)] : rows;
}

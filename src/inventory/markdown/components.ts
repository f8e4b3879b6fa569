import { JOBS } from '../../knowledge/manifest.ts';
import { groupBy, present } from '../../text/lists.ts';
import { bullets, code, codeList, escaped, section } from '../../text/markdown.ts';
import { capitalised, counted, rounded, shortList } from '../../text/wording.ts';
import type { Inventory } from '../inventory.ts';
import { BASIS_LABELS, kindLabel, TOOLCHAIN_LABELS } from '../labels.ts';
import type { Component } from '../visible/components.ts';
import { componentDiagram } from './diagram.ts';
import { field } from './front.ts';
import { compactTable } from './short-table.ts';

const MOST_COMPONENTS = 20;
const MOST_WITH_COMMANDS = 10;

/** The root and what can be run come first, so that a long list of libraries cannot push them out. */
function ranked(components: Component[]): Component[] {
  const rank = ({ path, kind }: Component): number =>
    path === './' ? 0 : kind === 'library' || kind === 'unknown' ? 2 : 1;
  const isCut = components.length > MOST_COMPONENTS;
  return components.toSorted((a, b) => rank(a) - rank(b) || (isCut ? b.tokens - a.tokens : 0));
}

function commandCells({ commands, commandSources = {} }: Pick<Component, 'commands'> & Partial<Component>): string[] {
  return JOBS.map((job) => {
    const [command, source] = [commands[job], commandSources[job]];
    return command ? code(command) + (source ? ` (${BASIS_LABELS[source.basis]})` : '') : '';
  });
}

function commandTable(components: Component[]): string {
  const rows = components
    .flatMap((component) => {
      const { path, commands, also = [] } = component;
      const others = also.filter((other) =>
        JOBS.some((job) => other.commands[job] && !commands[job]?.includes(other.commands[job])),
      );
      return [
        [code(path), ...commandCells(component)],
        ...others.map((other) => [code(other.manifest), ...commandCells({ commands: other.commands })]),
      ];
    })
    .filter((cells) => cells.slice(1).some(Boolean));
  return compactTable(['In', ...JOBS.map(capitalised)], rows, MOST_WITH_COMMANDS);
}

function isAllInSetup({ components, setup }: Inventory): boolean {
  const commands = components.flatMap(({ commands, also = [] }) => [commands, ...also.map((other) => other.commands)]);
  return commands.flatMap(Object.values).every((command) => setup.some((step) => step.command === command));
}

export function componentMap(inventory: Inventory): string {
  const components = ranked(inventory.components);
  const names = new Map(components.map(({ path, name }) => [path, name]));
  const rows = components.map((component) => {
    const { name, manifest, frameworks, entryPoints, files, tokens, ports, dependsOn } = component;
    return [
      escaped(name),
      escaped(kindLabel(component)),
      escaped(shortList(frameworks, 4)),
      code(manifest),
      codeList(entryPoints, 3),
      files > 0 ? `${counted(files, 'file')}, ${rounded(tokens)} tokens` : '',
      shortList(ports.map(String), 4),
      escaped(shortList(present(dependsOn.map((path) => names.get(path))), 3)),
    ];
  });
  const headings = ['Name', 'Kind', 'Frameworks', 'Manifest', 'Entry Points', 'Size', 'Ports', 'Uses'];
  return section(
    '## Components',
    compactTable(headings, rows, MOST_COMPONENTS),
    componentDiagram(components, inventory.backingServices),
    !isAllInSetup(inventory) && section('### Commands (not run)', commandTable(components)),
  );
}

export function toolchain({ toolchain: tools }: Inventory): string {
  const lines = [...groupBy(tools, ({ category }) => category)].map(([category, all]) =>
    field(
      TOOLCHAIN_LABELS[category],
      escaped(
        shortList(
          all.map(({ name }) => name),
          14,
        ),
      ),
    ),
  );
  return section('### Toolchain', bullets(present(lines)));
}

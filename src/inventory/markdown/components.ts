import { JOBS } from '../../knowledge/manifest.ts';
import { groupBy, present } from '../../text/lists.ts';
import { bullets, code, escaped, paragraphs, section } from '../../text/markdown.ts';
import { capitalised, counted, rounded, shortList } from '../../text/wording.ts';
import type { Inventory } from '../inventory.ts';
import { kindLabel, TOOLCHAIN_LABELS } from '../labels.ts';
import type { Component } from '../visible/components.ts';
import { componentDiagram } from './diagram.ts';
import { field } from './front.ts';
import { shortTable } from './short-table.ts';

const MOST_COMPONENTS = 20;
const MOST_WITH_COMMANDS = 10;

/** The root and what can be run come first, so that a long list of libraries cannot push them out. */
function ranked(components: Component[]): Component[] {
  const rank = ({ path, kind }: Component): number =>
    path === './' ? 0 : kind === 'library' || kind === 'unknown' ? 2 : 1;
  const isCut = components.length > MOST_COMPONENTS;
  return components.toSorted((a, b) => rank(a) - rank(b) || (isCut ? b.tokens - a.tokens : 0));
}

function withoutEmptyColumns(headings: string[], rows: string[][], most: number): string {
  const kept = (cells: string[]): string[] =>
    cells.filter((_, column) => rows.slice(0, most + 1).some((row) => row[column]));
  return shortTable(kept(headings), rows.map(kept), most);
}

function commandTable(components: Component[]): string {
  const rows = components
    .flatMap(({ path, commands, also = [] }) => [
      { name: code(path), commands },
      ...also
        .filter((other) => JOBS.some((job) => other.commands[job] && !commands[job]?.includes(other.commands[job])))
        .map((other) => ({ name: code(other.manifest), commands: other.commands })),
    ])
    .filter(({ commands }) => Object.keys(commands).length > 0)
    .map(({ name, commands }) => [name, ...JOBS.map((job) => (commands[job] ? code(commands[job]) : ''))]);
  return withoutEmptyColumns(['In', ...JOBS.map(capitalised)], rows, MOST_WITH_COMMANDS);
}

export function componentMap(inventory: Inventory): string {
  const components = ranked(inventory.components);
  const names = new Map(components.map(({ path, name }) => [path, name]));
  const rows = components.map((component) => {
    const { name, manifest, files, tokens, ports, dependsOn } = component;
    return [
      escaped(name),
      escaped(kindLabel(component)),
      code(manifest),
      files > 0 ? `${counted(files, 'file')}, ${rounded(tokens)} tokens` : '',
      shortList(ports.map(String), 4),
      escaped(shortList(present(dependsOn.map((path) => names.get(path))), 3)),
    ];
  });
  return paragraphs(
    section(
      '### Components',
      withoutEmptyColumns(['Name', 'Kind', 'Manifest', 'Size', 'Ports', 'Uses'], rows, MOST_COMPONENTS),
      componentDiagram(components),
    ),
    section('### Commands (not run)', commandTable(components)),
  );
}

export function toolchain({ toolchain: tools, runtimes }: Inventory): string {
  const versions = [...groupBy(runtimes, ({ name }) => name)].map(
    ([name, all]) =>
      `${name} ${shortList(
        all.map(({ version, path }) => `${code(version)} (${code(path)})`),
        2,
      )}`,
  );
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
  return section('### Toolchain', bullets(present([field('Runtimes', versions.join('; ')), ...lines])));
}

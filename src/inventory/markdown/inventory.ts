import { paragraphs } from '../../text/markdown.ts';
import type { Inventory } from '../inventory.ts';
import { binaries, sourceCode, testSuites } from './code.ts';
import { componentMap } from './components.ts';
import { dispatchMapping, summary } from './conclusion.ts';
import { configuration, contracts, derivedSources, documentation, versionControl } from './files.ts';
import { additions, exclusions, lead, metadata, notes, sourceAvailability } from './front.ts';
import { containerRuntime, publicInformation, runningServices } from './outside.ts';
import { needs, setup } from './setup.ts';

const SECTIONS: ((inventory: Inventory) => string)[] = [
  lead,
  setup,
  componentMap,
  needs,
  exclusions,
  additions,
  notes,
  metadata,
  sourceAvailability,
  sourceCode,
  binaries,
  testSuites,
  documentation,
  configuration,
  contracts,
  versionControl,
  publicInformation,
  runningServices,
  containerRuntime,
  derivedSources,
  summary,
  dispatchMapping,
];

export function inventoryMarkdown(inventory: Inventory): string {
  const sections = SECTIONS.map((write) => write(inventory));
  return `${paragraphs('# Intelligence Source Inventory', ...sections)}\n`;
}

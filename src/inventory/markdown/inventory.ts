import { escaped, paragraphs } from '../../text/markdown.ts';
import type { Inventory } from '../inventory.ts';
import { keyFindings } from '../key-findings.ts';
import { binaries, sourceCode, testSuites } from './code.ts';
import { dispatchMapping, summary } from './conclusion.ts';
import { configuration, contracts, derivedSources, documentation, versionControl } from './files.ts';
import { additions, exclusions, metadata, notes, sourceAvailability } from './front.ts';
import { backingServices, containerRuntime, publicInformation, runningServices } from './outside.ts';

const SECTIONS: ((inventory: Inventory) => string)[] = [
  metadata,
  sourceAvailability,
  exclusions,
  additions,
  notes,
  sourceCode,
  binaries,
  testSuites,
  documentation,
  configuration,
  contracts,
  versionControl,
  publicInformation,
  backingServices,
  runningServices,
  containerRuntime,
  derivedSources,
  summary,
  dispatchMapping,
];

export function inventoryMarkdown(inventory: Inventory): string {
  const sections = SECTIONS.map((write) => write(inventory));
  return `${paragraphs('# Intelligence Source Inventory', escaped(keyFindings(inventory)), ...sections)}\n`;
}

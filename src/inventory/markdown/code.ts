import { BINARY_TYPES } from '../../knowledge/binary-types.ts';
import { frameworkLabel } from '../../survey/files/detectors/test-frameworks.ts';
import { groupBy, sum } from '../../text/lists.ts';
import { bullets, codeList, escaped, section, table } from '../../text/markdown.ts';
import { shallowFirst } from '../../text/paths.ts';
import { capitalised, counted, grouped } from '../../text/wording.ts';
import type { Inventory } from '../inventory.ts';
import { fileCount, type Language } from '../visible/code.ts';
import { toolchain } from './components.ts';
import { pathList } from './files.ts';
import { compactTable } from './short-table.ts';

// A language with at least this share of the shipped files is more than support.
const SECONDARY_SHARE = 0.1;

function analyticalValue({ name, files, shippedFiles }: Language, { primaryLanguage, languages }: Inventory): string {
  const shipped = shippedFiles < files ? ` (${grouped(shippedFiles)} shipped)` : '';
  if (name === primaryLanguage) return `PRIMARY — main logic${shipped}`;
  if (shippedFiles === 0) return 'SUPPORTING — only tests, examples or tooling';
  const isLarge = shippedFiles / sum(languages, (language) => language.shippedFiles) >= SECONDARY_SHARE;
  return isLarge && name !== 'Shell'
    ? `SECONDARY — a large part of the code${shipped}`
    : `SUPPORTING — scripts and small parts${shipped}`;
}

function setAside(inventory: Inventory): string {
  const lines = [...groupBy(shallowFirst(inventory.setAside), ({ reason }) => reason)].map(
    ([reason, items]) => `${capitalised(reason)}: ${pathList(items, 4)}`,
  );
  return section('### Set Aside (not counted)', bullets(lines));
}

export function sourceCode(inventory: Inventory): string {
  const { languages } = inventory;
  const rows = languages.map((language) => [
    escaped(language.name),
    grouped(language.files),
    codeList(language.locations, 3),
    analyticalValue(language, inventory),
  ]);
  const total = `**Total:** ${counted(fileCount(languages), 'source file')} in ${counted(languages.length, 'language')}.`;
  return section(
    '## Source Code',
    compactTable(['Language', 'File Count', 'Location', 'Analytical Value'], rows, 12),
    rows.length > 1 && total,
    toolchain(inventory),
    rows.length > 0 && setAside(inventory),
  );
}

export function binaries(inventory: Inventory): string {
  const rows = inventory.binaries.map(({ type, role, paths }) => [
    BINARY_TYPES[type].label + (role === 'product' ? '' : ` (${role})`),
    grouped(paths.length),
    codeList(paths, 2),
    role === 'product'
      ? `${BINARY_TYPES[type].recipe.quality}, with ${BINARY_TYPES[type].recipe.method}`
      : 'Not part of the product',
  ]);
  return section('## Binaries', table(['Type', 'Count', 'Location', 'Decompilation Potential'], rows));
}

export function testSuites({ tests }: Inventory): string {
  const rows = tests.map(({ framework, types, files, locations }) => [
    frameworkLabel(framework),
    types.join(', '),
    grouped(files),
    codeList(locations, 3),
  ]);
  return section('## Test Suites', compactTable(['Framework', 'Type', 'File Count', 'Location'], rows, 12));
}

import { SOURCE_TYPES, type SourceType } from '../decisions/decisions.ts';
import { CONTRACT_TYPES } from '../knowledge/contracts/contract-types.ts';
import { frameworkLabel } from '../survey/files/detectors/test-frameworks.ts';
import { present, sortedBy, sum, unique } from '../text/lists.ts';
import { capitalised, counted, shortList } from '../text/wording.ts';
import type { Inventory } from './inventory.ts';
import { fileCount } from './visible/code.ts';

const KIND_NOUNS = {
  server: 'service',
  'web-ui': 'web app',
  app: 'app',
  cli: 'command-line tool',
  library: 'library',
  workspace: 'workspace',
  infrastructure: 'infrastructure project',
  data: 'data project',
  unknown: 'project',
};

/** `TypeScript service`, or `Go project of 12 components`. */
function whatItIs({ primaryLanguage, components, services }: Inventory): string | undefined {
  if (!primaryLanguage) return undefined;
  const parts = components.filter(({ kind }) => kind !== 'workspace');
  if (parts.length > 1) {
    // A front end often has more files than the server that it belongs to.
    const [server] = parts.filter(({ kind }) => kind === 'server').sort((a, b) => b.files - a.files);
    const isLedByPages = parts.some(({ kind, language }) => kind === 'web-ui' && language === primaryLanguage);
    const spoken = unique(present([isLedByPages && server?.language, primaryLanguage]));
    return `${spoken.join(' and ')} project of ${parts.length} components`;
  }
  const kind = parts[0]?.kind ?? 'unknown';
  return `${primaryLanguage} ${(kind === 'library' || kind === 'unknown') && services.isServer ? 'service' : KIND_NOUNS[kind]}`;
}

/** The most telling facts, in a sentence or two of plain text. */
export function keyFindings(inventory: Inventory): string {
  const { languages, tests, contracts, versionControl, binaries, services, derived, gaps, target, dispatch } =
    inventory;
  const ownContracts = unique(
    contracts.filter(({ role }) => role === 'own').map(({ type }) => CONTRACT_TYPES[type].label),
  );
  const products = sum(binaries, ({ role, paths }) => (role === 'product' ? paths.length : 0));
  const ports = services.listening.filter(({ owner }) => owner === 'target').map(({ port }) => String(port));
  const isMostlyBuilt = target.version !== undefined || languages.length === 0;
  const bundled = (isMostlyBuilt && dispatch.find(({ id }) => id === 'source-bundled')?.files) || 0;
  const frameworks = tests.map(({ framework }) => frameworkLabel(framework));
  const found = present([
    languages.length > 0 && `${whatItIs(inventory)} with ${counted(fileCount(languages), 'source file')}`,
    bundled > 0 && counted(bundled, 'file of built code', 'files of built code'),
    tests.length > 0 && `${counted(fileCount(tests), 'test file')} (${shortList(frameworks, 2)})`,
    ownContracts.length > 0 && `contracts in ${shortList(ownContracts, 2)}`,
    products > 0 && counted(products, 'binary', 'binaries'),
    derived.some(({ kind }) => kind === 'database-schema') && 'a database schema',
    versionControl?.commits && counted(versionControl.commits, 'commit'),
    ports.length > 0 && `running on ${shortList(ports, 3)}`,
  ]);
  const usual = target.version ? ['no-tests', 'no-git-history', 'no-contracts'] : [];
  const notable = gaps.filter(
    ({ kind, state, id, isUsual }) =>
      state !== 'dismissed' &&
      !isUsual &&
      ['boundary', 'unknown', 'missing-source'].includes(kind) &&
      !usual.includes(id),
  );
  const release = target.version && `version ${target.version}`;
  const sentences = [
    ...present([release]),
    found.join(', ') || 'Little was found',
    ...notable.slice(0, 3).map(({ title }) => title),
  ];
  return sentences.map((sentence) => `${capitalised(sentence)}.`).join(' ');
}

/** The source types that have a dispatch row, the most important first. */
export function recommendedModes({ dispatch }: Inventory): SourceType[] {
  const ranked = sortedBy(dispatch, ({ priority, sourceType }) => priority + SOURCE_TYPES.indexOf(sourceType));
  return unique(ranked.map(({ sourceType }) => sourceType));
}

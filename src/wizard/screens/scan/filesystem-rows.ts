import type { SourceType } from '../../../decisions/decisions.ts';
import type { Availability } from '../../../inventory/availability.ts';
import type { Inventory } from '../../../inventory/inventory.ts';
import { DOC_LABELS, kindLabel } from '../../../inventory/labels.ts';
import { BINARY_TYPES } from '../../../knowledge/binary-types.ts';
import { CONTRACT_TYPES } from '../../../knowledge/contracts/contract-types.ts';
import { frameworkLabel } from '../../../survey/files/detectors/test-frameworks.ts';
import { groupBy, present } from '../../../text/lists.ts';
import { shallowFirst } from '../../../text/paths.ts';
import { counted, grouped } from '../../../text/wording.ts';
import type { Wizard } from '../../store.ts';
import { column, doubt, faint, good } from '../../widgets/line.ts';
import { type Columns, MARKS, row, type ScanRow } from './row.ts';

// Enough paths to fill a wide window's row.
const LISTED = 24;
// About how many rows follow the languages.
const USUAL_ROWS = 18;

function bar(share: number, width: number): string {
  const eighths = Math.max(Math.round(share * width * 8), 1);
  return ('█'.repeat(Math.floor(eighths / 8)) + (eighths % 8 ? '▏▎▍▌▋▊▉'.charAt((eighths % 8) - 1) : '')).padEnd(width);
}

function languageRows(
  { width, label }: Columns,
  languages: { name: string; files: number; locations: string[] }[],
): ScanRow[] {
  const most = Math.max(...languages.map(({ files }) => files));
  const digits = grouped(most).length;
  const barWidth = Math.max(Math.min(Math.floor((width - label - digits) / 2.6), 24), 3);
  return languages.map(({ name, files, locations }) => ({
    title: name,
    line: [
      column(name, label + 2),
      ' ',
      good(bar(files / most, barWidth)),
      ` ${grouped(files).padStart(digits)} `,
      faint(locations.slice(0, LISTED).join(' ')),
    ],
    evidence: () => [`${counted(files, 'file')}, in:`, ...locations],
  }));
}

export function filesystemRows(wizard: Wizard, columns: Columns): ScanRow[] {
  const { inventory, progress, survey } = wizard;
  if (survey.phases.filesystem === 'running' || survey.trees.length === 0) {
    const languages = (progress?.languages ?? [])
      .map(([name, files]) => ({ name, files, locations: [] }))
      .sort((a, b) => b.files - a.files);
    const reading = {
      title: 'Reading',
      line: [faint(progress?.folder ?? '')],
      evidence: () => [progress?.folder ?? ''],
    };
    return [reading, ...languageRows(columns, languages)];
  }
  const {
    languages,
    tests,
    docs,
    contracts,
    binaries,
    config,
    versionControl: git,
    unknown,
    sensitive,
    setAside,
  } = inventory;
  const { components, runtimes, toolchain } = inventory;
  const { availability } = wizard.assessment;
  const paths = (items: readonly { path: string }[]): string =>
    shallowFirst(items)
      .slice(0, LISTED)
      .map(({ path }) => path)
      .join(' ');
  const found = (title: string, count: number, detail: string, evidence: () => string[]): ScanRow[] =>
    count > 0 ? [row(columns, MARKS.found, title, `${grouped(count).padStart(3)}  ${detail}`, evidence)] : [];
  const absent = (title: string, { why, certainty }: Availability[SourceType]): ScanRow =>
    row(columns, certainty === 'unknown' ? MARKS.unknown : MARKS.absent, title, why, () => [why]);
  const bars = languageRows(columns, languages);
  // More would push everything else out of the pane.
  const leading = Math.max(Math.floor(columns.height / 3), columns.height - USUAL_ROWS, 1);
  const ownContracts = contracts.filter(({ role }) => role === 'own');
  const otherContracts = contracts.filter(({ role }) => role !== 'own');
  return present([
    ...bars.slice(0, leading),
    languages.length === 0 && absent('Source', availability.source),
    unknown.length > 0 &&
      row(columns, MARKS.unknown, 'Not read', `${unknown.length}  ${unknown[0]?.subject}`, () =>
        unknown.map(({ subject, reason }) => `${subject}: ${reason}`),
      ),
    ...found('Components', components.length, components.map(({ name }) => name).join(' '), () =>
      components.map((component) => `${component.name}: ${kindLabel(component)}, by ${component.manifest}`),
    ),
    ...tests.flatMap(({ framework, files, locations, types }) =>
      found(frameworkLabel(framework), files, locations.slice(0, LISTED).join(' '), () => [
        `${counted(files, 'test file')} (${types.join(', ')}), in:`,
        ...locations,
      ]),
    ),
    tests.length === 0 && absent('Tests', availability.tests),
    ...[...groupBy(ownContracts, ({ type }) => type)].flatMap(([type, all]) =>
      found(CONTRACT_TYPES[type].label, all.length, paths(all), () => all.map(({ path }) => path)),
    ),
    ...found('Docs', docs.length, paths(docs), () =>
      shallowFirst(docs).map(({ path, type }) => `${path} (${DOC_LABELS[type]})`),
    ),
    docs.length === 0 && absent('Docs', availability.docs),
    git
      ? row(columns, MARKS.found, 'Git', counted(git.commits, 'commit'), () => gitEvidence(git))
      : absent('Git', availability['git-history']),
    ...binaries.flatMap(({ type, role, paths: all }) =>
      found(
        BINARY_TYPES[type].label,
        all.length,
        role === 'product' ? all.slice(0, LISTED).join(' ') : role,
        () => all,
      ),
    ),
    sensitive.length > 0 &&
      row(columns, doubt('! '), 'Secrets?', sensitive.slice(0, LISTED).join(' '), () => [
        'Judged by name, and never opened:',
        ...sensitive,
      ]),
    ...found('Runtimes', runtimes.length, runtimes.map(({ name, version }) => `${name} ${version}`).join(', '), () =>
      runtimes.map(({ name, version, path }) => `${name} ${version}, in ${path}`),
    ),
    ...found('Toolchain', toolchain.length, toolchain.map(({ name }) => name).join(' '), () =>
      toolchain.map(({ name, category, path }) => `${name} (${category}), in ${path}`),
    ),
    ...found('Config', config.length, paths(config), () =>
      shallowFirst(config).map(({ path, purpose }) => `${path} (${purpose})`),
    ),
    ...found('Samples', otherContracts.length, 'contracts that are not its own', () =>
      otherContracts.map(({ path, role }) => `${path} (${role})`),
    ),
    ownContracts.length === 0 && absent('Contracts', availability.contracts),
    setAside.length > 0 &&
      row(columns, MARKS.absent, 'Set aside', `${grouped(setAside.length).padStart(3)}  ${paths(setAside)}`, () =>
        setAside.map(({ path, reason }) => `${path} (${reason})`),
      ),
    ...bars.slice(leading),
  ]);
}

function gitEvidence(git: NonNullable<Inventory['versionControl']>): string[] {
  return present([
    `${counted(git.commits, 'commit')}${git.first ? `, ${git.first} to ${git.last}` : ''}${git.shallow ? ' (shallow)' : ''}`,
    `${counted(git.contributors, 'contributor')}, ${counted(git.branches, 'branch', 'branches')}, ${counted(git.tags, 'tag')}`,
    git.latestTag && `Latest tag: ${git.latestTag}`,
    git.platform && `Hosted on ${git.platform}`,
    git.commit && `At commit ${git.commit}`,
  ]);
}

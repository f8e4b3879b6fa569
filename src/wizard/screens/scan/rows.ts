// What each of the four panes lists, and the evidence behind each row.
import type { Inventory } from '../../../inventory/inventory.ts';
import {
  BINARY_LABELS,
  CATEGORY_LABELS,
  CONTRACT_LABELS,
  DERIVED_LABELS,
  DOC_LABELS,
  recordFacts,
  STATUS_LABELS,
} from '../../../inventory/labels.ts';
import { frameworkLabel } from '../../../survey/filesystem/test-frameworks.ts';
import type { Phase } from '../../../survey/survey.ts';
import type { PublicStatus } from '../../../survey/web/public-record.ts';
import { groupBy, present } from '../../../text/lists.ts';
import { shallowFirst } from '../../../text/paths.ts';
import { counted, grouped } from '../../../text/wording.ts';
import type { Wizard } from '../../store.ts';
import { column, doubt, faint, good, type Line, type Span, tail } from '../../widgets/line.ts';

export interface ScanRow {
  title: string;
  line: Line;
  evidence(): string[];
}

export const MARKS = { found: good('✓ '), absent: faint('– '), unknown: doubt('? ') };

/** The widths of a pane's columns. */
interface Columns {
  width: number;
  label: number;
}

function row({ label }: Columns, mark: Span, title: string, detail: string, evidence: () => string[]): ScanRow {
  return { title, line: [mark, column(title, label), ' ', faint(detail)], evidence };
}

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
      faint(locations.slice(0, 4).join(' ')),
    ],
    evidence: () => [`${counted(files, 'file')}, in:`, ...locations],
  }));
}

// More would push everything else out of the pane.
const LEADING_LANGUAGES = 3;

function filesystemRows(wizard: Wizard, columns: Columns): ScanRow[] {
  const { inventory, progress, survey } = wizard;
  if (survey.phases.filesystem === 'running' || survey.trees.length === 0) {
    const languages = (progress?.languages ?? [])
      .map(([name, files]) => ({ name, files, locations: [] }))
      .sort((a, b) => b.files - a.files);
    const reading = {
      title: 'Reading',
      line: [faint(tail(progress?.folder ?? '', columns.width))],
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
    availability,
  } = inventory;
  const paths = (items: readonly { path: string }[]): string =>
    shallowFirst(items)
      .slice(0, 4)
      .map(({ path }) => path)
      .join(' ');
  const found = (title: string, count: number, detail: string, evidence: () => string[]): ScanRow[] =>
    count > 0 ? [row(columns, MARKS.found, title, `${grouped(count)}  ${detail}`, evidence)] : [];
  const absent = (title: string, { why }: { why: string }): ScanRow =>
    row(columns, why.startsWith('not known') ? MARKS.unknown : MARKS.absent, title, why, () => [why]);
  const bars = languageRows(columns, languages);
  return present([
    ...bars.slice(0, LEADING_LANGUAGES),
    languages.length === 0 && absent('Source', availability.source),
    unknown.length > 0 &&
      row(columns, MARKS.unknown, 'Not read', `${unknown.length}  ${unknown[0]?.subject}`, () =>
        unknown.map(({ subject, reason }) => `${subject}: ${reason}`),
      ),
    ...tests.flatMap(({ framework, files, locations, types }) =>
      found(frameworkLabel(framework), files, locations.slice(0, 4).join(' '), () => [
        `${counted(files, 'test file')} (${types.join(', ')}), in:`,
        ...locations,
      ]),
    ),
    tests.length === 0 && absent('Tests', availability.tests),
    ...[...groupBy(contracts, ({ type }) => type)].flatMap(([type, all]) =>
      found(CONTRACT_LABELS[type], all.length, paths(all), () => all.map(({ path, role }) => `${path} (${role})`)),
    ),
    ...found('Docs', docs.length, paths(docs), () =>
      shallowFirst(docs).map(({ path, type }) => `${path} (${DOC_LABELS[type]})`),
    ),
    docs.length === 0 && absent('Docs', availability.docs),
    git
      ? row(columns, MARKS.found, 'Git', counted(git.commits, 'commit'), () => gitEvidence(git))
      : absent('Git', availability['git-history']),
    ...binaries.flatMap(({ type, role, paths: all }) =>
      found(BINARY_LABELS[type], all.length, role === 'product' ? all.slice(0, 4).join(' ') : role, () => all),
    ),
    sensitive.length > 0 &&
      row(columns, doubt('! '), 'Secrets?', sensitive.slice(0, 4).join(' '), () => [
        'Judged by name, and never opened:',
        ...sensitive,
      ]),
    ...found('Config', config.length, paths(config), () =>
      shallowFirst(config).map(({ path, purpose }) => `${path} (${purpose})`),
    ),
    contracts.length === 0 && absent('Contracts', availability.contracts),
    setAside.length > 0 &&
      row(columns, MARKS.absent, 'Set aside', `${grouped(setAside.length)}  ${paths(setAside)}`, () =>
        setAside.map(({ path, reason }) => `${path} (${reason})`),
      ),
    ...bars.slice(LEADING_LANGUAGES),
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

const STATUS_MARKS: Record<PublicStatus, Span> = {
  found: MARKS.found,
  unconfirmed: MARKS.unknown,
  namesake: MARKS.absent,
  absent: MARKS.absent,
  unknown: MARKS.unknown,
  'not-checked': MARKS.unknown,
};

const SHORT_CATEGORIES = {
  docs: 'Docs',
  qa: 'Q&A',
  issues: 'Issues',
  tutorials: 'Tutorials',
  blogs: 'Blogs',
  sdks: 'SDKs',
  plugins: 'Plugins',
  integrations: 'Integrations',
};

function webRows({ inventory, survey }: Wizard, columns: Columns): ScanRow[] {
  if (survey.trees.length === 0) return [];
  const records = inventory.publicInformation.toSorted(
    (a, b) => Number(a.status === 'not-checked') - Number(b.status === 'not-checked'),
  );
  return records.map((record) => {
    const { category, source, status, url, queries = [] } = record;
    const facts = recordFacts(record);
    const isDeclared = source === 'declared' && status === 'unconfirmed';
    const verdict = status !== 'found' && !isDeclared && STATUS_LABELS[status].toLowerCase();
    const detail = present([verdict, ...(isDeclared ? [] : facts), url?.replace(/^https?:\/\//, '')]).join(', ');
    const evidence = (): string[] =>
      present([
        `${CATEGORY_LABELS[category]} (${source}): ${STATUS_LABELS[status]}`,
        url,
        ...facts,
        ...queries.map((query) => `Left to search: ${query}`),
      ]);
    return row(
      columns,
      STATUS_MARKS[status],
      category === 'registry' ? source : SHORT_CATEGORIES[category],
      detail,
      evidence,
    );
  });
}

const OWNERS = { target: 'this project', other: 'not this project', unknown: 'owner unknown' };

function serviceRows({ inventory: { services }, survey }: Wizard, columns: Columns): ScanRow[] {
  if (!survey.services) return [];
  const { listening, processes, containers, declaredPorts } = services;
  const engines = (['docker', 'podman', 'compose'] as const).map((engine) => {
    const state = { available: 'available', missing: 'not installed', 'not-responding': 'not responding' }[
      containers[engine] ?? 'missing'
    ];
    const name = { docker: 'Docker', podman: 'Podman', compose: 'Compose' }[engine];
    return row(columns, containers[engine] === 'available' ? MARKS.found : MARKS.absent, name, state, () => [
      `${name}: ${state}`,
    ]);
  });
  return present([
    ...listening.map(({ port, owner, state, service, address, url }) =>
      row(
        columns,
        owner === 'target' ? MARKS.found : MARKS.unknown,
        `Port ${port}`,
        owner === 'target' ? state : `${OWNERS[owner]}, ${state}`,
        () => present([`${service} on ${address}, port ${port}`, `Owner: ${OWNERS[owner]}`, `Contact: ${state}`, url]),
      ),
    ),
    ...survey.services.unknown.map(({ subject, reason }) =>
      row(columns, MARKS.unknown, 'Not known', reason, () => [`${subject}: ${reason}`]),
    ),
    listening.length + survey.services.unknown.length === 0 &&
      row(columns, MARKS.absent, 'Listening', 'nothing', () => [
        'Nothing listens on a port of this project, or on a common one.',
      ]),
    processes.length > 0 &&
      row(columns, MARKS.found, 'Processes', processes.map(({ program }) => program).join(' '), () =>
        processes.map(({ pid, program }) => `${program} (pid ${pid})`),
      ),
    ...containers.running.map(({ name, state, engine, ports }) =>
      row(columns, MARKS.found, 'Container', `${name}, ${state}`, () => [
        `${name} in ${engine}: ${state}`,
        ...ports.map((port) => `Port ${port}`),
      ]),
    ),
    declaredPorts.length > 0 &&
      row(columns, MARKS.found, 'Declares', declaredPorts.join(' '), () => declaredPorts.map((port) => `Port ${port}`)),
    // Their state is not known until they have answered.
    ...(survey.phases.services === 'running' && containers.docker === 'missing' ? [] : engines),
  ]);
}

function derivedRows({ inventory: { derived }, survey }: Wizard, columns: Columns): ScanRow[] {
  if (survey.phases.derived === 'waiting') return [];
  if (derived.length === 0)
    return [
      {
        title: 'Derived',
        line: [MARKS.absent, faint('No bundle, binary or schema')],
        evidence: () => ['There is nothing to beautify, decompile or extract.'],
      },
    ];
  const wide = { ...columns, label: Math.max(columns.label, Math.min(15, Math.floor(columns.width / 2))) };
  return [...groupBy(derived, ({ kind, method }) => kind + method).values()].map((group) => {
    const [{ kind, method, quality, tool, toolInstalled }] = group;
    const toolLine = tool && `${tool} is ${toolInstalled ? '' : 'not '}installed`;
    const detail = `${grouped(group.length)}  ${toolInstalled ? group[0].path : `needs ${tool}`}`;
    return row(wide, MARKS.found, DERIVED_LABELS[kind], detail, () =>
      present([`Method: ${method}`, `Expected quality: ${quality}`, toolLine, ...group.map(({ path }) => path)]),
    );
  });
}

const ROWS: Record<Phase, (wizard: Wizard, columns: Columns) => ScanRow[]> = {
  filesystem: filesystemRows,
  web: webRows,
  services: serviceRows,
  derived: derivedRows,
};

export function scanRows(phase: Phase, wizard: Wizard, width: number): ScanRow[] {
  return ROWS[phase](wizard, { width, label: width < 50 ? (phase === 'web' ? 12 : 10) : 16 });
}

import {
  CATEGORY_LABELS,
  DERIVED_LABELS,
  isOnlyDeclared,
  recordFacts,
  shownRecords,
  sourceLabel,
  statusLabel,
} from '../../../inventory/labels.ts';
import { isProtocol } from '../../../survey/runtime/known-services.ts';
import type { EngineStatus } from '../../../survey/runtime/services.ts';
import type { Phase } from '../../../survey/survey.ts';
import type { PublicRecord, PublicStatus } from '../../../survey/web/public-record.ts';
import { groupBy, present } from '../../../text/lists.ts';
import { counted, grouped } from '../../../text/wording.ts';
import type { Wizard } from '../../store.ts';
import { faint, type Span } from '../../widgets/line.ts';
import type { Area } from '../../widgets/pane.tsx';
import { filesystemRows } from './filesystem-rows.ts';
import { type Columns, MARKS, row, type ScanRow } from './row.ts';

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

function titleOf(record: PublicRecord): string {
  return record.category === 'registry' ? sourceLabel(record) : SHORT_CATEGORIES[record.category];
}

const BEST_FIRST: PublicStatus[] = ['found', 'unconfirmed', 'unknown', 'namesake', 'absent'];

function evidenceOf(record: PublicRecord): string[] {
  const heading = `${CATEGORY_LABELS[record.category]} (${sourceLabel(record)}): ${statusLabel(record)}`;
  return present([heading, record.url, ...recordFacts(record)]);
}

/** Several services answer for one category. The row shows the best answer, and its evidence all of them. */
function answerRow(group: [PublicRecord, ...PublicRecord[]], columns: Columns): ScanRow {
  const rank = ({ status }: PublicRecord): number => BEST_FIRST.indexOf(status);
  const best = group.reduce((a, b) => (rank(b) < rank(a) ? b : a));
  const facts = recordFacts(best);
  // The mark already says found or absent.
  const isPlain = best.status === 'found' || (best.status === 'absent' && facts.length > 0);
  const summary = present([!isPlain && statusLabel(best).toLowerCase(), facts.join(', ')]).join(': ');
  const detail = present([!isOnlyDeclared(best) && summary, best.url?.replace(/^https?:\/\//, '')]).join(', ');
  return row(columns, STATUS_MARKS[best.status], titleOf(best), detail, () => group.flatMap(evidenceOf));
}

function pendingRow(title: string, group: PublicRecord[], columns: Columns): ScanRow {
  const names = present(group.map(({ name }) => name));
  const detail = present([names.length > 1 ? counted(names.length, 'package') : names[0], 'not checked']).join(', ');
  return row(columns, MARKS.unknown, title, detail, () =>
    group.flatMap((record) => [
      ...recordFacts(record),
      ...(record.queries ?? []).map((query) => `Left to search: ${query}`),
    ]),
  );
}

function webRows({ inventory, survey }: Wizard, columns: Columns): ScanRow[] {
  if (survey.trees.length === 0) return [];
  const { answered, pending } = shownRecords(inventory.publicInformation);
  const groups = groupBy(answered, (record) => `${titleOf(record)} ${record.name}`);
  return [
    ...[...groups.values()].map((group) => answerRow(group, columns)),
    ...[...groupBy(pending, titleOf)].map(([title, group]) => pendingRow(title, group, columns)),
  ];
}

const OWNERS = { target: 'this project', other: 'not this project', unknown: 'owner unknown' };

const ENGINE_LABELS: Record<EngineStatus, string> = {
  available: 'available',
  missing: 'not installed',
  'not-responding': 'not responding',
};

function serviceRows({ inventory: { services }, survey }: Wizard, columns: Columns): ScanRow[] {
  if (!survey.services) return [];
  const { listening, processes, containers, declaredPorts } = services;
  const programs = [...groupBy(processes, ({ program }) => program)].map(([program, { length }]) =>
    length > 1 ? `${program} (${length})` : program,
  );
  const engines = (['docker', 'podman', 'compose'] as const).map((engine) => {
    const state = ENGINE_LABELS[containers[engine] ?? 'missing'];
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
        present([owner !== 'target' && OWNERS[owner], isProtocol(service) && service, state]).join(', '),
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
      row(columns, MARKS.found, 'Processes', programs.join(', '), () =>
        processes.map(({ pid, program }) => `${program} (pid ${pid})`),
      ),
    ...[...containers.running, ...containers.stopped].map(({ name, state, engine, ports }, place) =>
      row(
        columns,
        place < containers.running.length ? MARKS.found : MARKS.absent,
        'Container',
        `${name}, ${state}`,
        () => [`${name} in ${engine}: ${state}`, ...ports.map((port) => `Port ${port}`)],
      ),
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

export function scanRows(phase: Phase, wizard: Wizard, area: Area): ScanRow[] {
  return ROWS[phase](wizard, {
    ...area,
    label: area.width < 34 ? 10 : area.width < 50 ? 12 : area.width < 100 ? 16 : 24,
  });
}

/** How many rows each phase has to show. Saying only "not checked" or "none" takes no pane. */
export function rowsNeeded(wizard: Wizard, area: Area): Record<Phase, number> {
  const { publicInformation, derived } = wizard.inventory;
  const count = (phase: Phase): number => scanRows(phase, wizard, area).length;
  return {
    filesystem: count('filesystem'),
    web: shownRecords(publicInformation).answered.some((record) => !isOnlyDeclared(record)) ? count('web') : 0,
    services: count('services'),
    derived: derived.length > 0 ? count('derived') : 0,
  };
}

// What lies outside the target's files: on the web, and running on this machine.

import { present, unique } from '../../text/lists.ts';
import { code, codeList, escaped, section, table } from '../../text/markdown.ts';
import { counted, shortList } from '../../text/wording.ts';
import type { Inventory } from '../inventory.ts';
import { CATEGORY_LABELS, recordFacts, shownRecords, sourceLabel, statusLabel } from '../labels.ts';
import { shortTable } from './short-table.ts';

export function publicInformation({ publicInformation: records, phases }: Inventory): string {
  const { answered, pending } = shownRecords(records);
  const rows = answered.map((record) => [
    CATEGORY_LABELS[record.category] + (record.source === 'declared' ? '' : ` (${sourceLabel(record)})`),
    present([statusLabel(record), record.url && code(record.url)]).join(' — '),
    escaped(recordFacts(record).join(', ')),
  ]);
  const categories = unique(pending.map(({ category }) => CATEGORY_LABELS[category]));
  const reasons = unique(present(pending.map(({ note }) => note)));
  const why =
    phases.web === 'skipped'
      ? '`discover --web` looks'
      : escaped(reasons.slice(0, 2).join('; ')) || 'No service was asked about these';
  const queries = unique(records.flatMap((record) => record.queries ?? []));
  const headings = ['Category', 'Availability', 'Notes'];
  const unasked = answered.length > 0 ? `${categories.join(', ')}: not checked.` : 'Not checked.';
  return section(
    '## Public Information (Web Search)',
    shortTable(headings, rows, 44),
    pending.length > 0 && `${unasked} ${why}.`,
    queries.length > 0 && `**Searches for an agent:** ${codeList(queries, 20)}`,
  );
}

const OWNERS = { target: 'This project', other: 'Something else', unknown: 'Not known' };

export function runningServices({ services }: Inventory): string {
  const { listening, processes } = services;
  const rows = listening.map(({ port, service, state, owner, openApi }) => [
    String(port),
    escaped(service),
    escaped(state) + (openApi ? `; serves OpenAPI at ${code(openApi)}` : ''),
    OWNERS[owner],
  ]);
  const running = processes.map(({ pid, program }) => `${program} (pid ${pid})`);
  return section(
    '## Running Services',
    shortTable(['Port', 'Service', 'Health', 'Owner'], rows, 16),
    running.length > 0 && `**Its processes:** ${escaped(shortList(running, 8))}`,
  );
}

const ENGINE_STATES = {
  available: 'Yes',
  missing: 'No (not installed)',
  'not-responding': 'No (installed, but not responding)',
};

export function containerRuntime({ availability, services: { containers, composeFiles } }: Inventory): string {
  const stateOf = (engine: 'docker' | 'podman' | 'compose'): string =>
    containers[engine] ? ENGINE_STATES[containers[engine]] : 'Not checked';
  const runBy = (wanted: string): string => {
    const own = [...containers.running, ...containers.stopped].filter(({ engine }) => engine === wanted);
    return escaped(
      shortList(
        own.map(({ name, state, ports }) => `${name} (${[state, ...ports].join(', ')})`),
        8,
      ),
    );
  };
  const stacks = composeFiles.map(
    ({ path, services }) =>
      `${code(path)} with ${counted(services.length, 'service')} (${escaped(
        shortList(
          services.map(({ name }) => name),
          5,
        ),
      )})`,
  );
  const rows = [
    ['Docker', stateOf('docker'), runBy('docker')],
    ['Podman', stateOf('podman'), runBy('podman')],
    ['Docker Compose', stateOf('compose'), shortList(stacks, 3)],
  ];
  if (rows.some(([, , own]) => own))
    return section('## Container Runtime', table(['Runtime', 'Available', 'Target Containers'], rows));
  // An engine matters only where there is something to run.
  const matters = containers.docker !== null && availability.runtime.status === 'available';
  return section('## Container Runtime', matters && rows.map(([engine, state]) => `${engine}: ${state}.`).join(' '));
}

import { matcher } from '../../knowledge/names.ts';
import { ENV_EXAMPLES } from '../../knowledge/topics/settings/files.ts';
import { groupBy, present } from '../../text/lists.ts';
import { bullets, code, codeList, escaped, paragraphs, section } from '../../text/markdown.ts';
import { nameOf } from '../../text/paths.ts';
import { counted, shortList } from '../../text/wording.ts';
import type { Inventory } from '../inventory.ts';
import { BASIS_LABELS, NEED_LABELS } from '../labels.ts';
import { field } from './front.ts';
import { compactTable } from './short-table.ts';

const MOST_STEPS = 15;
const ENV_EXAMPLE = matcher(ENV_EXAMPLES, true);
const MOST_VARIABLES = 12;

/** The steps from a fresh checkout to passing tests, each with its basis. It has no heading, and is empty with no step. */
export function setupSteps({ setup, unknown }: Pick<Inventory, 'setup' | 'unknown'>): string {
  if (setup.length === 0) return '';
  const steps = setup
    .slice(0, MOST_STEPS)
    .map(({ command, basis, path }, place) => `${place + 1}. ${code(command)} (${BASIS_LABELS[basis]}, ${code(path)})`);
  const isFromPipeline = setup.some(({ basis }) => basis === 'ci');
  const unread = unknown.filter(({ isTaskFile }) => isTaskFile).map(({ subject }) => subject);
  return paragraphs(
    `From the target's root; untried${isFromPipeline ? '' : ', and from no pipeline'}.`,
    unread.length > 0 &&
      `The tasks in ${codeList(unread, 3)} could not be read. A command marked as convention is only what is usual, and the project's own may differ.`,
    steps.join('\n'),
    setup.length > MOST_STEPS &&
      `${counted(setup.length - MOST_STEPS, 'more step is', 'more steps are')} in \`inventory.json\`.`,
  );
}

export function setup(inventory: Inventory): string {
  return section('## Set-up', setupSteps(inventory));
}

function runtimeVersions({ runtimes }: Inventory): string {
  const versions = [...groupBy(runtimes, ({ name }) => name)].map(([name, all]) => {
    const pins = all.map(({ version, path }) => `${code(version)} (${code(path)})`);
    return `${name} ${shortList(pins, 2)}`;
  });
  return versions.join('; ');
}

function serviceTable({ backingServices, components }: Inventory): string {
  const rank = (need: string | undefined): number => ['default', undefined, 'test', 'optional'].indexOf(need);
  const rows = backingServices
    .toSorted((a, b) => rank(a.need) - rank(b.need))
    .map(({ name, software, need, ports, path }) => {
      const users = components.filter((user) => user.backingServices.includes(name)).map((user) => user.name);
      return [
        escaped(name === software ? name : `${name} (${software})`),
        need ? NEED_LABELS[need] : '',
        shortList(ports.map(String), 4),
        components.length > 1 ? escaped(shortList(users, 3)) : '',
        code(path),
      ];
    });
  return compactTable(['Backing Service', 'Need', 'Ports', 'Used by', 'Named in'], rows, 10);
}

export function needs(inventory: Inventory): string {
  // An example file holds those that the project expects a newcomer to set.
  const rank = ({ path }: { path: string }): number => Number(!ENV_EXAMPLE.test(nameOf(path)));
  const names = inventory.environment.toSorted((a, b) => rank(a) - rank(b)).map(({ name }) => name);
  const variables = codeList(names, MOST_VARIABLES) + (names.length > MOST_VARIABLES + 1 ? ' in `inventory.json`' : '');
  return section(
    '## What It Needs',
    bullets(present([field('Runtimes', runtimeVersions(inventory)), field('Variables that it reads', variables)])),
    serviceTable(inventory),
  );
}

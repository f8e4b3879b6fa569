import { CONTRACT_TYPES } from '../../knowledge/contracts/contract-types.ts';
import { groupBy, present, sortedBy, sum, unique } from '../../text/lists.ts';
import { codeList, escaped, section } from '../../text/markdown.ts';
import { depthOf, shallowFirst } from '../../text/paths.ts';
import { counted, grouped, shortList } from '../../text/wording.ts';
import { contractKey } from '../contract-versions.ts';
import type { Inventory } from '../inventory.ts';
import { DERIVED_LABELS, DOC_LABELS } from '../labels.ts';
import { compactTable, shortTable } from './short-table.ts';

type Doc = Inventory['docs'][number];

export function pathList(items: readonly { path: string }[], most: number): string {
  return codeList(
    items.map(({ path }) => path),
    most,
  );
}

function docNotes(docs: [Doc, ...Doc[]]): string {
  const [lines, files] = [sum(docs, (doc) => doc.lines ?? 0), sum(docs, (doc) => doc.files ?? 0)];
  const depth =
    docs.length === 1 && docs[0].type === 'readme' && (lines >= 200 ? 'comprehensive' : lines < 30 && 'brief');
  const inAll = docs.length > 1 ? ' in all' : '';
  const generators = unique(present(docs.map(({ generator }) => generator)));
  return present([
    files > 0 && counted(files, 'page') + inAll,
    lines > 0 && counted(lines, 'line') + inAll,
    depth,
    ...generators,
  ]).join(', ');
}

export function documentation({ docs }: Inventory): string {
  const order = Object.keys(DOC_LABELS);
  const guidesAtTop = docs.filter(({ type, path }) => type === 'guide' && depthOf(path) === 0).length;
  // What stands at the top has a row of its own; the rest is gathered by type.
  const standsAlone = ({ type, path }: Doc): boolean =>
    depthOf(path) === 0 && type !== 'man' && (type !== 'guide' || guidesAtTop <= 6);
  const ranked = sortedBy(shallowFirst(docs), ({ type }) => String(order.indexOf(type)));
  const rows = [...groupBy(ranked, (doc) => (standsAlone(doc) ? doc.path : doc.type)).values()].map((group) => [
    DOC_LABELS[group[0].type] + (group.length > 1 ? ` (${grouped(group.length)})` : ''),
    pathList(group, 3),
    docNotes(group),
  ]);
  return section('## Documentation', compactTable(['Type', 'Location', 'Notes'], rows, 16));
}

const CATEGORY_ORDER = ['manifest', 'build', 'ci', 'lint', 'env'];

export function configuration({ config, components, sensitive, services }: Inventory): string {
  const ranked = sortedBy(shallowFirst(config), ({ category }) => String(CATEGORY_ORDER.indexOf(category)));
  const groups = [...groupBy(ranked, ({ purpose }) => purpose)];
  const isNew = config.some(({ path }) => !components.some(({ manifest }) => manifest === path));
  const rows = (isNew ? groups : []).map(([purpose, files]) => [pathList(files, 3), escaped(purpose)]);
  const { declaredPorts } = services;
  const ports = declaredPorts.length > 0 && `**Ports that it declares:** ${shortList(declaredPorts.map(String), 20)}`;
  const secrets =
    sensitive.length > 0 && `**Likely secrets** (judged by name, never opened): ${codeList(sensitive, 8)}`;
  return section('## Configuration and Build', compactTable(['File', 'Purpose'], rows, 24), ports, secrets);
}

export function contracts(inventory: Inventory): string {
  const own = inventory.contracts.filter(({ role }) => role === 'own');
  const ranked = [...shallowFirst(own), ...inventory.contracts.filter(({ role }) => role !== 'own')];
  // Versions of one contract share a row. So do samples, fixtures, and types that come in crowds.
  const crowded = new Set(
    [...groupBy(own, ({ type }) => type)]
      .filter(([, all]) => unique(all.map(contractKey)).length > 5)
      .map(([type]) => type),
  );
  const groups = groupBy(ranked, (contract) =>
    contract.role === 'own' && !crowded.has(contract.type)
      ? contractKey(contract)
      : `${contract.role} ${contract.type}`,
  );
  const rows = [...groups.values()].map((group) => {
    const [{ type, role }] = group;
    const isOneContract = role === 'own' && !crowded.has(type);
    const largest = group.reduce((a, b) => (b.lines > a.lines ? b : a));
    const versions = unique(present(group.map(({ version }) => version))).sort();
    const notes = isOneContract
      ? [
          largest.title,
          counted(largest.lines, 'line'),
          largest.extent,
          group.length > 1 && `the largest of ${group.length} versions`,
        ]
      : [
          counted(group.length, role === 'own' ? 'file' : role),
          `${counted(
            sum(group, ({ lines }) => lines),
            'line',
          )} in all`,
        ];
    const files = isOneContract ? [largest, ...group.filter((other) => other !== largest)] : group;
    return [
      escaped(`${CONTRACT_TYPES[type].label} ${versions.slice(0, 3).join(', ')}`.trim()),
      pathList(files, role === 'own' ? 2 : 1),
      escaped(present(notes).join(', ')),
    ];
  });
  return section('## Machine-Readable Contracts', shortTable(['Type', 'File', 'Notes'], rows, 20));
}

export function versionControl({ versionControl: git }: Inventory): string {
  if (!git) return '';
  const facts = [
    counted(git.commits, 'commit') + (git.shallow ? ' (a shallow clone: the real history is longer)' : ''),
    git.first && (git.first === git.last ? git.first : `${git.first} to ${git.last}`),
    counted(git.contributors, 'contributor') + (git.bots > 0 ? ` and ${counted(git.bots, 'bot')}` : ''),
    git.branches > 1 && counted(git.branches, 'branch', 'branches'),
    git.tags > 0 && counted(git.tags, 'tag') + (git.latestTag ? ` (latest: ${escaped(git.latestTag)})` : ''),
    git.platform ? `on ${escaped(git.platform)}` : 'no remote',
  ];
  return section('## Version Control', `${git.vcs}: ${present(facts).join(', ')}.`);
}

const MAKING = { waiting: '`discover make derived`', made: "Made, in the workspace's `derived/`" };

export function derivedSources({ derived }: Inventory): string {
  const rows = [
    ...groupBy(derived, ({ kind, method, quality, state }) => `${kind} ${method} ${quality} ${state}`).values(),
  ].map((group) => {
    const [{ kind, method, quality, tool, toolInstalled, state }] = group;
    const entryPoints = group.filter(({ isEntryPoint }) => isEntryPoint);
    const entries =
      entryPoints.length > 0 && group.length > 1
        ? `; ${counted(entryPoints.length, 'entry point')}: ${pathList(entryPoints, 2)}`
        : '';
    const toolState = state
      ? MAKING[state]
      : tool === null
        ? 'None needed'
        : `${tool}: ${toolInstalled ? 'installed' : 'not installed'}`;
    return [`${DERIVED_LABELS[kind]} from ${pathList(group, 2)}${entries}`, escaped(method), quality, toolState];
  });
  return section(
    '## Derived Sources (Can Be Created)',
    shortTable(['Source', 'Method', 'Expected Quality', 'Tool'], rows, 14),
  );
}

// What a reader must know before anything else: what this is, what there is, and what is off-limits.
import { SOURCE_TYPES } from '../../decisions/decisions.ts';
import { PHASES } from '../../survey/survey.ts';
import { groupBy, present } from '../../text/lists.ts';
import { bullets, code, codeList, escaped, paragraphs, section, table } from '../../text/markdown.ts';
import { shallowFirst } from '../../text/paths.ts';
import { capitalised, counted } from '../../text/wording.ts';
import type { Inventory } from '../inventory.ts';
import { keyFindings } from '../key-findings.ts';

export function field(label: string, value: string | false | null | undefined): string | undefined {
  return value ? `**${label}:** ${value}` : undefined;
}

function phasesLine({ phases }: Inventory): string {
  const numbers = (state: string): string =>
    PHASES.flatMap((phase, index) => (phases[phase] === state ? index + 1 : [])).join(', ');
  const others = present(['partial', 'skipped'].map((state) => numbers(state) && `${state}: ${numbers(state)}`));
  return `${numbers('done') || 'none'}${others.length > 0 ? ` (${others.join('; ')})` : ''}`;
}

export function isRuleForAgents({ kind }: { kind: string }): boolean {
  return kind === 'instructions' || kind === 'policy';
}

export function lead(inventory: Inventory): string {
  const { name, description } = inventory.target;
  const said = description?.slice(0, 300) ?? '';
  const opensWithName = said.toLowerCase().startsWith(`${name.toLowerCase()} is `);
  const rest = opensWithName ? said.slice(name.length) : said && `: ${said}`;
  const title = `**${escaped(name.trim())}**${escaped(rest)}`;
  return paragraphs(title, escaped(keyFindings(inventory)));
}

export function metadata(inventory: Inventory): string {
  const { target, versionControl, agentFiles } = inventory;
  const rules = shallowFirst(agentFiles.filter(isRuleForAgents)).map(({ path }) => path);
  const tooling = [
    ...groupBy(
      agentFiles.filter((file) => !isRuleForAgents(file)),
      ({ kind }) => kind,
    ),
  ];
  const fields = [
    field('Target', escaped(target.name)),
    field('Also known as', escaped(target.aliases.join(', '))),
    field('Version', target.version && escaped(target.version)),
    field('Programs', codeList(target.programs ?? [], 8)),
    field('Origin', target.origin && code(target.origin)),
    field('Target path', code(target.path)),
    field('Commit', versionControl?.commit && code(versionControl.commit)),
    field('Licence', target.licence && escaped(target.licence)),
    field('Rules for agents (read these first)', codeList(rules, 6)),
    field('Agent tooling', tooling.map(([kind, files]) => counted(files.length, `${kind} file`)).join(', ')),
    field('Date', inventory.date),
    field('Phases completed', phasesLine(inventory)),
  ];
  return section('## Metadata', bullets(present(fields)));
}

export function sourceAvailability({ availability }: Inventory): string {
  const rows = SOURCE_TYPES.map((type) => [
    type,
    availability[type].checked ? availability[type].status : 'not checked',
    availability[type].checked ? escaped(capitalised(availability[type].why)) : 'Nobody looked',
  ]);
  return section('## Source Availability', table(['Source Type', 'Status', 'Why'], rows));
}

const GONE = ' (**no longer matches anything**: what it covered is off-limits under any new name too)';

export function exclusions(inventory: Inventory): string {
  const rows = inventory.exclusions.map(({ kind, item, reason, isGone }) => [
    kind === 'type' ? `${code(item)} (the whole source type)` : `${code(item)}${isGone ? GONE : ''}`,
    escaped(reason) || 'No reason given',
  ]);
  return section(
    '## Exclusions (User-Specified)',
    rows.length > 0 && '**Off-limits to every agent.** Do not read, run, contact or analyse these, by any route.',
    table(['Item', 'Reason'], rows),
  );
}

export function notes(inventory: Inventory): string {
  // At the start of a bullet, these would open a heading, a quotation or another list.
  const lines = inventory.notes.map((note) => escaped(note).replace(/^(\d+(?=[.)](?: |$))|(?=[#>+-]))/, '$1\\'));
  return section('## Notes (User-Specified)', bullets(lines));
}

const ROLE_LABELS = {
  instance: 'Deployed instance',
  docs: 'Documentation',
  contracts: 'Contract',
  tests: 'Tests',
  community: 'Community content',
  sdk: 'SDK',
};

export function additions(inventory: Inventory): string {
  const rows = inventory.additions.map(({ kind, item, role, reason, credential, origin }) => [
    code(item),
    kind === 'credential'
      ? 'Name of a variable that holds a credential'
      : role
        ? ROLE_LABELS[role]
        : 'Scanned with the target',
    present([
      escaped(reason),
      origin && `From ${code(origin)}`,
      credential && `Credential in ${code(credential)}`,
    ]).join('. '),
  ]);
  return section('## Additions (User-Specified)', table(['Item', 'What It Is', 'Notes'], rows));
}

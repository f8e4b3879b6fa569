import { basename } from 'node:path';
import type { Gap } from '../../inventory/gaps/gap.ts';
import { present } from '../../text/lists.ts';
import { counted } from '../../text/wording.ts';
import type { CatalogEntry } from '../catalog/artifact.ts';
import type { Discrepancy } from '../sync/discrepancy.ts';
import type { SyncStatus } from '../sync/status.ts';

function described(discrepancy: Discrepancy): string {
  const { kind } = discrepancy;
  if (discrepancy.type === 'count')
    return `${discrepancy.group ? `Its ${discrepancy.group} group` : 'It'} says ${counted(discrepancy.documented, kind)}, not ${discrepancy.discovered}.`;
  if (discrepancy.type === 'renamed') return `The ${kind} ${discrepancy.from} seems to be ${discrepancy.name} now.`;
  return `The ${kind} ${discrepancy.name} is ${discrepancy.type === 'missing' ? 'not listed' : 'listed, but gone'}.`;
}

function drift(path: string, discrepancies: Discrepancy[]): Gap {
  const omitted = discrepancies.filter(({ type }) => type === 'missing').length;
  const isOnlyOmission = omitted > 0 && discrepancies.every(({ type }) => type === 'missing' || type === 'count');
  return {
    id: 'claude-md-drift',
    kind: 'tooling',
    title: isOnlyOmission
      ? `${basename(path)} omits ${counted(omitted, 'tool')}`
      : `${basename(path)} is out of step with the tools`,
    why: `Agents and teammates read ${path} to learn which skills, agents and commands there are.`,
    evidence: discrepancies.map(described),
    advice: 'discover sync shows the change and asks before it makes it.',
    canSync: true,
  };
}

function brokenFrontmatter(entries: CatalogEntry[]): Gap {
  return {
    id: 'broken-frontmatter',
    kind: 'tooling',
    consequence: 'weaken',
    title: `Frontmatter to mend in ${counted(entries.length, 'file')}`,
    why: 'Claude Code may drop such an agent, or load a skill without the description that would trigger it.',
    evidence: entries.flatMap(({ path, warnings }) => warnings.map((warning) => `${path}: ${warning}`)),
    advice: 'Mend what the evidence names.',
    recheck: 'tooling',
  };
}

export function upkeepGaps(entries: CatalogEntry[], sync: SyncStatus | undefined): Gap[] {
  const broken = entries.filter(({ warnings }) => warnings.length > 0);
  return present([
    sync && !sync.inSync && drift(sync.path, sync.discrepancies),
    broken.length > 0 && brokenFrontmatter(broken),
  ]);
}

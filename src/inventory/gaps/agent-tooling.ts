import { join } from 'node:path';
import { type CatalogEntry, isCallable } from '../../agents/catalog/artifact.ts';
import type { Discrepancy } from '../../agents/sync/discrepancy.ts';
import { forwardSlashes, inventoryPath } from '../../target/target.ts';
import { present } from '../../text/lists.ts';
import { counted } from '../../text/wording.ts';
import type { Facts, Gap } from './gap.ts';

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
    title: isOnlyOmission ? `CLAUDE.md omits ${counted(omitted, 'tool')}` : 'CLAUDE.md is out of step with the tools',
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
    title: `Frontmatter to mend in ${counted(entries.length, 'file')}`,
    why: 'Claude Code may drop such an agent, or load a skill without the description that would trigger it.',
    evidence: entries.flatMap(({ path, warnings }) => warnings.map((warning) => `${path}: ${warning}`)),
  };
}

/** Only the project's own tools count, as these gaps are written to a workspace that people commit. */
export function agentToolingGaps({ survey: { tooling, target }, offLimits }: Facts): Gap[] {
  if (!tooling) return [];
  const { catalog, sync } = tooling;
  const isHidden = (path: string): boolean => offLimits.boundary.hides(inventoryPath(target, forwardSlashes(path)));
  const own = catalog.entries.filter((entry) => entry.scope === 'project' && isCallable(entry));
  const visible = own.filter(({ inner }) => !isHidden(inner.file));
  const broken = visible.filter(({ warnings }) => warnings.length > 0);
  const hasDrift = sync && !sync.inSync && visible.length === own.length && !isHidden(join(catalog.project, sync.path));
  return present([hasDrift && drift(sync.path, sync.discrepancies), broken.length > 0 && brokenFrontmatter(broken)]);
}

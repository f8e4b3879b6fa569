import { present, unique } from '../../text/lists.ts';
import { counted } from '../../text/wording.ts';
import type { PlannedRow } from '../dispatch/rows.ts';
import type { VisibleAgentTooling } from '../visible/agent-tooling.ts';
import type { Gap } from './gap.ts';

/** One gap for all the skills that the dispatch mapping names and the project lacks, under an id that never changes. */
export function missingSkills(tooling: VisibleAgentTooling | undefined, rows: PlannedRow[]): Gap[] {
  const named = unique(rows.flatMap(({ row, state }) => (state === 'on' ? present([row.skill, row.handoff]) : [])));
  const missing = named.flatMap((skill) => {
    const finding = tooling?.missingSkills.get(skill);
    return finding ? { skill, ...finding } : [];
  });
  const [first] = missing;
  if (!first) return [];
  const steps = missing.flatMap(({ install, advice }) => (install.length > 0 ? install : present([advice])));
  return [
    {
      id: 'missing-skills',
      kind: 'tooling',
      title:
        missing.length === 1
          ? `Skill ${first.skill} is missing`
          : `${counted(missing.length, 'dispatch skill')} are missing`,
      why: 'The dispatch mapping tells agents to work with these skills, and Claude Code does not have them here.',
      evidence: missing.map(({ skill, verdict, why }) => `${verdict ?? 'Not checked'}: ${skill}. ${why}`),
      advice: unique(steps).join('\n') || undefined,
    },
  ];
}

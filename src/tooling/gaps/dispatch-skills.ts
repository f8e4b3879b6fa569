import type { PlannedRow } from '../../inventory/dispatch/rows.ts';
import { BUILT_IN_TABLE, skillsOf } from '../../inventory/dispatch/table.ts';
import type { Gap } from '../../inventory/gaps/gap.ts';
import { present, unique } from '../../text/lists.ts';
import { counted } from '../../text/wording.ts';
import type { MissingSkills } from '../scout/dispatch-skills.ts';

/** One gap for all the skills that the dispatch mapping names and the project lacks, under an id that never changes. */
export function missingSkillGaps(tooling: MissingSkills, rows: PlannedRow[]): Gap[] {
  const named = unique(rows.flatMap(({ row, state }) => (state === 'on' ? present([row.skill, row.handoff]) : [])));
  const missing = named.flatMap((skill) => {
    const finding = tooling.missingSkills.get(skill);
    return finding ? { skill, ...finding } : [];
  });
  const [first] = missing;
  if (!first) return [];
  const hasFile = (skill: string): boolean => tooling.skillFiles.has(skill);
  const [one, many] = missing.every(({ skill }) => hasFile(skill))
    ? ['does not load', 'do not load']
    : ['is missing', 'are missing'];
  const builtIn = skillsOf(BUILT_IN_TABLE).map(({ name }) => name);
  const steps = missing.flatMap(({ install, advice }) => (install.length > 0 ? install : present([advice])));
  return [
    {
      id: 'missing-skills',
      kind: 'tooling',
      // Few projects have the built-in skills. One that the user named is expected to be there.
      consequence: missing.every(({ skill }) => builtIn.includes(skill)) ? 'none' : 'weaken',
      recheck: 'tooling',
      title:
        missing.length === 1 ? `Skill ${first.skill} ${one}` : `${counted(missing.length, 'dispatch skill')} ${many}`,
      why: "The dispatch mapping names these skills, and Claude Code does not load them here. The packets' briefs work with no skill at all.",
      evidence: missing.map(({ skill, verdict, why }) =>
        hasFile(skill)
          ? `Not loaded: ${skill}. ${why} The briefs point to the file.`
          : `${verdict ?? 'Not checked'}: ${skill}. ${why}`,
      ),
      advice: unique(steps).join('\n') || undefined,
    },
  ];
}

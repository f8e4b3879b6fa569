import { type Decisions, type GapAnswer, NO_DECISIONS, type SourceType } from '../decisions/decisions.ts';
import type { Survey } from '../survey/survey.ts';
import { cached } from '../text/cached.ts';
import { availabilityOf } from './availability.ts';
import { derivedSourcesOf } from './derived.ts';
import { type Materials, materialsOf, materialsOfType } from './dispatch/materials.ts';
import { type PlannedRow, planDispatch } from './dispatch/rows.ts';
import { BUILT_IN_TABLE, type DispatchTable } from './dispatch/table.ts';
import { byConsequence, type Gap, type GapFacts, type ToolingGaps } from './gaps/gap.ts';
import { findGaps } from './gaps/rules.ts';
import { visibleSurvey } from './visible/visible.ts';

export interface AnsweredGap extends Gap {
  answer: GapAnswer | undefined;
}

/** All that follows from a survey and the user's decisions. */
export interface Assessment extends GapFacts {
  decisions: Decisions;
  materials: Materials;
  gaps: AnsweredGap[];
  rows: PlannedRow[];
  /** Where the dispatch mapping's skills lie, by name. */
  skillFiles: ReadonlyMap<string, string>;
}

const unrestricted = new WeakMap<Survey, Materials>();

/** What there would be if the user had decided nothing. It holds for as long as the survey does. */
function unrestrictedMaterials(survey: Survey): Materials {
  return cached(unrestricted, survey, () => materialsOf(visibleSurvey(survey, NO_DECISIONS)));
}

/** Survey, visible survey, materials, availability, gaps, dispatch. Pure, and quick enough for every key press. */
export function assess(
  survey: Survey,
  decisions: Decisions,
  table: DispatchTable = BUILT_IN_TABLE,
  tooling: readonly ToolingGaps[] = [],
): Assessment {
  const visible = visibleSurvey(survey, decisions);
  const { excludedTypes, findings } = visible;
  const materials = materialsOf(visible);
  const isThereWithoutExclusions = (type: SourceType): boolean =>
    decisions.exclusions.length > 0 && materialsOfType(unrestrictedMaterials(survey), type).length > 0;
  const derivable = {
    ...findings,
    ...(excludedTypes.has('binary') && { binaries: [] }),
    ...(excludedTypes.has('source') && { assets: [] }),
  };
  const facts: GapFacts = {
    ...visible,
    availability: availabilityOf(visible, materials, isThereWithoutExclusions),
    derived: derivedSourcesOf(derivable, visible.converters, visible.made.made),
  };

  const answered = (gap: Gap): AnsweredGap => ({ ...gap, answer: decisions.gaps[gap.id] });
  const own = findGaps(facts).map(answered);
  const forced = own.flatMap(({ row, answer }) => (row && answer === 'dispatched' ? row : []));
  const rows = planDispatch(visible, materials, decisions, table, forced);
  // These follow the target's own gaps, whose answers can add rows.
  const later = tooling.flatMap(({ gapsFor }) => gapsFor(rows));
  const skillFiles = new Map(tooling.flatMap((part) => [...(part.skillFiles ?? [])]));
  return { ...facts, decisions, materials, gaps: byConsequence([...own, ...later.map(answered)]), rows, skillFiles };
}

import { type Decisions, type GapAnswer, NO_DECISIONS, type SourceType } from '../decisions/decisions.ts';
import type { Survey } from '../survey/survey.ts';
import { availabilityOf } from './availability.ts';
import { derivedSourcesOf } from './derived.ts';
import { type PlannedRow, planDispatch } from './dispatch/rows.ts';
import { BUILT_IN_TABLE, type DispatchTable } from './dispatch/table.ts';
import { missingSkills } from './gaps/dispatch-skills.ts';
import type { Facts, Gap } from './gaps/gap.ts';
import { findGaps } from './gaps/rules.ts';
import { usageGaps } from './gaps/usage.ts';
import { visibleSurvey } from './visible/visible.ts';

export interface AnsweredGap extends Gap {
  answer: GapAnswer | undefined;
}

/** All that follows from a survey and the user's decisions. */
export interface Assessment extends Facts {
  decisions: Decisions;
  gaps: AnsweredGap[];
  rows: PlannedRow[];
}

const unrestrictedTypes = new WeakMap<Survey, Set<SourceType>>();

function typesWithoutExclusions(survey: Survey): Set<SourceType> {
  const known = unrestrictedTypes.get(survey);
  if (known) return known;
  const rows = planDispatch(visibleSurvey(survey, NO_DECISIONS), NO_DECISIONS, BUILT_IN_TABLE);
  const types = new Set(rows.map(({ row }) => row.sourceType));
  unrestrictedTypes.set(survey, types);
  return types;
}

/** Pure, and quick enough to run at every key press: it reads no file. */
export function assess(survey: Survey, decisions: Decisions, table: DispatchTable = BUILT_IN_TABLE): Assessment {
  const visible = visibleSurvey(survey, decisions);
  const { excludedTypes, findings } = visible;
  const planned = planDispatch(visible, decisions, table);
  const unrestricted = decisions.exclusions.length > 0 ? typesWithoutExclusions(survey) : new Set<SourceType>();
  const derivable = {
    ...findings,
    ...(excludedTypes.has('binary') && { binaries: [] }),
    ...(excludedTypes.has('source') && { assets: [] }),
  };
  const facts: Facts = {
    ...visible,
    availability: availabilityOf(visible, planned, unrestricted),
    derived: derivedSourcesOf(derivable, survey.converters),
  };
  const answered = (gap: Gap): AnsweredGap => ({ ...gap, answer: decisions.gaps[gap.id] });
  const own = findGaps(facts).map(answered);
  const forced = own.flatMap(({ row, answer }) => (row && answer === 'dispatched' ? row : []));
  const rows = forced.length > 0 ? planDispatch(visible, decisions, table, forced) : planned;
  // These follow the target's own gaps, whose answers can add rows.
  const later = [...missingSkills(survey.tooling, rows), ...(survey.usage ? usageGaps(survey.usage) : [])];
  const gaps = [...own, ...later.map(answered)];
  return { ...facts, decisions, gaps, rows };
}

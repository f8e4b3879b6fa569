import type { AdditionRole, Exclusion, SourceType } from '../../decisions/decisions.ts';
import type { Availability } from '../availability.ts';
import type { DerivedSource } from '../derived.ts';
import type { PlannedRow } from '../dispatch/rows.ts';
import type { RowId } from '../dispatch/table.ts';
import type { VisibleSurvey } from '../visible/visible.ts';

export type InventoryGapKind = 'missing-source' | 'not-checked' | 'unknown' | 'missing-tool' | 'boundary' | 'tooling';

/** `automation` and `bloat` come from usage history, and stay out of the inventory. */
export type GapKind = InventoryGapKind | 'automation' | 'bloat';

export function belongsInInventory<Found extends Gap>(gap: Found): gap is Found & { kind: InventoryGapKind } {
  return gap.kind !== 'automation' && gap.kind !== 'bloat';
}

/** Something that is missing or unsettled, with what can be done about it. */
export interface Gap {
  /** The same in every scan. It holds no path, as it is saved with the answer. */
  id: string;
  kind: GapKind;
  /** Where its kind does not tell. */
  consequence?: Consequence;
  title: string;
  why: string;
  evidence: string[];
  /** What can be done outside the wizard. */
  advice?: string;
  /** A path or URL would close it. `source` is a folder that speaks for itself. */
  closedBy?: AdditionRole | 'source';
  canLookUp?: boolean;
  canSync?: boolean;
  canDerive?: boolean;
  /** What to look at again, once the advice is followed. */
  recheck?: 'files' | 'services' | 'tooling';
  /** The source type whose rows suffer from it, and can be switched off. */
  hampers?: SourceType;
  /** Exclusions that can be lifted in one step. */
  gone?: Exclusion[];
  /** The row that "dispatch anyway" adds. */
  row?: RowId;
  /** What can be marked off-limits in one step. */
  exposed?: Exclusion[];
}

export interface GapFacts extends VisibleSurvey {
  availability: Availability;
  derived: DerivedSource[];
}

/** What the project's agent tooling adds to the review. */
export interface ToolingGaps {
  gapsFor(rows: PlannedRow[]): Gap[];
  skillFiles?: ReadonlyMap<string, string>;
}

export type GapRule = (facts: GapFacts) => Gap[];

/** What comes of leaving a gap open, the gravest first, with the heading under which it is reviewed. */
export const CONSEQUENCES = {
  leak: 'Could leak',
  mislead: 'Could mislead',
  weaken: 'Weakens the analysis',
  toil: 'Worth automating',
  waste: 'Worth removing',
  none: 'Usual for such a target',
};

export type Consequence = keyof typeof CONSEQUENCES;

const CONSEQUENCE_OF_KIND: Record<GapKind, Consequence> = {
  boundary: 'leak',
  unknown: 'mislead',
  tooling: 'mislead',
  'missing-source': 'weaken',
  'not-checked': 'weaken',
  'missing-tool': 'weaken',
  automation: 'toil',
  bloat: 'waste',
};

export function consequenceOf({ kind, consequence }: Gap): Consequence {
  return consequence ?? CONSEQUENCE_OF_KIND[kind];
}

export function byConsequence<Found extends Gap>(gaps: Found[]): Found[] {
  return Object.keys(CONSEQUENCES).flatMap((consequence) => gaps.filter((gap) => consequenceOf(gap) === consequence));
}

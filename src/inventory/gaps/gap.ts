import type { AdditionRole, Exclusion } from '../../decisions/decisions.ts';
import type { Availability } from '../availability.ts';
import type { DerivedSource } from '../derived.ts';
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
  title: string;
  why: string;
  evidence: string[];
  /** What can be done outside the wizard. */
  advice?: string;
  /** A path or URL would close it. `source` is a folder that speaks for itself. */
  closedBy?: AdditionRole | 'source';
  canLookUp?: boolean;
  canSync?: boolean;
  /** The row that "dispatch anyway" adds. */
  row?: RowId;
  /** What can be marked off-limits in one step. */
  exposed?: Exclusion[];
}

export interface Facts extends VisibleSurvey {
  availability: Availability;
  derived: DerivedSource[];
}

export type GapRule = (facts: Facts) => Gap[];

/** The heading under which each kind is reviewed. */
export const GAP_GROUPS: Record<GapKind, string> = {
  boundary: 'Boundaries',
  unknown: 'Not known',
  'missing-source': 'Missing sources',
  'not-checked': 'Not checked',
  'missing-tool': 'Missing tools',
  tooling: 'Agent tooling',
  automation: 'Worth automating',
  bloat: 'Worth removing',
};

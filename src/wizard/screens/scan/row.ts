import type { SourceType } from '../../../decisions/decisions.ts';
import type { Availability } from '../../../inventory/availability.ts';
import { column, doubt, faint, good, type Line, type Span } from '../../widgets/line.ts';
import type { Area } from '../../widgets/pane.tsx';

export interface ScanRow {
  title: string;
  line: Line;
  evidence(): string[];
}

export const MARKS = { found: good('✓ '), absent: faint('– '), unknown: doubt('? ') };

export function availabilityMark({ status, certainty = 'absent' }: Availability[SourceType]): Span {
  return status === 'available' ? MARKS.found : certainty === 'absent' ? MARKS.absent : MARKS.unknown;
}

/** A pane's room, and the width of its first column. */
export interface Columns extends Area {
  label: number;
}

export function row({ label }: Columns, mark: Span, title: string, detail: string, evidence: () => string[]): ScanRow {
  return { title, line: [mark, column(title, label), ' ', faint(detail)], evidence };
}

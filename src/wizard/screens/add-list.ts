import type { View } from '../view.ts';
import type { Line } from '../widgets/line.ts';

export interface AddRow {
  line: Line;
  /** What the row opens to. */
  page?: { title: string; lines(): string[] };
  remove?(): void;
}

/** One of the lists above the Add step's menu. */
export interface AddList {
  id: NonNullable<View['addPane']>;
  title: string;
  rows: AddRow[];
}

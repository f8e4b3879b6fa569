import { type ComponentProps, type ReactNode, useRef } from 'react';
import { grouped } from '../../text/wording.ts';
import type { Actions } from '../keys.ts';
import { accent, faint, type Line, STRETCH } from './line.ts';
import { inside, Pane } from './pane.tsx';

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** The row nearest to `wanted` that the cursor can rest on, looking first in the direction of travel. */
export function restingRow<Row>(
  rows: readonly Row[],
  wanted: number,
  isHeading?: (row: Row) => boolean,
  step = 1,
): number {
  const start = clamp(wanted, 0, rows.length - 1);
  for (const direction of [step, -step]) {
    for (let at = start; at >= 0 && at < rows.length; at += direction) if (!isHeading?.(rows[at] as Row)) return at;
  }
  return 0;
}

/** The keys that move a cursor. */
export function cursorKeys<Row>(
  rows: readonly Row[],
  cursor: number,
  page: number,
  moveTo: (cursor: number) => void,
  isHeading?: (row: Row) => boolean,
): Actions {
  const by = (distance: number): { run(): void } => ({
    run: () => moveTo(restingRow(rows, cursor + distance, isHeading, Math.sign(distance))),
  });
  const pageSize = Math.max(page - 1, 1);
  return {
    up: by(-1),
    down: by(1),
    pageUp: by(-pageSize),
    pageDown: by(pageSize),
    first: by(-rows.length - 1),
    last: by(rows.length + 1),
  };
}

interface ListProps<Row> extends Omit<ComponentProps<typeof Pane>, 'lines' | 'children'> {
  rows: readonly Row[];
  /** Undefined hides the cursor. */
  cursor: number | undefined;
  draw(row: Row): Line;
  /** Shown when there are no rows. */
  empty?: string;
  /** Leaves out the cursor's column. */
  isPlain?: boolean;
}

/** A pane that draws only the rows in view, however many there are. */
export function ListPane<Row>({
  rows,
  cursor,
  draw,
  empty = '',
  isPlain,
  status = [],
  ...pane
}: ListProps<Row>): ReactNode {
  const { height } = inside(pane.area);
  const scrolled = useRef(0);
  const margin = height > 4 ? 1 : 0;
  const following = cursor === undefined ? 0 : clamp(scrolled.current, cursor - height + 1 + margin, cursor - margin);
  const top = clamp(following, 0, rows.length - height);
  scrolled.current = top;
  const lines = rows.slice(top, top + height).map((row, place): Line => {
    if (top + place !== cursor) return [!isPlain && '  ', ...draw(row)];
    return [accent('❯ '), ...draw(row).map((part) => (typeof part === 'string' ? accent(part) : part))];
  });
  const position =
    cursor === undefined ? `+${grouped(rows.length - height)}` : `${grouped(cursor + 1)}/${grouped(rows.length)}`;
  const overflow: Line = rows.length > height ? [STRETCH, faint(position)] : [];
  return <Pane {...pane} status={[...status, ...overflow]} lines={rows.length > 0 ? lines : [[faint(empty)]]} />;
}

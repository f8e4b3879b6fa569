import * as ecosystems from './ecosystems/list.ts';
import type { Pack } from './schema.ts';
import * as topics from './topics/list.ts';

/** Packs by id. Where two rows fit, the earlier pack's wins. */
export type Knowledge = Readonly<Record<string, Pack>>;

export const BUILT_IN: Knowledge = { ...ecosystems, ...topics };

/** One table, gathered from every pack. */
export function rowsOf<Table extends keyof Pack>(
  knowledge: Knowledge,
  table: Table,
): NonNullable<Pack[Table]>[number][] {
  return Object.values(knowledge).flatMap((pack): readonly NonNullable<Pack[Table]>[number][] => pack[table] ?? []);
}

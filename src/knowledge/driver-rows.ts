import { words } from '../text/lists.ts';
import type { Driver } from './schema.ts';

/** Rows from a table of software and the dependencies that show it, parted by spaces. */
export function driverRows(table: Record<string, string>): Driver[] {
  return Object.entries(table).map(([software, names]) => ({ software, dependencies: words(names) }));
}

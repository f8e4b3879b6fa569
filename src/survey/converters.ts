import { CONVERTERS } from '../knowledge/converters.ts';
import type { Programs } from '../system/programs.ts';

/** Looks through PATH; runs nothing. */
export function findConverters(programs: Programs): ReadonlySet<string> {
  return new Set([...new Set(Object.values(CONVERTERS).flat())].filter((name) => programs.isInstalled(name)));
}

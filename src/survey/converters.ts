import { CONVERTERS } from '../knowledge/converters.ts';
import type { Programs } from '../system/programs.ts';

/** Looks through PATH; runs nothing. */
export function findConverters(programs: Programs): ReadonlySet<string> {
  return new Set(
    Object.values(CONVERTERS)
      .flatMap((tools) => Object.keys(tools))
      .filter((name) => programs.isInstalled(name)),
  );
}

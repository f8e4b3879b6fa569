import { BUILT_IN, rowsOf } from '../../../knowledge/knowledge.ts';
import { capitalised } from '../../../text/wording.ts';

export const UNIDENTIFIED = 'unidentified';

const LABELS: ReadonlyMap<string, string> = new Map(
  rowsOf(BUILT_IN, 'tests').flatMap(({ frameworks }) =>
    frameworks.map(({ name, label }) => [name, label ?? name] as const),
  ),
);

/** As its makers write it: `Jest`, `pytest`, `go test`. */
export function frameworkLabel(name: string): string {
  return LABELS.get(name) ?? capitalised(name);
}

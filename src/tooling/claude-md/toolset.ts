import { sortedBy, uniqueBy } from '../../text/lists.ts';
import { type Catalog, type CatalogEntry, CLAUDE_CODE } from '../artifacts/artifact.ts';
import { LISTED_KINDS, type ListedKind } from './discrepancy.ts';
import { spelling } from './names.ts';

/** The tools that a shared CLAUDE.md should list. */
export interface Toolset {
  size: number;
  of(kind: ListedKind): CatalogEntry[];
  /** By any name under which it can be called, as a file may spell it. */
  find(kind: ListedKind, written: string): CatalogEntry | undefined;
}

/** Shadowed and disabled tools count too: that depends on whose machine this is. */
export function toolsetOf({ entries }: Catalog): Toolset {
  const shared = entries.filter(
    ({ scope, tool, kind, inner }) =>
      scope === 'project' && tool === CLAUDE_CODE && inner.isInstalled && LISTED_KINDS.some((it) => it === kind),
  );
  const tools = uniqueBy(
    sortedBy(shared, ({ name }) => name),
    ({ kind, name }) => `${kind} ${name}`,
  );
  const byName = new Map<string, CatalogEntry>();
  const register = (tool: CatalogEntry, name: string): void => {
    for (const isAsciiOnly of [true, false]) byName.set(`${tool.kind} ${spelling(name, isAsciiOnly)}`, tool);
  };
  for (const tool of tools) for (const name of tool.inner.callNames) register(tool, name);
  // Last, so that one tool's folder cannot hide another's name.
  for (const tool of tools) register(tool, tool.name);
  return {
    size: tools.length,
    of: (kind) => tools.filter((tool) => tool.kind === kind),
    find: (kind, written) => byName.get(`${kind} ${written}`),
  };
}

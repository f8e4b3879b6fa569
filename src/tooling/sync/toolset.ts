import { isCallable } from '../../agents/artifact-kinds.ts';
import { sortedBy, uniqueBy, without } from '../../text/lists.ts';
import type { Catalog, CatalogEntry } from '../catalog/artifact.ts';
import type { ListedKind } from './discrepancy.ts';
import { escapedName } from './names.ts';

/** The tools that a shared CLAUDE.md should list. */
export interface Toolset {
  size: number;
  /** The names of those that teammates do not get. */
  leftOut: string[];
  of(kind: ListedKind): CatalogEntry[];
  /** By any name under which it can be called, as a file may spell it. A tool from above the project is found too. */
  find(kind: ListedKind, written: string): Pick<CatalogEntry, 'group'> | undefined;
}

function isLoaded(entry: CatalogEntry): boolean {
  return entry.scope === 'project' && entry.inner.isInstalled && !entry.inner.pluginId && isCallable(entry);
}

/** A tool from above the project, or of one other agent, may be listed but need not be. */
function isOptional({ inner }: CatalogEntry): boolean {
  return Boolean(inner.levelsUp) || (inner.agent !== 'claude-code' && inner.agent !== 'shared');
}

/** The paths of the tools that git keeps from teammates. There are none if it also keeps the `file` that lists them. */
export async function personalPaths(
  { entries, ignoredAmong }: Catalog,
  file: string,
): ReturnType<Catalog['ignoredAmong']> {
  const paths = entries.filter((it) => isLoaded(it) && !isOptional(it)).map(({ path }) => path);
  const answer = await ignoredAmong(paths.length > 0 ? [file, ...paths] : []);
  return answer.ignored.has(file) ? { ...answer, ignored: new Set() } : answer;
}

/** The same on every teammate's machine: shadowed and disabled tools count, and those at `ignored` paths do not. */
export function toolsetOf({ entries }: Catalog, ignored = new Set<string>()): Toolset {
  const loaded = entries.filter(isLoaded);
  const own = loaded.filter((it) => !isOptional(it));
  const personal = new Set(own.filter(({ path }) => ignored.has(path)));
  const shared = sortedBy(without(own, personal), ({ name }) => name);
  const tools = uniqueBy(shared, ({ kind, name }) => `${kind} ${name}`);
  const byName = new Map<string, CatalogEntry>();
  const register = (tool: CatalogEntry, name: string): void => {
    for (const isAsciiOnly of [true, false]) byName.set(`${tool.kind} ${escapedName(name, isAsciiOnly)}`, tool);
  };
  const inherited = loaded.filter(isOptional);
  for (const tool of [...inherited, ...tools]) for (const name of tool.inner.callNames) register(tool, name);
  // Last, so that one tool's folder cannot hide another's name.
  for (const tool of tools) register(tool, tool.name);
  return {
    size: tools.length,
    leftOut: [...personal].map(({ name }) => name),
    of: (kind) => tools.filter((tool) => tool.kind === kind),
    find: (kind, written) => byName.get(`${kind} ${written}`),
  };
}

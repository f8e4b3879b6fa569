import type { Artifact, Catalog } from '../agents/catalog/artifact.ts';
import { readCatalog, withNotCheckedOut } from '../agents/catalog/catalog.ts';
import { unreadNotices } from '../reports/agents/tools.ts';
import type { Caller } from './caller.ts';
import { limitedProject } from './limits.ts';
import type { ToolsOptions } from './options.ts';

export interface ToolsResult {
  formatVersion: 1;
  artifacts: Artifact[];
  unknown: Catalog['unknown'];
}

/** The whole catalog, and the artifacts of it that the options pick. */
export async function listTools(
  caller: Caller,
  options: ToolsOptions,
): Promise<{ catalog: Catalog; artifacts: Artifact[] }> {
  const { project, isOffLimits } = limitedProject(caller, options);
  const read = (): Catalog => readCatalog(caller.system, project, { withUser: options.user, isOffLimits });
  const catalog = await withNotCheckedOut(caller.system, caller.interruptibly?.(read) ?? read());
  if (catalog.hidden.length > 0) caller.notify('What is off-limits was not searched.');
  const categories = options.category === 'both' ? ['A', 'B'] : options.category && [options.category];
  const artifacts = catalog.entries
    .filter(({ kind, category }) => (options.kind?.includes(kind) ?? true) && (categories?.includes(category) ?? true))
    .map(({ inner: _, ...artifact }): Artifact => artifact);
  return { catalog, artifacts };
}

export async function tools(caller: Caller, options: ToolsOptions): Promise<ToolsResult> {
  const { catalog, artifacts } = await listTools(caller, options);
  caller.notify(...unreadNotices(catalog.unknown));
  return { formatVersion: 1, artifacts, unknown: catalog.unknown };
}

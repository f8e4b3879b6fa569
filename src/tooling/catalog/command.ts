import type { Caller } from '../../command/caller.ts';
import { limitedProject } from '../limits.ts';
import type { ToolsOptions } from '../options.ts';
import type { Artifact, Catalog } from './artifact.ts';
import { readCatalog, withNotCheckedOut } from './catalog.ts';
import { unreadNotices } from './report.ts';

export interface ToolsResult {
  formatVersion: 1;
  artifacts: Artifact[];
  unknown: Catalog['unknown'];
}

interface Listing {
  catalog: Catalog;
  /** Those that the options pick. */
  artifacts: Artifact[];
  /** Those of them that are the project's own, and cannot work. */
  broken: Artifact[];
}

export async function listTools(caller: Caller, options: ToolsOptions): Promise<Listing> {
  const { project, isOffLimits } = limitedProject(caller, options);
  const read = (): Catalog => readCatalog(caller.system, project, { withUser: options.user, isOffLimits });
  const catalog = await withNotCheckedOut(caller.system, caller.interruptibly?.(read) ?? read());
  if (catalog.hidden.length > 0) caller.notify('What is off-limits was not searched.');
  const categories = options.category === 'both' ? ['A', 'B'] : options.category && [options.category];
  const picked = catalog.entries.filter(
    ({ kind, category }) => (options.kind?.includes(kind) ?? true) && (categories?.includes(category) ?? true),
  );
  return {
    catalog,
    artifacts: picked.map(({ inner: _, ...artifact }) => artifact),
    // Any project may have a folder called `skills` or `hooks`, so outside a plugin those are not held to the rules.
    broken: picked.filter(
      ({ scope, category, plugin, inner }) =>
        scope === 'project' && inner.isBroken && (category === 'B' || plugin || inner.isInstalled),
    ),
  };
}

export function resultOf(caller: Caller, { catalog: { unknown }, artifacts }: Listing): ToolsResult {
  caller.notify(...unreadNotices(unknown));
  return { formatVersion: 1, artifacts, unknown };
}

export async function tools(caller: Caller, options: ToolsOptions): Promise<ToolsResult> {
  return resultOf(caller, await listTools(caller, options));
}

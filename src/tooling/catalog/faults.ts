import type { Catalog } from './artifact.ts';
import type { ToolingFinding } from './finding.ts';

/** The project's own tooling that cannot work. */
export function faultsIn({ entries }: Catalog): ToolingFinding[] {
  return entries
    .filter(
      ({ scope, category, plugin, inner }) =>
        scope === 'project' && inner.isBroken && (category === 'B' || plugin || inner.isInstalled),
    )
    .flatMap(({ path, warnings }) =>
      warnings.map((message) => ({ kind: 'broken', path, message, mend: '', fails: true })),
    );
}

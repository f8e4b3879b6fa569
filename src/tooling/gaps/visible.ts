import { join } from 'node:path';
import { isCallable } from '../../agents/artifact-kinds.ts';
import type { CatalogEntry } from '../catalog/artifact.ts';
import type { AgentTooling } from './observe.ts';

export interface VisibleAgentTooling extends Pick<AgentTooling, 'sync' | 'missingSkills' | 'skillFiles'> {
  /** Only the project's own, as what is derived from them is written to a workspace that people commit. */
  entries: CatalogEntry[];
}

export function visibleAgentTooling(
  { catalog, sync, missingSkills, skillFiles }: AgentTooling,
  isOffLimits: (absolutePath: string) => boolean,
): VisibleAgentTooling {
  const own = catalog.entries.filter((entry) => entry.scope === 'project' && isCallable(entry));
  const entries = own.filter(({ inner }) => !isOffLimits(inner.file));
  const isWhole = sync && entries.length === own.length && !isOffLimits(join(catalog.project, sync.path));
  const allowed = new Map([...skillFiles].filter(([, file]) => !isOffLimits(file)));
  return { entries, sync: isWhole ? sync : undefined, missingSkills, skillFiles: allowed };
}

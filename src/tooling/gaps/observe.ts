import { join } from 'node:path';
import type { PathTest } from '../../file-index/kept-out.ts';
import { UserError } from '../../system/errors.ts';
import type { System } from '../../system/system.ts';
import type { Catalog } from '../catalog/artifact.ts';
import { readCatalog, withNotCheckedOut } from '../catalog/catalog.ts';
import { findMissingSkills, type MissingSkills, type WantedSkill } from '../scout/dispatch-skills.ts';
import { Supply } from '../scout/supply/supply.ts';
import { checkSync, type SyncStatus } from '../sync/status.ts';

/** The agent tooling of the project, which need not be the target. */
export interface AgentTooling extends MissingSkills {
  catalog: Catalog;
  /** Undefined when CLAUDE.md cannot be read, or something that the comparison needs is off-limits. */
  sync: SyncStatus | undefined;
}

export interface AgentToolingRequest {
  /** The folder whose agent tooling is meant. */
  project: string;
  wantedSkills: WantedSkill[];
}

/** The files without which a comparison with CLAUDE.md would mislead. */
function syncInputs(project: string): string[] {
  return ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'].map((name) => join(project, name));
}

export async function readAgentTooling(
  system: System,
  { project, wantedSkills }: AgentToolingRequest,
  isOffLimits: PathTest | undefined,
): Promise<AgentTooling> {
  const catalog = await withNotCheckedOut(system, readCatalog(system, project, { onlyInstalled: true, isOffLimits }));
  const isWhole =
    catalog.hidden.length === 0 &&
    !syncInputs(project).some((path) => isOffLimits?.(path) || isOffLimits?.(system.files.realPath(path) ?? path));
  const skills = findMissingSkills(new Supply(system, catalog, { isOffLimits }), wantedSkills);
  try {
    return { catalog, ...skills, sync: isWhole ? await checkSync(system, catalog) : undefined };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { catalog, ...skills, sync: undefined };
  }
}

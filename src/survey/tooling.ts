import { join } from 'node:path';
import { UserError } from '../system/errors.ts';
import type { System } from '../system/system.ts';
import type { Catalog } from '../tooling/artifacts/artifact.ts';
import { readCatalog } from '../tooling/artifacts/catalog.ts';
import { checkSync, type SyncStatus } from '../tooling/claude-md/status.ts';
import { findMissingSkills, type WantedSkill } from '../tooling/scout/dispatch-skills.ts';
import type { Finding } from '../tooling/scout/finding.ts';
import { Sources } from '../tooling/scout/sources/sources.ts';

/** The agent tooling of the project, which need not be the target. */
export interface Tooling {
  catalog: Catalog;
  /** Undefined when CLAUDE.md cannot be read, or something that the comparison needs is off-limits. */
  sync: SyncStatus | undefined;
  /** By name, among those that the dispatch table names. */
  missingSkills: Map<string, Finding>;
}

export interface ToolingRequest {
  /** The folder whose agent tooling is meant. */
  project: string;
  wantedSkills: WantedSkill[];
}

/** The files without which a comparison with CLAUDE.md would mislead. */
function syncInputs(project: string): string[] {
  return ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'].map((name) => join(project, name));
}

export function readTooling(
  system: System,
  { project, wantedSkills }: ToolingRequest,
  isOffLimits: (path: string) => boolean,
): Tooling {
  let isWhole = !syncInputs(project).some(
    (path) => isOffLimits(path) || isOffLimits(system.files.realPath(path) ?? path),
  );
  const catalog = readCatalog(system, project, {
    onlyInstalled: true,
    isOffLimits: (path) => {
      const isHidden = isOffLimits(path);
      if (isHidden) isWhole = false;
      return isHidden;
    },
  });
  const missingSkills = findMissingSkills(new Sources(system, catalog, { isOffLimits }), wantedSkills);
  try {
    return { catalog, missingSkills, sync: isWhole ? checkSync(system, catalog) : undefined };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { catalog, missingSkills, sync: undefined };
  }
}

// All that a session sees of agent tooling.
import { join } from 'node:path';
import { isCallable } from '../../agents/artifact-kinds.ts';
import type { Decisions } from '../../decisions/decisions.ts';
import type { PathTest } from '../../file-index/without-off-limits.ts';
import { type DispatchTable, skillsOf } from '../../inventory/dispatch/table.ts';
import type { ToolingGaps } from '../../inventory/gaps/gap.ts';
import type { ScannedTree } from '../../survey/files/scan.ts';
import { UserError } from '../../system/errors.ts';
import type { System } from '../../system/system.ts';
import { readCatalog, withNotCheckedOut } from '../catalog/catalog.ts';
import { findMissingSkills } from '../scout/dispatch-skills.ts';
import { ToolSources } from '../scout/sources/tool-sources.ts';
import { checkSync, type SyncStatus } from '../sync/status.ts';
import type { UsageAnalysis } from '../usage/analysis.ts';
import { deadInstructionGaps } from './dead-instructions.ts';
import { missingSkillGaps } from './dispatch-skills.ts';
import { upkeepGaps } from './upkeep.ts';
import { usageGaps } from './usage.ts';

export interface ToolingRequest {
  /** `usage` reads transcripts, so ask for it only once the user has agreed. */
  subject: 'upkeep' | 'usage';
  /** The folder whose agent tooling is meant, which need not be the target. */
  project: string;
  table: DispatchTable;
  isOffLimits: PathTest | undefined;
  readsHistory: boolean;
  /** The project's own tree, if it has been walked already. */
  walked: ScannedTree | undefined;
  signal: AbortSignal;
}

export interface ToolingReview extends ToolingGaps {
  /** Undefined when CLAUDE.md cannot be read, or something that the comparison needs is off-limits. */
  sync?: SyncStatus;
  usage?: UsageAnalysis;
  /** Makes a "no" that was given in the gap review hold for `discover usage` too. */
  shareAnswers?(answers: Decisions['gaps']): Promise<void>;
}

/** The files without which a comparison with CLAUDE.md would mislead. */
const SYNC_INPUTS = ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'];

async function reviewUpkeep(system: System, request: ToolingRequest): Promise<ToolingReview> {
  const { project, table, isOffLimits } = request;
  const catalog = await withNotCheckedOut(system, readCatalog(system, project, { onlyInstalled: true, isOffLimits }));
  const isHidden = (path: string): boolean | undefined =>
    isOffLimits?.(path) || isOffLimits?.(system.files.realPath(path) ?? path);
  const isWhole = catalog.hidden.length === 0 && !SYNC_INPUTS.some((name) => isHidden(join(project, name)));
  const skills = findMissingSkills(new ToolSources(system, catalog, { isOffLimits }), skillsOf(table));
  const sync = isWhole
    ? await checkSync(system, catalog).catch((error: unknown) =>
        error instanceof UserError ? undefined : Promise.reject(error),
      )
    : undefined;
  // Only the project's own, as the gaps are written to a workspace that people commit.
  const own = catalog.entries.filter((entry) => entry.scope === 'project' && isCallable(entry));
  const upkeep = [...upkeepGaps(own, sync), ...(await deadInstructionGaps(system, request))];
  return { sync, skillFiles: skills.skillFiles, gapsFor: (rows) => [...upkeep, ...missingSkillGaps(skills, rows)] };
}

async function reviewUsage(system: System, request: ToolingRequest): Promise<ToolingReview> {
  const { project, walked, signal, isOffLimits, readsHistory } = request;
  const [{ surveyUsage }, { recordAnswers, withoutDismissed }] = await Promise.all([
    import('../usage/project-usage.ts'),
    import('../usage/analysis.ts'),
  ]);
  const usage = withoutDismissed(await surveyUsage(system, project, { signal, isOffLimits, readsHistory }, walked));
  const gaps = usageGaps(usage);
  const shareAnswers = async (answers: Decisions['gaps']): Promise<void> => {
    const dismissed = gaps.filter(({ id }) => answers[id] === 'dismissed');
    if (dismissed.length === 0) return;
    await recordAnswers(system, project, usage, Object.fromEntries(dismissed.map(({ id }) => [id, 'dismissed'])));
  };
  return { usage, shareAnswers, gapsFor: () => gaps };
}

export function reviewTooling(system: System, request: ToolingRequest): Promise<ToolingReview> {
  return (request.subject === 'usage' ? reviewUsage : reviewUpkeep)(system, request);
}

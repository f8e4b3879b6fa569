import type { System } from '../../system/system.ts';
import { type Catalog, isActive } from '../artifacts/artifact.ts';
import { logProcedures } from '../scout/automation-log.ts';
import { type ScoutedGap, scouted } from '../scout/proposals.ts';
import { Scout } from '../scout/scout.ts';
import { type Answers, readAnswers, saveAnswers, suggestionId } from './answers.ts';
import { type Bloat, findBloat } from './bloat.ts';
import { bodyReader } from './bodies.ts';
import { type Coverage, coverageOf } from './coverage.ts';
import { GapFinder } from './gaps/finder.ts';
import { stackGaps } from './gaps/stack.ts';
import type { StackSign } from './gaps/usage-gap.ts';
import type { ReadingProgress, UsageHistory, Use } from './history.ts';
import { findRedundancy, type Overlap } from './redundancy.ts';
import { readUsageHistory } from './transcripts/read.ts';
import { tallyUses, type UsedKind } from './uses.ts';

export interface UsageOptions {
  allProjects?: boolean;
  maxSessions?: number;
  /** Skill catalogs for the scout, as absolute paths. */
  catalogs?: string[];
  signal?: AbortSignal;
  onProgress?(progress: ReadingProgress): void;
  isOffLimits?(absolutePath: string): boolean;
}

type Suggested<Finding> = Finding & { id: string };

export interface UsageAnalysis {
  history: UsageHistory;
  uses: Record<UsedKind, Map<string, Use>>;
  /** The best first. */
  gaps: Suggested<ScoutedGap>[];
  bloat: Suggested<Bloat>[];
  redundancy: Suggested<Overlap>[];
  coverage: Coverage;
  answers: Answers;
}

/** Sets what the transcripts show against what is installed and what the project is built on. */
export async function analyseUsage(
  system: System,
  catalog: Catalog,
  stack: StackSign[],
  { isOffLimits = () => false, catalogs, ...reading }: UsageOptions,
): Promise<UsageAnalysis> {
  const { project, entries } = catalog;
  const answers = readAnswers(system.files, project);
  const active = entries.filter(isActive);
  const scout = new Scout(system, catalog, { catalogs, isOffLimits });
  const finder = new GapFinder(project);
  const history = await readUsageHistory(system, { ...reading, project, observer: finder });
  const bodyOf = bodyReader(system, project, isOffLimits);
  const uses = tallyUses(active, history);
  const gaps = finder.gaps(active, stackGaps(stack, entries, [...uses.mcpServers.keys()]), bodyOf);
  // A part of the history cannot show that something was never used.
  const bloat = reading.signal?.aborted ? [] : await findBloat(system, active, history, bodyOf);
  return {
    history,
    uses,
    gaps: scouted(gaps, scout).map((gap) => ({ ...gap, id: suggestionId(gap.kind, gap.subject) })),
    bloat: bloat.map((item) => ({ ...item, id: suggestionId('unused', item.type, item.scope, item.name) })),
    redundancy: findRedundancy(active).map((pair) => ({ ...pair, id: suggestionId('overlap', pair.a, pair.b) })),
    coverage: coverageOf(active, history),
    answers,
  };
}

/** Without what the user has turned down. */
export function withoutDismissed(analysis: UsageAnalysis): UsageAnalysis {
  const stands = ({ id }: { id: string }): boolean => analysis.answers[id] !== 'dismissed';
  const { gaps, bloat, redundancy } = analysis;
  return { ...analysis, gaps: gaps.filter(stands), bloat: bloat.filter(stands), redundancy: redundancy.filter(stands) };
}

/** Saves the user's answers, and logs each procedure that has just been turned down. Returns all answers. */
export async function recordAnswers(
  system: System,
  project: string,
  { gaps }: UsageAnalysis,
  changes: Partial<Answers>,
): Promise<Answers> {
  const earlier = readAnswers(system.files, project);
  const declined = gaps.flatMap(({ id, procedure, scout }) =>
    procedure && changes[id] === 'dismissed' && earlier[id] !== 'dismissed'
      ? {
          procedure: procedure.steps,
          verdict: scout?.verdict === 'MISSING' ? ('covered-catalog' as const) : ('proposed-declined' as const),
        }
      : [],
  );
  // The log comes first: were it to fail after the answers, a second try would find nothing new to log.
  if (declined.length > 0) await logProcedures(system, project, declined);
  return saveAnswers(system.files, project, changes);
}

import { join } from 'node:path';
import type { Activity, ReadingProgress, UseCount } from '../../agents/activity.ts';
import { claudeCode } from '../../agents/agents.ts';
import { isClosedToGit } from '../../file-index/git-inputs.ts';
import { type PathTest, withoutOffLimits } from '../../file-index/without-off-limits.ts';
import type { Commands } from '../../knowledge/manifest.ts';
import type { System } from '../../system/system.ts';
import { uniqueBy } from '../../text/lists.ts';
import { type Catalog, isActive } from '../catalog/artifact.ts';
import { logProcedures } from '../scout/automation-log.ts';
import { type ScoutedGap, withScoutVerdicts } from '../scout/proposals.ts';
import { isUsableHere } from '../scout/sources/known-tool.ts';
import { type ToolSourceOptions, ToolSources } from '../scout/sources/tool-sources.ts';
import { stateFolder } from '../state.ts';
import { type Answers, readAnswers, saveAnswers, suggestionId } from './answers.ts';
import { type Bloat, findBloat, type UnusedButKept } from './bloat.ts';
import { bodyReader } from './bodies.ts';
import { type Coverage, coverageOf } from './coverage.ts';
import { GapFinder } from './gaps/finder.ts';
import { MOST_GAPS } from './gaps/ranking.ts';
import { withFreeNames } from './gaps/remedies.ts';
import { stackGaps } from './gaps/stack.ts';
import type { StackEvidence, UsageGap } from './gaps/usage-gap.ts';
import { findRedundancy, type Overlap } from './redundancy.ts';
import { declaredTasks } from './shell/declared-tasks.ts';
import { type UsedKind, UsesByTool } from './uses.ts';

export interface AnalysisOptions extends ToolSourceOptions {
  allProjects?: boolean;
  maxSessions?: number;
  signal?: AbortSignal;
  onProgress?(progress: ReadingProgress): void;
  /** False when git's history is excluded. */
  readsHistory?: boolean;
}

/** What the survey knows of the project. */
interface Profile {
  stack: StackEvidence[];
  /** The folders below the top that hold a manifest, as absolute paths. */
  packages: string[];
  commands: Commands[];
}

type Suggested<Finding> = Finding & { id: string };

export interface UsageAnalysis {
  project: string;
  isOffLimits?: PathTest;
  activity: Activity;
  uses: Record<UsedKind, Map<string, UseCount>>;
  /** The best first. */
  gaps: Suggested<ScoutedGap>[];
  /** How many lesser gaps wait behind those. */
  moreGaps: number;
  bloat: Bloat[];
  /** Unused too, but not to be switched off. */
  spared: UnusedButKept[];
  redundancy: Suggested<Overlap>[];
  coverage: Coverage;
  answers: Answers;
  /** Files that were not opened, and so could not count. */
  refused: Catalog['unknown'];
}

const idOf = ({ kind, subject }: UsageGap): string => suggestionId(kind, subject);

/** A dismissed gap stays, so that it can be reopened, but takes no place from another. */
function shortlist(gaps: UsageGap[], answers: Answers): UsageGap[] {
  let open = 0;
  return gaps.filter((gap) => answers[idOf(gap)] === 'dismissed' || open++ < MOST_GAPS);
}

/** Sets what the transcripts show against what is installed and what the project is built on. */
export async function analyseUsage(
  system: System,
  catalog: Catalog,
  { stack, packages, commands }: Profile,
  { isOffLimits, readsHistory = true, catalogs, clones, ...reading }: AnalysisOptions,
): Promise<UsageAnalysis> {
  const { project, entries } = catalog;
  const withheld: Catalog['unknown'] = [];
  const withhold = (subject: string, reason: string): void => void withheld.push({ subject, reason });
  const files = withoutOffLimits(system.files, isOffLimits, () =>
    withhold('some sessions', 'what leads to them is off-limits'),
  );
  const answers = isOffLimits?.(stateFolder(project)) ? {} : readAnswers(system.files, project);
  const sources = new ToolSources(system, catalog, { catalogs, clones, isOffLimits });
  const { guard } = sources.finder;
  const active = entries.filter(isActive);
  const { readActivity, foldersOf } = await claudeCode.loadTranscriptReader();
  const folders = reading.allProjects ? foldersOf(files, project) : undefined;
  const finder = new GapFinder({
    folder: project,
    ...declaredTasks(guard, packages),
    commands,
    hasFile: (path) => sources.finder.has(join(project, path)),
    holds: (cwd) => folders?.holds(cwd) ?? true,
    isOffLimits: isOffLimits && ((path) => guard.hides(path)),
  });
  const activity = await readActivity({ ...system, files }, { ...reading, project, observer: finder });
  const bodyOf = bodyReader(guard);
  const counted = new UsesByTool(active, activity);
  const uses = counted.tallied();
  const gaps = finder.gaps(active, stackGaps(stack, entries, [...uses.mcpServers.keys()]), bodyOf);
  const listed = shortlist(gaps, answers);
  const advice = withFreeNames(
    withScoutVerdicts(listed, sources),
    (name) =>
      sources.all.some((tool) => tool.id === name && isUsableHere(tool)) ||
      system.files.stat(join(project, '.claude/skills', name)) !== undefined,
  );
  const recommended = new Set(advice.map(({ scout }) => scout?.id));
  const mayAskGit = (workTree: string): boolean => {
    const isClosed = !readsHistory || isClosedToGit(system, workTree, 'changes', isOffLimits);
    if (isClosed) withhold('git history', 'it is off-limits, so file times decide what is too new to judge');
    return !isClosed;
  };
  if (catalog.hidden.length > 0) withhold('some agent tooling', 'it is off-limits');
  if (catalog.notCheckedOut.length > 0) withhold('some agent tooling', 'it is not checked out');
  // A part of the history cannot show that something was never used.
  const evidence = { activity, uses: counted, bodyOf, answers, recommended, isOffLimits, mayAskGit };
  const unused = reading.signal?.aborted ? { bloat: [], spared: [] } : await findBloat(system, active, evidence);
  const reasons = new Map([...catalog.refused, ...guard.refused]);
  const refused = [...reasons].map(([path, reason]) => ({ subject: sources.finder.shown(path), reason }));
  return {
    project,
    isOffLimits,
    activity,
    uses,
    gaps: advice.map((gap) => ({ ...gap, id: idOf(gap) })),
    moreGaps: gaps.length - listed.length,
    ...unused,
    redundancy: findRedundancy(active).map((pair) => ({ ...pair, id: suggestionId('overlap', pair.a, pair.b) })),
    coverage: coverageOf(active, activity, counted),
    answers,
    refused: [...refused, ...uniqueBy(withheld, ({ subject }) => subject)],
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
  await logProcedures(system, project, declined);
  return saveAnswers(system.files, project, changes);
}

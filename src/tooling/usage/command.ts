import type { Activity, UseCount } from '../../agents/activity.ts';
import type { Caller } from '../../command/caller.ts';
import { UserError } from '../../system/errors.ts';
import { limitedProject } from '../limits.ts';
import type { UsageOptions } from '../options.ts';
import { namedCatalogs } from '../scout/sources/named-catalogs.ts';
import { type AnalysisOptions, type UsageAnalysis, withoutDismissed } from './analysis.ts';
import { planChange, type UsageChange, undoChange } from './change.ts';
import { surveyUsage } from './project-usage.ts';
import { dayOf } from './report.ts';
import type { UsedKind } from './uses.ts';

type ByKind<Value> = Record<UsedKind, Record<string, Value>>;

export interface UsageResult
  extends Pick<Activity, 'unreadableLines' | 'unknown'>,
    Pick<UsageAnalysis, 'moreGaps' | 'spared' | 'redundancy' | 'coverage'> {
  formatVersion: 1;
  sessions: { found: number; valid: number; first: string | null; last: string | null };
  toolCalls: Record<string, number>;
  uses: ByKind<number>;
  lastUse: ByKind<string | null>;
  gaps: Omit<UsageAnalysis['gaps'][number], 'procedure'>[];
  bloat: Omit<UsageAnalysis['bloat'][number], 'edit'>[];
}

export type Analyse = (watch?: Pick<AnalysisOptions, 'signal' | 'onProgress'>) => Promise<UsageAnalysis>;

/** Checks the options now, and leaves the long reading to the face, which may show its progress. */
export function planUsage(caller: Caller, options: UsageOptions): { project: string; analyse: Analyse } {
  const { allProjects, maxSessions } = options;
  const { project, ...limits } = limitedProject(caller, options);
  return {
    project,
    analyse: async (watch) =>
      surveyUsage(caller.system, project, {
        allProjects,
        maxSessions,
        ...(await namedCatalogs(caller, options.catalog)),
        ...limits,
        ...watch,
      }),
  };
}

function each<Value>(uses: Map<string, UseCount>, pick: (use: UseCount) => Value): Record<string, Value> {
  return Object.fromEntries([...uses].map(([name, use]) => [name, pick(use)]));
}

export async function usage(caller: Caller, options: UsageOptions): Promise<UsageResult> {
  const { signal } = caller;
  const { project, analyse } = planUsage(caller, options);
  const { activity, uses, gaps, moreGaps, bloat, spared, redundancy, coverage, refused } = withoutDismissed(
    await analyse({ signal }),
  );
  signal?.throwIfAborted();
  const { found, valid, first, last } = activity.sessions;
  if (found === 0) caller.notify(`No usage history was found for ${project}.`);
  const byKind = <Value>(pick: (use: UseCount) => Value): ByKind<Value> => ({
    skills: each(uses.skills, pick),
    agents: each(uses.agents, pick),
    mcpServers: each(uses.mcpServers, pick),
  });
  return {
    formatVersion: 1,
    sessions: { found, valid, first: dayOf(first), last: dayOf(last) },
    unreadableLines: activity.unreadableLines,
    unknown: [...activity.unknown, ...refused],
    toolCalls: each(activity.toolCalls, ({ count }) => count),
    uses: byKind(({ count }) => count),
    lastUse: byKind((use) => dayOf(use.last)),
    gaps: gaps.map(({ procedure: _, ...gap }) => gap),
    moreGaps,
    bloat: bloat.map(({ edit: _, ...item }) => item),
    spared,
    redundancy,
    coverage,
  };
}

/** What carrying out the suggestions would write. The id `bloat` stands for all that has a switch and is not dismissed. */
export async function usageChange(caller: Caller, options: UsageOptions, named: string[]): Promise<UsageChange> {
  const analysis = await planUsage(caller, options).analyse({ signal: caller.signal });
  const bloat = withoutDismissed(analysis).bloat.flatMap(({ id, edit }) => (edit ? id : []));
  const ids = named.flatMap((id) => (id === 'bloat' ? bloat : id));
  if (ids.length === 0)
    throw new UserError('There is no bloat to switch off. discover usage says what it spared, and why.');
  return planChange(caller.system, analysis, ids);
}

/** Returns the paths that it put back. */
export function undoUsageChange(caller: Caller, options: UsageOptions): Promise<string[]> {
  const { project, isOffLimits } = limitedProject(caller, options);
  return undoChange(caller.system, project, isOffLimits);
}

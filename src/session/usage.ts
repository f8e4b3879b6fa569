import type { Activity, Use } from '../agents/usage/activity.ts';
import { type AnalysisOptions, type UsageAnalysis, withoutDismissed } from '../agents/usage/analysis.ts';
import type { UsedKind } from '../agents/usage/uses.ts';
import { dayOf } from '../reports/agents/usage.ts';
import { surveyUsage } from '../survey/usage.ts';
import type { Caller } from './caller.ts';
import { namedCatalogs } from './catalogs.ts';
import { limitedProject } from './limits.ts';
import type { UsageOptions } from './options.ts';

type ByKind<Value> = Record<UsedKind, Record<string, Value>>;

export interface UsageResult
  extends Pick<Activity, 'unreadableLines' | 'unknown'>,
    Pick<UsageAnalysis, 'moreGaps' | 'bloat' | 'redundancy' | 'coverage'> {
  formatVersion: 1;
  sessions: { found: number; valid: number; first: string | null; last: string | null };
  toolCalls: Record<string, number>;
  uses: ByKind<number>;
  lastUse: ByKind<string | null>;
  gaps: Omit<UsageAnalysis['gaps'][number], 'procedure'>[];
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

function each<Value>(uses: Map<string, Use>, pick: (use: Use) => Value): Record<string, Value> {
  return Object.fromEntries([...uses].map(([name, use]) => [name, pick(use)]));
}

export async function usage(caller: Caller, options: UsageOptions): Promise<UsageResult> {
  const { signal } = caller;
  const { project, analyse } = planUsage(caller, options);
  const { activity, uses, gaps, moreGaps, bloat, redundancy, coverage, refused } = withoutDismissed(
    await analyse({ signal }),
  );
  signal?.throwIfAborted();
  const { found, valid, first, last } = activity.sessions;
  if (found === 0) caller.notify(`No usage history was found for ${project}.`);
  const byKind = <Value>(pick: (use: Use) => Value): ByKind<Value> => ({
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
    bloat,
    redundancy,
    coverage,
  };
}

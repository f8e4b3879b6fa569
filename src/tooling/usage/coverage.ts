import type { Activity } from '../../agents/activity.ts';
import { sum } from '../../text/lists.ts';
import { type CatalogEntry, toolPrefixOf } from '../catalog/artifact.ts';
import { wouldTrigger } from '../catalog/claude-code/hook-triggers.ts';
import { offeredToolsOf, type UsesByTool } from './uses.ts';

export type CoverageBand = 'low' | 'moderate' | 'high' | 'full';

/** Score and band are null when there is no history, or nothing to use. */
export interface Coverage {
  score: number | null;
  band: CoverageBand | null;
  used: number;
  available: number;
}

type Share = Pick<Coverage, 'used' | 'available'>;

function shareOf(entry: CatalogEntry, activity: Activity, uses: UsesByTool): Share {
  if (entry.kind === 'hook') return { used: Number(wouldTrigger(entry, activity)), available: 1 };
  const offered = entry.kind === 'mcp-server' ? offeredToolsOf(entry, activity) : [];
  if (offered.length === 0) return { used: Math.min(uses.of(entry).count, 1), available: 1 };
  const prefix = toolPrefixOf(entry);
  const called = [...activity.serverCalls.keys()].filter((tool) => tool.startsWith(prefix));
  return { used: called.length, available: new Set([...offered, ...called]).size };
}

function bandOf(score: number): CoverageBand {
  if (score > 0.9) return 'full';
  if (score >= 0.6) return 'high';
  return score >= 0.3 ? 'moderate' : 'low';
}

/** The share of skills, hooks and servers' tools that were used at least once. */
export function coverageOf(active: CatalogEntry[], activity: Activity, uses: UsesByTool): Coverage {
  const shares = active
    .filter(({ kind }) => kind === 'skill' || kind === 'hook' || kind === 'mcp-server')
    .map((entry) => shareOf(entry, activity, uses));
  const available = sum(shares, (share) => share.available);
  if (available === 0 || activity.sessions.found === 0) return { score: null, band: null, used: 0, available };
  const used = sum(shares, (share) => share.used);
  return { score: Math.round((used / available) * 1000) / 1000, band: bandOf(used / available), used, available };
}

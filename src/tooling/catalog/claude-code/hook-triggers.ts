import { runInNewContext } from 'node:vm';
import type { Activity } from '../../../agents/activity.ts';
import { words } from '../../../text/lists.ts';
import type { CatalogEntry } from '../artifact.ts';

export const TOOL_EVENTS = words('PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied');
const MATCH_MILLISECONDS = 200;

/** Undefined for a matcher that is a regular expression. */
export function namesIn(matcher: string): string[] | undefined {
  return /^[\w ,|-]+$/.test(matcher) ? matcher.split(/[,|]/).map((name) => name.trim()) : undefined;
}

/** By Claude Code's rule: everything, a list of exact names, or else an unanchored regular expression. */
export function matchesAny(matcher: string | undefined, names: string[]): boolean {
  if (!matcher || matcher === '*') return names.length > 0;
  const listed = namesIn(matcher);
  if (listed) return listed.some((name) => names.includes(name));
  try {
    // The expression is someone else's, and could backtrack for ever.
    const test = 'names.some((name) => new RegExp(matcher).test(name))';
    return runInNewContext(test, { matcher, names }, { timeout: MATCH_MILLISECONDS }) === true;
  } catch {
    // What cannot be judged is not called unused.
    return true;
  }
}

/** An event that leaves no trace in the logs is taken to happen. */
export function wouldTrigger({ event = '', matcher }: CatalogEntry, activity: Activity): boolean {
  const tools = [...activity.toolCalls.keys()];
  const startsAgents = tools.includes('Task') || tools.includes('Agent');
  if (TOOL_EVENTS.includes(event)) return matchesAny(matcher, startsAgents ? [...tools, 'Task', 'Agent'] : tools);
  if (/^Subagent(Start|Stop)$/.test(event))
    return matchesAny(matcher, startsAgents ? [...activity.agentCalls.keys(), 'general-purpose'] : []);
  return /^(Pre|Post)Compact$/.test(event) ? activity.events.has('PreCompact') : true;
}

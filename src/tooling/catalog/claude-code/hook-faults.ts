// Why a hook can never do its work, and the mend.
import { attempt } from '../../../system/files.ts';
import { shownKey } from '../../../text/formats.ts';
import { present, words } from '../../../text/lists.ts';
import { at } from '../../../text/loose-data.ts';
import type { MatchedFile } from '../entry.ts';
import { located } from '../located.ts';
import { matchesAny, namesIn, TOOL_EVENTS } from './hook-triggers.ts';

const TRIGGERS = words('manual auto');
/** What a matcher is tested against, where that is a closed list. */
const VALUES = new Map([
  ['SessionStart', words('startup resume clear compact fork')],
  ['PreCompact', TRIGGERS],
  ['PostCompact', TRIGGERS],
]);
const IGNORE_MATCHERS = words(`UserPromptSubmit PostToolBatch Stop TeammateIdle TaskCreated TaskCompleted
  WorktreeCreate WorktreeRemove MessageDisplay CwdChanged`);
const EVENTS = [
  ...TOOL_EVENTS,
  ...VALUES.keys(),
  ...IGNORE_MATCHERS,
  ...words(`SubagentStart SubagentStop Setup SessionEnd Notification ConfigChange DirectoryAdded FileChanged StopFailure
    InstructionsLoaded UserPromptExpansion Elicitation ElicitationResult PreModelSwitch PostModelSwitch`),
];
const COMMON_TOOLS =
  words(`Bash PowerShell Edit MultiEdit Write NotebookEdit Read Grep Glob WebFetch WebSearch Task Agent
  Skill TodoWrite mcp__server__tool`);
/** Tools come and go, so only what no tool could be called is a fault. */
const COULD_BE_TOOL = /^([A-Z][A-Za-z\d]*[a-z][A-Za-z\d]*|LSP?|mcp__.+__.+)$/;
const ARGUMENTS_OR_PATHS = /\b[A-Z][a-z]\w*\\?\([^|)]*[ *:.]|\\\.|[/"=]/;

const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');

function eventFault(event: string): string | undefined {
  if (EVENTS.includes(event)) return undefined;
  const meant = [letters(event), letters(event).slice(0, 8)]
    .flatMap((start) => EVENTS.filter((known) => start.length > 3 && letters(known).startsWith(start)))
    .at(0);
  const mend = meant
    ? `Write "${meant}".`
    : 'Use one that /hooks lists, such as "PreToolUse", "PostToolUse" or "Stop".';
  return `Claude Code has no event "${shownKey(event)}". ${mend}`;
}

function toolFault(matcher: string): string | undefined {
  const names = namesIn(matcher);
  if (names?.some((name) => COULD_BE_TOOL.test(name)) || matchesAny(matcher, COMMON_TOOLS)) return undefined;
  if (!names && !ARGUMENTS_OR_PATHS.test(matcher)) return undefined;
  if (matcher.startsWith('mcp__') && names) return 'The matcher names a server and no tool. End it with "__.*".';
  const meant = names?.map((name) => COMMON_TOOLS.find((tool) => letters(tool) === letters(name)));
  return meant?.every(Boolean)
    ? `A matcher minds the case of a tool's name. Write "${meant.join('|')}".`
    : 'The matcher is tested against a tool\'s name alone, and fits none. Write it as "Edit|Write", and put a filter such as "Bash(git *)" in the hook\'s "if".';
}

function matcherFault(event: string, matcher: unknown): string | undefined {
  if (matcher === undefined || matcher === null) return undefined;
  if (typeof matcher !== 'string') return 'A matcher must be text. Write it as "Edit|Write".';
  if (matcher === '' || matcher === '*' || IGNORE_MATCHERS.includes(event)) return undefined;
  if (!attempt(() => new RegExp(matcher)))
    return 'The matcher is not a valid regular expression. Write names as "Edit|Write", and any text as ".*".';
  if (TOOL_EVENTS.includes(event)) return toolFault(matcher);
  const values = VALUES.get(event);
  return values && !matchesAny(matcher, values)
    ? `The matcher fits no ${event} event. Remove it, or choose from ${values.join(', ')}.`
    : undefined;
}

/** Each fault starts with its line, where that can be found. */
export function hookFaults(match: MatchedFile, event: string, group: unknown): string[] {
  const matcher = at(group, 'matcher');
  const written = typeof matcher === 'string' ? JSON.stringify(matcher).slice(1, -1) : 'matcher';
  const [ofEvent, ofMatcher] = [eventFault(event), matcherFault(event, matcher)];
  return present([
    ofEvent && located(match, ofEvent, event),
    ofMatcher && located(match, ofMatcher, event, 'matcher', written),
  ]);
}

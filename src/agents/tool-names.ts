// The names that tools have in an `Activity`. They are Claude Code's, and another agent's reader would translate to them.

export const EDIT_TOOLS: ReadonlySet<string> = new Set(['Edit', 'MultiEdit', 'Write', 'NotebookEdit']);
export const SKILL_TOOL = 'Skill';
export const MCP_TOOL = /^mcp__[\w-]{1,100}$/;
/** A name of this form is safe to show. */
export const TOOL_NAME = /^([A-Z][A-Za-z]{1,24}|mcp__[\w-]{1,100})$/;

/** The tools that look something up, each with the step of a workflow that it is: to search, read or fetch. */
export const LOOKUP_TOOLS: [tool: string, role: 'S' | 'R' | 'F'][] = [
  ['Grep', 'S'],
  ['Glob', 'S'],
  ['Read', 'R'],
  ['WebSearch', 'F'],
  ['WebFetch', 'F'],
];

export function serverOf(tool: string): string | undefined {
  return /^mcp__(.+?)__/.exec(tool)?.[1];
}

const REFUSAL =
  /^.{0,40}(user doesn't want to|user rejected|user (denied|declined)|PreToolUse:\S+ hook|Permission (to use|for this action)|Unknown skill|Agent type .* (not found|has been denied)|blocked by permission|Sibling tool call errored|Cancelled: parallel)|requires? approval|requested permissions? to/is;

/** Whether the call never ran: the user, a rule or a hook turned it down, or there was no such thing to call. */
export const wasRefused = (error: string | undefined): boolean => error !== undefined && REFUSAL.test(error);

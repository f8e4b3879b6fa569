import { isRecord } from '../../../text/loose-data.ts';
import type { ToolCall } from '../../activity.ts';

const TOOL_NAME = /^[A-Za-z][\w.-]{0,199}$/;
/** A skill, command or agent, with any plugin or folder before it. */
const ITEM_NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.:/-]{0,127}$/u;
/** Agents may have titles, such as `Code Reviewer`. */
const AGENT_TITLE = /^\p{Lu}[\p{L}\p{N}-]{0,23}( \p{Lu}[\p{L}\p{N}-]{0,23}){1,3}$/u;
const AGENT_TOOLS = new Set(['Task', 'Agent']);
const DEFAULT_AGENT = 'general-purpose';
const KEPT_OF_ERROR = 2000;

/** A call that may yet get its result. */
export interface OpenCall {
  id: string;
  call: ToolCall;
  skill: string | undefined;
  agent: string | undefined;
}

export function isToolName(name: unknown): name is string {
  return typeof name === 'string' && TOOL_NAME.test(name);
}

function asText(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function itemName(value: unknown): string | undefined {
  const name = asText(value)?.trim().replace(/^\//, '');
  return name && ITEM_NAME.test(name) ? name : undefined;
}

function agentName(value: unknown): string | undefined {
  return typeof value === 'string' && AGENT_TITLE.test(value) ? value : itemName(value ?? DEFAULT_AGENT);
}

export function callIn(block: unknown, time: number, cwd: string | undefined): OpenCall | undefined {
  if (!isRecord(block) || block.type !== 'tool_use') return undefined;
  const { id, name: tool } = block;
  if (typeof id !== 'string' || !isToolName(tool)) return undefined;
  const input = isRecord(block.input) ? block.input : {};
  const command = tool === 'Bash' || tool === 'PowerShell' ? asText(input.command) : undefined;
  const file = tool.startsWith('mcp__') ? undefined : asText(input.file_path ?? input.notebook_path);
  return {
    id,
    call: { tool, time, cwd, command, file, error: undefined },
    skill: tool === 'Skill' ? itemName(input.skill ?? input.command) : undefined,
    agent: AGENT_TOOLS.has(tool) ? agentName(input.subagent_type) : undefined,
  };
}

/** Content is a string or a list of blocks. */
function textsOf(content: unknown): string[] {
  if (!Array.isArray(content)) return typeof content === 'string' ? [content] : [];
  return content.flatMap((block) => (isRecord(block) && block.type === 'text' ? (asText(block.text) ?? []) : []));
}

export function failureIn(block: unknown): { id: string; error: string } | undefined {
  if (!isRecord(block) || block.type !== 'tool_result' || block.is_error !== true) return undefined;
  const id = asText(block.tool_use_id);
  return id ? { id, error: textsOf(block.content).join('\n').slice(0, KEPT_OF_ERROR) } : undefined;
}

/** Claude Code puts the tags first. A prompt that has them further in only quotes them. */
export function typedCommandIn(content: unknown): string | undefined {
  const text = textsOf(content).find((candidate) => candidate.startsWith('<command-'));
  return itemName(text && /<command-name>([^<]*)<\/command-name>/.exec(text)?.[1]);
}

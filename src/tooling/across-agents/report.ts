import { counted, rounded } from '../../text/wording.ts';
import type { AgentView } from './agent-view.ts';

const MOST_NAMED = 8;

export const costAtStart = ({ tokens }: AgentView): string => `about ${rounded(tokens)} tokens at each start`;

/** The lines are not yet made safe to show. */
export function whatItGets({ instructions, skills, servers, isPartial }: AgentView, most = Infinity): string[] {
  const listed = (names: string[]): string =>
    (names.slice(0, most).join(', ') || 'none') + (names.length > most ? ` and ${names.length - most} more` : '');
  const files = listed(instructions.map(({ path, tokens }) => `${path} (${counted(tokens, 'token')})`));
  if (isPartial) return [`Its own instructions: ${files}`, 'What else it reads, and when, is not known.'];
  return [
    `Instructions: ${files}`,
    `Skills: ${listed(skills.map(({ name }) => name))}`,
    `MCP servers: ${listed(servers.map(({ name }) => name))}`,
  ];
}

export function agentsReport(agents: readonly AgentView[]): string[] {
  if (agents.length === 0) return [];
  const lines = agents.flatMap((agent) => [
    `  ${agent.name}: ${costAtStart(agent)}`,
    ...whatItGets(agent, MOST_NAMED).map((line) => `    ${line}`),
  ]);
  return ['What each agent gets:', ...lines, ''];
}

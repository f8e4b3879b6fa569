import type { System } from '../system/system.ts';
import type { AgentId } from './agents.ts';
import { launchClaudeCode } from './claude-code/launcher.ts';
import { launchCodex } from './codex/launcher.ts';
import { launchGemini } from './gemini/launcher.ts';
import type { Launcher } from './launcher.ts';
import { launchOpenCode } from './opencode/launcher.ts';

/** By the name of the agent's program. */
export const LAUNCHERS: Record<string, { agent: AgentId; launch: Launcher }> = {
  claude: { agent: 'claude-code', launch: launchClaudeCode },
  codex: { agent: 'codex', launch: launchCodex },
  gemini: { agent: 'gemini', launch: launchGemini },
  opencode: { agent: 'opencode', launch: launchOpenCode },
};

/** The agents that can be started here, by the name of their program. */
export function installedAgents({ programs }: System): string[] {
  return Object.keys(LAUNCHERS).filter((name) => programs.isInstalled(name));
}

import { join } from 'node:path';
import { installedAgents, LAUNCHABLE_AGENTS } from '../../agents/agents.ts';
import type { Plan } from '../../session/plan.ts';
import { cacheFolder } from '../../system/cache-folder.ts';
import { UserError } from '../../system/errors.ts';
import { unique } from '../../text/lists.ts';
import { FINDINGS } from '../../workspace/findings.ts';
import { restrictionsOf } from '../../workspace/restrictions.ts';
import type { Written } from '../../workspace/write-inventory.ts';
import { closedAddresses } from '../sandbox/addresses.ts';
import { whyNoSandbox } from '../sandbox/sandbox.ts';
import { hasWhatToProtect, NO_SANDBOX, openInSandbox, refusal } from './protection.ts';

/** What the user chose to have done once the screen is gone. */
export type NextStep =
  { make: 'packets' | 'copy' } | { launch: string; task?: string } | { run: string } | { review: string };

export interface AgentPreview {
  program: string;
  name: string;
  /** What would not be stopped. */
  open: string[];
  /** Why it would not start. */
  refusal?: string;
}

export interface LaunchPreview {
  /** What is off-limits, then the likely secrets. */
  closed: string[];
  agents: AgentPreview[];
}

/** What a launch of each installed agent would come to. Nothing is made, and no agent is started. */
export async function previewLaunches(plan: Plan, { assessment, inventory }: Written): Promise<LaunchPreview> {
  const { system, workspace } = plan;
  const cwd = join(cacheFolder(system), 'copies', 'next');
  const installed = installedAgents(system);
  const { ports } = closedAddresses(assessment, system.platform);
  const fault = installed.length > 0 ? await whyNoSandbox(system, ports) : undefined;
  const open = fault
    ? [NO_SANDBOX, 'If the copy masks a secret, it does not start.']
    : openInSandbox(system, assessment, false);
  const launch = {
    cwd,
    isInPlace: false,
    isSandboxed: !fault,
    restrictions: restrictionsOf(assessment),
    findings: workspace.pathOf(FINDINGS),
    readable: [],
    rulesFolder: `${cwd}-rules`,
    prompt: '',
    args: [],
  };
  const agents = LAUNCHABLE_AGENTS.filter(({ program }) => installed.includes(program)).map(
    ({ program, name, ...row }): AgentPreview => {
      try {
        if (fault && hasWhatToProtect(assessment)) throw refusal(fault);
        return { program, name, open: [...open, ...row.launch(system, launch).open] };
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        return { program, name, open: [], refusal: error.withFlags };
      }
    },
  );
  return { closed: unique([...inventory.exclusions.map(({ item }) => item), ...inventory.sensitive]), agents };
}

import { join } from 'node:path';
import { installedAgents, LAUNCHABLE_AGENTS } from '../../agents/agents.ts';
import type { Plan } from '../../session/plan.ts';
import { cacheFolder } from '../../system/cache-folder.ts';
import { UserError } from '../../system/errors.ts';
import { unique } from '../../text/lists.ts';
import { FINDINGS } from '../../workspace/findings.ts';
import type { Written } from '../../workspace/write-inventory.ts';
import { restrictionsFor } from './command.ts';

/** What the user chose to have done once the screen is gone. */
export type NextStep = { make: 'packets' | 'copy' } | { launch: string };

export interface AgentPreview {
  program: string;
  name: string;
  /** What would not be stopped, or why it cannot start. */
  open: string[];
}

export interface LaunchPreview {
  /** What is off-limits, then the likely secrets. */
  closed: string[];
  agents: AgentPreview[];
}

/** What a launch of each installed agent would come to. Nothing is made or started. */
export function previewLaunches(plan: Plan, { assessment, inventory }: Written): LaunchPreview {
  const { system, workspace } = plan;
  const cwd = join(cacheFolder(system), 'copies', 'next');
  const launch = {
    cwd,
    isInPlace: false,
    restrictions: restrictionsFor(system.files, assessment, { saved: [] }),
    findings: workspace.pathOf(FINDINGS),
    readable: [],
    rulesFolder: `${cwd}-rules`,
    prompt: '',
    args: [],
  };
  const agents = LAUNCHABLE_AGENTS.filter(({ program }) => installedAgents(system).includes(program)).map(
    ({ program, name, ...row }): AgentPreview => {
      try {
        return { program, name, open: row.launch(system, launch).open };
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        return { program, name, open: [error.withFlags] };
      }
    },
  );
  return { closed: unique([...inventory.exclusions.map(({ item }) => item), ...inventory.sensitive]), agents };
}

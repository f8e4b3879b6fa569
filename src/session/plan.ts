import type { Decisions } from '../decisions/decisions.ts';
import type { DispatchTable } from '../inventory/dispatch/table.ts';
import type { Survey } from '../survey/survey.ts';
import type { Surveyor } from '../survey/surveyor.ts';
import type { System } from '../system/system.ts';
import { unique } from '../text/lists.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** One run, as the command line set it up. It is carried out with prompts or without. */
export interface Plan {
  system: System;
  /** The folder in which the user typed the command. */
  cwd: string;
  /** The folder whose agent tooling is meant. */
  project: string;
  workspace: Workspace;
  surveyor: Surveyor;
  /** The saved ones, with those of the command line on top. */
  decisions: Decisions;
  table: DispatchTable;
  /** Undefined when the user has not said. */
  web: boolean | undefined;
  services: boolean;
  readsUsage: boolean;
  extraPorts: number[];
}

/** The ports that are contacted unless the user says otherwise: the target's own, and those that the user named. */
export function defaultPorts({ extraPorts }: Plan, { services }: Survey): number[] {
  const own = services?.listening.filter(({ owner }) => owner === 'target').map(({ port }) => port) ?? [];
  return unique([...own, ...extraPorts]);
}

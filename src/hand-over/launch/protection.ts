// Whether an agent may start, and what is open to it if it does.
import type { Launch } from '../../agents/launcher.ts';
import { findWorkTree } from '../../file-index/repository.ts';
import type { Assessment } from '../../inventory/assess.ts';
import { UserError } from '../../system/errors.ts';
import type { System } from '../../system/system.ts';
import { present } from '../../text/lists.ts';
import { shortList } from '../../text/wording.ts';
import { closedAddresses } from '../sandbox/addresses.ts';
import type { Enclosure } from '../sandbox/layers.ts';
import { sandboxFor } from '../sandbox/sandbox.ts';

export interface Protection {
  /** Goes before the agent's command. Empty without a sandbox. */
  prefix: string[];
  open: string[];
}

export const NO_SANDBOX =
  'Without a sandbox, a search or a script can read and change the original, with all that is off-limits or secret in it, and reach any port or host.';

export function hasWhatToProtect({ exclusions, findings }: Assessment): boolean {
  return exclusions.length > 0 || findings.sensitive.length > 0;
}

export function refusal(fault: string): UserError {
  return new UserError(
    (option) =>
      `Nothing is started, since no sandbox can keep the agent from what is off-limits or secret. ${fault} To start it all the same, pass ${option('noSandbox')}.`,
  );
}

/** What a sandbox that works does not stop. */
export function openInSandbox({ files, platform }: System, assessment: Assessment, isInPlace: boolean): string[] {
  const { beyond } = closedAddresses(assessment, platform);
  const hasHistory =
    isInPlace && !assessment.excludedTypes.has('git-history') && findWorkTree(files, assessment.target.path);
  return present([
    platform === 'darwin' && 'The sandbox has not been tried on macOS.',
    beyond.length > 0 && `A script can reach ${shortList(beyond, 5)}, which the sandbox cannot close.`,
    hasHistory && hasWhatToProtect(assessment) && 'Off-limits files that were committed can be read from git history.',
    isInPlace && 'Secrets inside ordinary files are not masked.',
  ]);
}

export async function protect(
  system: System,
  assessment: Assessment,
  { isInPlace, rulesFolder }: Launch,
  enclosure: Enclosure,
  { noSandbox, hasMasks }: { noSandbox: boolean; hasMasks: boolean },
): Promise<Protection> {
  const open = openInSandbox(system, assessment, isInPlace);
  const { prefix, fault } = await sandboxFor(system, enclosure, rulesFolder);
  if (prefix) return noSandbox ? { prefix: [], open: [NO_SANDBOX] } : { prefix, open };
  if (!noSandbox && (hasMasks || hasWhatToProtect(assessment))) throw refusal(fault);
  // Where only the ports are the trouble, the files can still be hidden.
  const forFiles = await sandboxFor(system, { ...enclosure, ports: [] }, rulesFolder);
  return forFiles.prefix
    ? { prefix: forFiles.prefix, open: [...open, 'A script can reach the off-limits ports.'] }
    : { prefix: [], open: [NO_SANDBOX] };
}

import type { Assessment } from '../../inventory/assess.ts';
import { UserError } from '../../system/errors.ts';
import type { System } from '../../system/system.ts';
import type { Workspace } from '../workspace.ts';

export async function makeCopy(
  _system: System,
  _assessment: Assessment,
  _options: { workspace: Workspace; folder?: string; signal?: AbortSignal; onProgress?(line: string): void },
): Promise<{ path: string; files: number; leftOut: string[]; notices: string[]; places: Map<string, string> }> {
  throw new UserError('The allowed copy cannot be made yet. Launch with --in-place.');
}

import type { WorkspaceOptions } from '../session/options.ts';
import { shellWord } from '../text/printable.ts';

/** A command about a copy, as the user can paste it. */
export function commandFor(command: string, copy: string, { workspace }: WorkspaceOptions): string {
  return `discover ${command} ${shellWord(copy)}${workspace === undefined ? '' : ` --workspace ${shellWord(workspace)}`}`;
}

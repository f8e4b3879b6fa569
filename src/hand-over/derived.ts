import type { Caller } from '../command/caller.ts';
import type { WorkspaceOptions } from '../session/options.ts';
import { planFromWorkspace, reassess } from '../session/resurvey.ts';
import type { MadeSource } from '../survey/made.ts';
import { outermost, parentOf } from '../text/paths.ts';
import type { Skipped } from '../workspace/derived/make.ts';
import { DERIVED } from '../workspace/derived/record.ts';
import { PACKET_RECORD } from '../workspace/names.ts';
import { refreshPackets } from './packets/command.ts';
import { writeWorkspace } from './write.ts';

export interface DerivedResult {
  formatVersion: 1;
  made: (Pick<MadeSource, 'kind' | 'from'> & {
    /** The folders that hold its files, relative to the workspace. */
    paths: string[];
    files: number;
    /** The files that were set aside as other people's. */
    thirdParty: number;
  })[];
  skipped: Skipped[];
}

function summaryOf({ kind, from, files }: MadeSource): DerivedResult['made'][number] {
  const own = files.filter(({ isThirdParty }) => !isThirdParty);
  const paths = outermost(own.map(({ place }) => parentOf(`${DERIVED}/${place}`)));
  return { kind, from, paths, files: own.length, thirdParty: files.length - own.length };
}

/** Makes the derived sources, and brings the inventory and any packets in line with them. */
export async function derived(caller: Caller, options: WorkspaceOptions): Promise<DerivedResult> {
  const result: DerivedResult = { formatVersion: 1, made: [], skipped: [] };
  const surveyed = await reassess(await planFromWorkspace(caller, options), async (session) => {
    const { made, skipped } = await session.makeDerived(caller.showProgress);
    Object.assign(result, { made: made.map(summaryOf), skipped });
  });
  if (surveyed.plan.workspace.has(PACKET_RECORD)) await refreshPackets(surveyed);
  if (result.made.length > 0) await writeWorkspace(surveyed.session);
  return result;
}

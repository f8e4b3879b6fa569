import { join } from 'node:path';
import { installedAgents } from '../agents/adapters/launchers.ts';
import { packetCounts } from '../reports/markdown/packet-list.ts';
import { copy } from '../session/copy.ts';
import type { CopyOptions, PacketsOptions } from '../session/options.ts';
import { packets } from '../session/packets.ts';
import { asJson } from '../text/json.ts';
import { present } from '../text/lists.ts';
import { shellWord } from '../text/printable.ts';
import { counted, grouped, shortList } from '../text/wording.ts';
import { PACKET_LIST } from '../workspace/packets/names.ts';
import { asLines, type Context, EXIT } from './context.ts';

export type MakeFlags = CopyOptions & PacketsOptions & { json?: boolean };

/** `discover make copy` */
export async function makeCopy(context: Context, flags: MakeFlags): Promise<number> {
  const result = await copy(context, flags);
  const { path, files, leftOut } = result;
  const lines = present([
    `The allowed copy is in ${path} (${counted(files, 'file')}).`,
    leftOut.length > 0 && `Left out: ${shortList(leftOut, 8)}`,
  ]);
  context.stdout(flags.json ? asJson(result) : asLines(lines));
  return EXIT.done;
}

/** `discover make packets` */
export async function makePackets(context: Context, flags: MakeFlags): Promise<number> {
  const result = await packets(context, flags);
  const workspace = flags.workspace ?? 'workspace';
  const lines = [
    `${packetCounts(result.packets)}, of at most ${grouped(result.budget)} tokens each.`,
    `Their order and their briefs are in ${join(workspace, PACKET_LIST)}. To start an agent on them:`,
    `  discover launch ${installedAgents(context.system)[0] ?? 'claude'}${flags.workspace ? ` --workspace ${shellWord(workspace)}` : ''}`,
  ];
  context.stdout(flags.json ? asJson(result) : asLines(lines));
  return EXIT.done;
}

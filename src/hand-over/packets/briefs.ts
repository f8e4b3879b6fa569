import { join } from 'node:path';
import { attempt, type Files } from '../../system/files.ts';
import { PACKET_LIST, PACKETS } from '../../workspace/names.ts';
import { type BriefContext, brief } from './brief.ts';
import { type Packet, packetList } from './packet-list.ts';

export interface Packets {
  budget: number;
  packets: Packet[];
  /** The ids of packets that are gone, but left findings. */
  orphans: string[];
}

/** Writes the briefs that differ, and removes those of packets that are gone. */
export function writeBriefs(files: Files, { budget, packets, orphans }: Packets, context: BriefContext): void {
  const { inventory, home } = context;
  const rows = new Map(inventory.dispatch.map((row) => [row.id, row]));
  const unwanted = new Set(
    files.list(join(home, PACKETS)).flatMap(({ name }) => (name.endsWith('.md') ? `${PACKETS}/${name}` : [])),
  );
  const write = (name: string, text: string): void => {
    const path = join(home, name);
    const isThere = unwanted.delete(name);
    if (isThere && attempt(() => files.readWhole(path, 2 ** 26))?.toString() !== text) files.remove(path);
    else if (isThere) return;
    files.createQuickly(path, text);
  };
  for (const packet of packets) {
    const row = rows.get(packet.row);
    if (row) write(packet.brief, brief(packet, row, context));
  }
  write(PACKET_LIST, packetList(packets, budget, orphans, context));
  for (const name of unwanted) files.remove(join(home, name));
}

import { groupBy, present } from '../../text/lists.ts';
import { bullets, code, codeList, paragraphs, section, table } from '../../text/markdown.ts';
import { counted, grouped, rounded } from '../../text/wording.ts';
import { type BriefContext, outputOf } from './brief.ts';
import type { PlannedPacket } from './plan.ts';

export const PACKET_STATES = ['waiting', 'stale', 'done'] as const;

export interface Packet extends PlannedPacket {
  /** Relative to the workspace. */
  brief: string;
  output: string;
  state: (typeof PACKET_STATES)[number];
  /** Of a stale packet, the files that have changed, come or gone, if that is known. */
  changed?: string[];
}

/** `14 packets: 9 waiting, 2 stale, 3 done` */
export function packetCounts(packets: readonly Packet[]): string {
  const byState = groupBy(packets, ({ state }) => state);
  const counts = PACKET_STATES.map(
    (state) => byState.has(state) && `${grouped(byState.get(state)?.length ?? 0)} ${state}`,
  );
  return present([counted(packets.length, 'packet'), present(counts).join(', ')]).join(': ');
}

/** The orchestrator's page. `orphans` are the ids of packets that are gone, but left findings. */
export function packetList(
  packets: readonly Packet[],
  budget: number,
  orphans: string[],
  context: BriefContext,
): string {
  const waves = new Map<string, number>();
  const rows = packets.map(({ id, priority, state, after, paths, tokens, oversized }) => {
    const wave = after.reduce((latest, other) => Math.max(latest, waves.get(other) ?? 0), 0) + 1;
    waves.set(id, wave);
    const size =
      paths.length > 0
        ? `${counted(paths.length, 'file')}, ${rounded(tokens)} tokens${oversized ? ', oversized' : ''}`
        : '';
    return [`[${id}](${id}.md)`, priority, state, String(wave), codeList(after, 3), size];
  });
  return `${paragraphs(
    `# Packets for ${code(context.inventory.target.name)}`,
    `${packetCounts(packets)}. Each is one agent's work, of at most ${grouped(budget)} tokens unless it is one oversized file.`,
    bullets([
      'Work from the top. Give each packet that is waiting or stale to a fresh agent, with its brief and nothing else.',
      'Packets of the same wave can run side by side. Start one of a later wave once those under "After" are done.',
      `A packet is done when its agent has written ${code(`${context.home}/${outputOf('ID')}`)}, and stale when its files have changed since.`,
      'The states are those of the last `discover make packets`, launch or survey.',
    ]),
    table(['Brief', 'Priority', 'State', 'Wave', 'After', 'Size'], rows),
    section(
      '## Findings of packets that are gone',
      orphans.length > 0 && `They are kept, but may be out of date: ${codeList(orphans.map(outputOf), 20)}`,
    ),
  )}\n`;
}

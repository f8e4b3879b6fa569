import { code } from '../../text/markdown.ts';

interface Handed {
  inventory: string;
  /** The folder of the briefs. */
  packets: string;
}

/** It holds no text from the target: the inventory and the briefs have that, as data. */
export function openingPrompt({ inventory, packets }: Handed, packet: string | undefined): string {
  if (packet !== undefined)
    return `Read the brief ${code(`${packets}/${packet}.md`)} and carry it out. Keep to what it says is off-limits.`;
  return [
    `Read ${code(inventory)}: it says what there is to learn from here, and what is off-limits. Keep to its exclusions.`,
    `Then read ${code(`${packets}/README.md`)}, and work through the packets that are waiting or stale, in that order.`,
    'If you can start other agents, give each of them one brief. Each brief says where to write its findings.',
  ].join(' ');
}

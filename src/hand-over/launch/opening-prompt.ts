import type { Inventory } from '../../inventory/inventory.ts';
import { setupSteps } from '../../inventory/markdown/setup.ts';
import { code, codeList, paragraphs, section } from '../../text/markdown.ts';

const MOST_NAMED = 20;

interface Handed {
  inventory: string;
  /** The folder of the briefs. */
  packets: string;
  /** The index of the findings, if there are any. */
  index?: string;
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

const IN_A_COPY = [
  'You work in a copy of the project. The user reviews your changes and applies them to the original.',
  'A word that starts with MASKED_ stands for a secret: leave it as it is.',
  'Installed dependencies that can be moved, such as node_modules, are here if the original has them.',
  'A virtual environment is not: if the project needs one, make it and install into it before you run the tests.',
].join(' ');

/** It starts with our words, so that no task is taken for a flag or a command. The target's text is in code spans. */
export function taskPrompt(task: string, handed: Handed, inventory: Inventory, isInPlace: boolean): string {
  const closed = inventory.exclusions.map(({ item }) => item);
  return paragraphs(
    'Do this task:',
    task.trim(),
    section(
      '## Where you are',
      !isInPlace && IN_A_COPY,
      `${code(handed.inventory)} describes the project.`,
      handed.index && `${code(handed.index)} lists what earlier agents found out about its code. Start there.`,
    ),
    section('## Set-up', setupSteps(inventory)),
    section(
      '## Off-limits',
      closed.length > 0 &&
        `Do not read, run, contact or recreate these, by any route: ${codeList(closed, MOST_NAMED)}.`,
      inventory.sensitive.length > 0 && 'Likely secrets, such as .env files and keys, are kept from you.',
    ),
  );
}

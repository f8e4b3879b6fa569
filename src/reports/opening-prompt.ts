import { code } from '../text/markdown.ts';

/** It holds no text from the target: the inventory has that, as data. */
export function openingPrompt({ inventory, findings }: { inventory: string; findings: string }): string {
  return [
    `Read ${code(inventory)}. It says what there is to learn from in this folder, and what is off-limits.`,
    'Keep to its exclusions, and work through its dispatch mapping in order of priority.',
    `Write what you find as Markdown in ${code(`${findings}/`)}, one file for each row.`,
  ].join(' ');
}

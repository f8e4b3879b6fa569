import { keyFindings } from '../inventory/key-findings.ts';
import { typedPath } from '../target/target.ts';
import { present } from '../text/lists.ts';
import { shellWord } from '../text/printable.ts';
import { counted, grouped } from '../text/wording.ts';
import { MARKDOWN, SETTINGS } from '../workspace/seal.ts';
import { DECISIONS, type Workspace } from '../workspace/workspace.ts';
import type { Written } from '../workspace/write-inventory.ts';

const MOST_CHANGES = 8;

function changeLines(changes: string[] | undefined): string[] {
  if (!changes) return [];
  if (changes.length === 0) return ['Nothing in the files changed since the last inventory.'];
  const more = changes.length > MOST_CHANGES ? [`and ${grouped(changes.length - MOST_CHANGES)} more`] : [];
  return [
    'Changed since the last inventory:',
    ...[...changes.slice(0, MOST_CHANGES), ...more].map((line) => `  ${line}`),
  ];
}

/** What was written, how to hand it to an agent, and how to run again. */
export function closingLines({ inventory, outputs, changes }: Written, workspace: Workspace, cwd: string): string[] {
  const typed = (name: string): string => typedPath(cwd, workspace.pathOf(name));
  const others = [...outputs.keys(), DECISIONS].filter((name) => name !== MARKDOWN);
  const hasRules = outputs.has(SETTINGS);
  const prompt = `Read ${typed(MARKDOWN)}. Keep to its exclusions and follow its dispatch mapping.`;
  const target = typedPath(cwd, inventory.target.path);
  const folder = typedPath(cwd, workspace.folder);
  const again = present([
    'discover',
    target !== '.' && shellWord(target),
    folder !== 'workspace' && `--workspace ${shellWord(folder)}`,
  ]);
  const openGaps = inventory.gaps.filter(({ state }) => state === 'open').length;
  return [
    `${inventory.target.name}: ${keyFindings(inventory)}`,
    ...changeLines(changes),
    '',
    `Wrote ${typed(MARKDOWN)} (${counted(inventory.dispatch.length, 'dispatch row')}, ${counted(openGaps, 'open gap')})`,
    `  and beside it ${others.sort().join(', ')}`,
    hasRules ? 'Hand it to an agent, with rules that deny what is off-limits:' : 'Hand it to an agent:',
    `  claude ${hasRules ? `--settings ${shellWord(typed(SETTINGS))} ` : ''}${shellWord(prompt)}`,
    'Run again, with your decisions remembered:',
    `  ${again.join(' ')}`,
  ];
}

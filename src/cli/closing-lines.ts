import { installedAgents } from '../agents/agents.ts';
import { packetCounts } from '../hand-over/packets/packet-list.ts';
import type { WrittenWorkspace } from '../hand-over/write.ts';
import { keyFindings } from '../inventory/key-findings.ts';
import type { Plan } from '../session/plan.ts';
import { typedPath } from '../target/target.ts';
import { shellWord } from '../text/printable.ts';
import { counted } from '../text/wording.ts';
import { MARKDOWN } from '../workspace/seal.ts';
import { DECISIONS } from '../workspace/workspace.ts';
import { titledList } from './context.ts';

const MOST_CHANGES = 8;

function changeLines({ changes: listed, resized }: WrittenWorkspace): string[] {
  if (!listed) return [];
  const changes = [...listed, ...resized];
  if (changes.length === 0) return ['The inventory lists the same things as last time, at about the same size.'];
  return titledList('Changed since the last inventory:', changes, MOST_CHANGES);
}

/** What was written, how to hand it to an agent, and how to run again. */
export function closingLines(
  written: WrittenWorkspace,
  { system, workspace, cwd, target: { origin, path } }: Plan,
): string[] {
  const { inventory, outputs, packets } = written;
  const agents = installedAgents(system);
  const typed = (name: string): string => typedPath(cwd, workspace.pathOf(name));
  const others = [...outputs.keys(), DECISIONS].filter((name) => name !== MARKDOWN);
  const target = origin && origin.kind !== 'archive' ? origin.text : typedPath(cwd, origin?.text ?? path);
  const folder = typedPath(cwd, workspace.folder);
  const inWorkspace = folder === 'workspace' ? '' : ` --workspace ${shellWord(folder)}`;
  const [agent = 'claude', ...otherAgents] = agents;
  const openGaps = inventory.gaps.filter(({ state }) => state === 'open').length;
  return [
    `${inventory.target.name}: ${keyFindings(inventory)}`,
    ...(origin ? [`Its files are in ${path}`] : []),
    ...changeLines(written),
    ...(packets ? [`${packetCounts(packets)}.`] : []),
    '',
    `Wrote ${typed(MARKDOWN)} (${counted(inventory.dispatch.length, 'dispatch row')}, ${counted(openGaps, 'open gap')})`,
    `  and beside it ${others.sort().join(', ')}`,
    `Hand it to an agent, in a copy without what is off-limits${otherAgents.length > 0 ? ` (or ${otherAgents.join(', ')})` : ''}:`,
    `  discover launch ${agent}${inWorkspace}`,
    'Run again, with your decisions remembered:',
    `  discover${target === '.' ? '' : ` ${shellWord(target)}`}${inWorkspace}`,
  ];
}

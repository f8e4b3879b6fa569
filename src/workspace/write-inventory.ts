import { claudeCode } from '../agents/agents.ts';
import type { Decisions } from '../decisions/decisions.ts';
import type { Packet } from '../hand-over/packets/packet-list.ts';
import { type Assessment, assess } from '../inventory/assess.ts';
import { buildInventory } from '../inventory/build.ts';
import { changesBetween, resizedRows } from '../inventory/changes.ts';
import { closuresOf } from '../inventory/closures.ts';
import type { DispatchTable } from '../inventory/dispatch/table.ts';
import type { Inventory } from '../inventory/inventory.ts';
import { inventoryMarkdown } from '../inventory/markdown/inventory.ts';
import type { Survey } from '../survey/survey.ts';
import { asJson } from '../text/json.ts';
import { INVENTORY_JSON, MARKDOWN, type OutputName, SETTINGS } from './seal.ts';
import type { Workspace } from './workspace.ts';

const LARGEST_SETTINGS = 2 * 2 ** 20;

export interface Written {
  assessment: Assessment;
  inventory: Inventory;
  outputs: Map<OutputName, string>;
  /** Undefined on a first run. */
  changes: string[] | undefined;
  /** The rows whose size differs from that in the last inventory, a line each. */
  resized: string[];
  /** Only once the workspace has packets. */
  packets?: Packet[];
}

/** `saved` is an inventory of whatever release. */
export function changesSince(saved: unknown, { offLimits }: Assessment, inventory: Inventory): string[] {
  return changesBetween(saved, inventory, (path) => offLimits.boundary.hides(path)).map(({ text }) => text);
}

export async function writeInventory(
  workspace: Workspace,
  survey: Survey,
  decisions: Decisions,
  table: DispatchTable,
): Promise<Written> {
  return workspace.save(decisions, (merged) => {
    const assessment = assess(survey, merged, table);
    const inventory = buildInventory(assessment);
    const outputs = new Map<OutputName, string>();
    const closures = closuresOf(assessment);
    if (merged.exclusions.length > 0) outputs.set(SETTINGS, asJson(claudeCode.denyRules.settingsFor(closures)));
    if (Buffer.byteLength(outputs.get(SETTINGS) ?? '') > LARGEST_SETTINGS) {
      workspace.notices.push(
        `${SETTINGS} is over the 2 MiB that Claude Code loads. Mark folders or globs, not whole source types.`,
      );
    } else if (closures.length > claudeCode.denyRules.mostPaths) {
      workspace.notices.push(
        `${SETTINGS} closes so many paths that Claude Code's sandbox may start no command. Use \`discover launch claude\`, or mark folders.`,
      );
    }
    outputs.set(INVENTORY_JSON, asJson(inventory)).set(MARKDOWN, inventoryMarkdown(inventory));
    const saved = workspace.savedInventory();
    const changes = saved === undefined ? undefined : changesSince(saved, assessment, inventory);
    return { assessment, inventory, outputs, changes, resized: resizedRows(saved, inventory) };
  });
}

import { claudeCode } from '../agents/agents.ts';
import type { Decisions } from '../decisions/decisions.ts';
import type { Assessment } from '../inventory/assess.ts';
import { buildInventory } from '../inventory/build.ts';
import { changesBetween, resizedRows } from '../inventory/changes.ts';
import type { Inventory } from '../inventory/inventory.ts';
import { inventoryMarkdown } from '../inventory/markdown/inventory.ts';
import { asJson } from '../text/json.ts';
import type { LocalState } from './local-state.ts';
import { isStillTrue, rememberSeen, type SinceSaved } from './quiet.ts';
import { restrictionsOf } from './restrictions.ts';
import { INVENTORY_JSON, MARKDOWN, type OutputName, SETTINGS } from './seal.ts';
import type { Workspace } from './workspace.ts';

const LARGEST_SETTINGS = 2 * 2 ** 20;

export interface Written {
  assessment: Assessment;
  inventory: Inventory;
  outputs: Map<OutputName, string>;
  matches: LocalState['matches'];
  /** Undefined on a first run. */
  changes: string[] | undefined;
  /** The rows whose size differs from that in the last inventory, a line each. */
  resized: string[];
}

/** `saved` is an inventory of whatever release. */
export function changesSince(saved: unknown, { offLimits }: Assessment, inventory: Inventory): string[] {
  return changesBetween(saved, inventory, (path) => offLimits.boundary.hides(path)).map(({ text }) => text);
}

/** The inventory for the files: the saved one while it holds, so that a rerun changes nothing in git. */
function toStore(workspace: Workspace, inventory: Inventory, since: SinceSaved): Inventory {
  const { system, folder, wayToTarget } = workspace;
  const saved = workspace.savedInventory() as Inventory | undefined;
  const now = { ...inventory, target: { ...inventory.target, path: wayToTarget ?? inventory.target.path } };
  if (!saved) return now;
  const holds =
    since.isCommitted && !since.hasNewCommits
      ? saved.target?.path === now.target.path && isStillTrue(system, folder, saved, now)
      : asJson({ ...now, date: saved.date }) === asJson(saved);
  return holds && !workspace.isEdited(INVENTORY_JSON) ? saved : now;
}

/** Saves only the decisions if `assessUnder` cannot answer for them, once merged with another run's. */
export async function writeInventory(
  workspace: Workspace,
  decisions: Decisions,
  since: SinceSaved,
  assessUnder: (merged: Decisions) => Assessment | undefined,
): Promise<Written | undefined> {
  const result = await workspace.save(decisions, (merged): Written | { outputs?: undefined; matches?: undefined } => {
    const assessment = assessUnder(merged);
    if (!assessment) return {};
    const built = buildInventory(assessment);
    const stored = toStore(workspace, built, since);
    const inventory = { ...built, date: stored.date };
    const outputs = new Map<OutputName, string>();
    const restrictions = restrictionsOf(assessment);
    if (merged.exclusions.length > 0) outputs.set(SETTINGS, asJson(claudeCode.denyRules.settingsFor(restrictions)));
    if (Buffer.byteLength(outputs.get(SETTINGS) ?? '') > LARGEST_SETTINGS) {
      workspace.notices.push(
        `${SETTINGS} is over the 2 MiB that Claude Code loads. Mark folders or globs, not whole source types.`,
      );
    } else if (restrictions.length > claudeCode.denyRules.mostPaths) {
      workspace.notices.push(
        `${SETTINGS} closes so many paths that Claude Code's sandbox may start no command. Use \`discover launch claude\`, or mark folders.`,
      );
    }
    outputs.set(INVENTORY_JSON, asJson(stored)).set(MARKDOWN, inventoryMarkdown(stored));
    const saved = workspace.savedInventory();
    const changes = saved === undefined ? undefined : changesSince(saved, assessment, inventory);
    return {
      assessment,
      inventory,
      outputs,
      matches: assessment.matches.trail,
      changes,
      resized: resizedRows(saved, inventory),
    };
  });
  if (result.outputs && since.isCommitted) rememberSeen(workspace.system, workspace.folder, result.inventory);
  return result.outputs && result;
}

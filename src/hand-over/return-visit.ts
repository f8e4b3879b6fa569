import { changesBetween, type InventoryChange, resizedRows } from '../inventory/changes.ts';
import type { Session } from '../session/session.ts';
import { textAt } from '../text/loose-data.ts';
import { assessPackets } from './packets/packets.ts';
import { hasPackets } from './packets/record.ts';

export interface ReturnVisit {
  /** Of the last inventory. */
  date: string | undefined;
  changes: InventoryChange[];
  /** The ids of the packets whose files have changed since their findings were written. */
  stale: string[];
}

/** It may read every packet's files, so ask once. Undefined on a first visit, and after a scan that missed files. */
export function returnVisit(session: Session): ReturnVisit | undefined {
  const { workspace, system } = session.plan;
  const saved = workspace.savedInventory();
  if (saved === undefined || session.state.survey.phases.filesystem !== 'done') return undefined;
  const { assessment, inventory } = session.assessed;
  const packets = hasPackets(system.files, workspace.folder)
    ? assessPackets(system.files, workspace, assessment).packets
    : [];
  return {
    date: textAt(saved, 'date'),
    changes: [
      ...changesBetween(saved, inventory, (path) => assessment.offLimits.boundary.hides(path)),
      ...resizedRows(saved, inventory).map((text): InventoryChange => ({ sign: '~', text })),
    ],
    stale: packets.filter(({ state }) => state === 'stale').map(({ id }) => id),
  };
}

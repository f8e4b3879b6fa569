import { DEFAULT_BUDGET } from '../../decisions/decisions.ts';
import { digestOf } from '../../decisions/trail.ts';
import type { Assessment } from '../../inventory/assess.ts';
import type { Inventory } from '../../inventory/inventory.ts';
import { causeOf, errorCode, UserError } from '../../system/errors.ts';
import { attempt, type Files } from '../../system/files.ts';
import { makeIgnoredFolder, replaceFiles, withLock } from '../../system/safe-writes.ts';
import { without } from '../../text/lists.ts';
import { isAbsolutePath } from '../../text/paths.ts';
import { makeFindingsFolder } from '../../workspace/findings.ts';
import { PACKET_RECORD, PACKETS } from '../../workspace/names.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { findingIds, writeFinding } from '../findings/finding.ts';
import { writeIndexPage } from '../findings/index-page.ts';
import { LARGEST_HASHED, locationOf, seenNow } from '../findings/seen.ts';
import { type BriefContext, outputOf } from './brief.ts';
import { type Packets, writeBriefs } from './briefs.ts';
import { claimsOf } from './claims.ts';
import { planPackets } from './plan.ts';
import { readRecord, subjectsIn } from './record.ts';
import { type Judgement, judgePackets } from './state.ts';
import { withdrawFindings } from './withdrawn-findings.ts';

/** The packets as the files are now, and the record of them. Nothing is written. */
export function assessPackets(
  files: Files,
  workspace: Workspace,
  assessment: Assessment,
): Packets & { record: object; judgement: Judgement } {
  const earlier = readRecord(files, workspace);
  const budget = assessment.decisions.budget ?? DEFAULT_BUDGET;
  const measured = new Map<string, { size: number; changed: number }>();
  const sizeOf = (path: string): number | undefined => {
    const location = isAbsolutePath(path) ? path : assessment.target.location + path;
    const stats = measured.has(path) ? undefined : files.stat(location);
    if (stats) measured.set(path, { size: stats.size, changed: Math.max(stats.mtimeMs, stats.ctimeMs) });
    return measured.get(path)?.size;
  };
  const written = findingIds(files, workspace);
  const place = { workspace, root: assessment.target.location };
  const contentOf = (path: string): Buffer | undefined =>
    attempt(() => files.readWhole(locationOf(place, path), LARGEST_HASHED));
  const planned = planPackets(assessment, { budget, sizeOf, contentOf, ...claimsOf(files, place, earlier) });
  const judgement = judgePackets(files, place, planned, earlier, (path) => measured.get(path));
  const { judged } = judgement;
  const matched = new Set(judged.map(({ finding }) => finding?.id));
  const ids = new Map(planned.map(({ id, paths }) => [id, paths]));
  const subjects = subjectsIn(earlier);
  const formerPaths = written.map((id) => [id, without(subjects.get(id) ?? [], ids.get(id) ?? [])] as const);
  return {
    budget,
    packets: judged.map(({ packet, state, changed }) => ({
      ...packet,
      brief: `${PACKETS}/${packet.id}.md`,
      output: outputOf(packet.id),
      state,
      ...(changed && { changed }),
    })),
    orphans: written.filter((id) => !ids.has(id) && !matched.has(id)),
    judgement,
    record: {
      formatVersion: 1,
      budget,
      packets: judged.map(({ recorded }) => recorded),
      exclusions: assessment.decisions.exclusions.map(digestOf),
      formerPaths: Object.fromEntries(formerPaths.filter(([, paths]) => paths.length > 0)),
    },
  };
}

export function briefContext(home: string, root: string, assessment: Assessment, inventory: Inventory): BriefContext {
  return { inventory, root, home, skillFiles: assessment.skillFiles };
}

/** Gives new findings their front matter and moved ones their packet's name, and writes the index. Returns notices. */
function settleFindings(
  files: Files,
  workspace: Workspace,
  assessment: Assessment,
  { packets }: Packets,
  { judged, findings, unsealed }: Judgement,
): string[] {
  for (const finding of unsealed) if (finding.seen) writeFinding(files, workspace, finding, finding.seen);
  for (const { packet, finding } of judged) {
    if (!finding || finding.id === packet.id) continue;
    files.rename(workspace.pathOf(outputOf(finding.id)), workspace.pathOf(outputOf(packet.id)));
    findings.delete(finding.id);
    findings.set(packet.id, { ...finding, id: packet.id });
  }
  return writeIndexPage(files, workspace, assessment, packets, findings);
}

/** Notes the files as an agent gets them now, for the findings that it will write by itself. */
export function noteHandedOver(files: Files, workspace: Workspace, { target }: Assessment): Promise<void> {
  return withLock(files, workspace.pathOf(`${PACKETS}/.lock`), () => {
    const record = readRecord(files, workspace);
    if (!record) return;
    for (const packet of record.packets)
      packet.handed = packet.seen ?? seenNow(files, { workspace, root: target.location }, packet);
    const content = JSON.stringify({ formatVersion: 1, ...record });
    replaceFiles(files, [{ path: workspace.pathOf(PACKET_RECORD), content }]);
  });
}

/** Makes or refreshes the packets and the index of the findings. It never changes a finding's text, and tells of those that it takes from the agents. */
export async function writePackets(
  files: Files,
  workspace: Workspace,
  assessment: Assessment,
  inventory: Inventory,
  notify: (...notices: string[]) => void,
): Promise<Packets> {
  const folder = workspace.pathOf(PACKETS);
  const isOthers =
    !workspace.has(PACKET_RECORD) && attempt(() => files.list(folder))?.some(({ name }) => !name.startsWith('.'));
  if (isOthers || files.linkTarget(folder))
    throw new UserError(`${folder} is not a folder that discover made. Move it away, or choose another workspace.`);
  try {
    makeIgnoredFolder(files, folder);
    makeFindingsFolder(files, workspace);
    return await withLock(files, `${folder}/.lock`, () => {
      notify(...withdrawFindings(files, workspace, assessment, readRecord(files, workspace)));
      const { record: fresh, judgement, ...packets } = assessPackets(files, workspace, assessment);
      notify(...settleFindings(files, workspace, assessment, packets, judgement));
      replaceFiles(files, [{ path: workspace.pathOf(PACKET_RECORD), content: JSON.stringify(fresh) }]);
      writeBriefs(files, packets, briefContext(workspace.folder, assessment.target.location, assessment, inventory));
      return packets;
    });
  } catch (error) {
    if (!errorCode(error)) throw error;
    throw new UserError(`Cannot write the packets in ${folder}: ${causeOf(error)}. Mend that, and try again.`);
  }
}

import { DEFAULT_BUDGET } from '../../decisions/decisions.ts';
import { digestOf } from '../../decisions/trail.ts';
import type { Assessment } from '../../inventory/assess.ts';
import type { Inventory } from '../../inventory/inventory.ts';
import { causeOf, errorCode, UserError } from '../../system/errors.ts';
import { attempt, type Files } from '../../system/files.ts';
import { makeIgnoredFolder, replaceFiles, withLock } from '../../system/safe-writes.ts';
import { sum, without } from '../../text/lists.ts';
import { isAbsolutePath } from '../../text/paths.ts';
import { FINDINGS, makeFindingsFolder } from '../../workspace/findings.ts';
import { PACKET_RECORD, PACKETS } from '../../workspace/names.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { type BriefContext, outputOf } from './brief.ts';
import { type Packets, writeBriefs } from './briefs.ts';
import { planPackets } from './plan.ts';
import { readRecord, subjectsIn } from './record.ts';
import { fingerprintOf, type PacketFile } from './state.ts';
import { withdrawFindings } from './withdrawn-findings.ts';

const MOST_TOKENS_READ_AHEAD = 10_000_000;

/** The packets as the files are now, and the record of them. Nothing is written. */
export function assessPackets(
  files: Files,
  workspace: Workspace,
  assessment: Assessment,
): Packets & { record: object } {
  // Without a record that can be read, the packets are cut afresh, mostly under the same ids.
  const earlier = readRecord(files, workspace);
  const budget = assessment.decisions.budget ?? DEFAULT_BUDGET;
  const measured = new Map<string, PacketFile>();
  const sizeOf = (path: string): number | undefined => {
    const location = isAbsolutePath(path) ? path : assessment.target.location + path;
    const stats = measured.has(path) ? undefined : files.stat(location);
    if (stats)
      measured.set(path, { path, location, size: stats.size, changed: Math.max(stats.mtimeMs, stats.ctimeMs) });
    return measured.get(path)?.size;
  };
  const written = (attempt(() => files.list(workspace.pathOf(FINDINGS))) ?? []).flatMap(({ name }) =>
    name.endsWith('.md') ? name.slice(0, -'.md'.length) : [],
  );
  const planned = planPackets(assessment, { budget, sizeOf, earlier, reserved: earlier ? written : [] });
  const traces = new Map(earlier?.packets.map(({ id, trace }) => [id, trace]));
  const mayRead = sum(planned, ({ tokens }) => tokens) <= MOST_TOKENS_READ_AHEAD;
  const traced = planned.map((packet) => {
    const own = packet.paths.flatMap((path) => measured.get(path) ?? []);
    const findings = files.stat(workspace.pathOf(outputOf(packet.id)));
    return { packet, ...fingerprintOf(files, own, findings, traces.get(packet.id), mayRead) };
  });
  const ids = new Map(planned.map(({ id, paths }) => [id, paths]));
  const subjects = subjectsIn(earlier);
  const formerPaths = written.map((id) => [id, without(subjects.get(id) ?? [], ids.get(id) ?? [])] as const);
  return {
    budget,
    packets: traced.map(({ packet, state }) => ({
      ...packet,
      brief: `${PACKETS}/${packet.id}.md`,
      output: outputOf(packet.id),
      state,
    })),
    orphans: written.filter((id) => !ids.has(id)),
    record: {
      formatVersion: 1,
      budget,
      packets: traced.map(({ packet: { id, row, paths }, trace }) => ({ id, row, paths, trace })),
      exclusions: assessment.decisions.exclusions.map(digestOf),
      formerPaths: Object.fromEntries(formerPaths.filter(([, paths]) => paths.length > 0)),
    },
  };
}

export function briefContext(home: string, root: string, assessment: Assessment, inventory: Inventory): BriefContext {
  return { inventory, root, home, skillFiles: assessment.skillFiles };
}

/** Makes or refreshes the workspace's packets. It never changes a finding, and tells of those that it takes from the agents. */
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
      const { record: fresh, ...packets } = assessPackets(files, workspace, assessment);
      replaceFiles(files, [{ path: workspace.pathOf(PACKET_RECORD), content: JSON.stringify(fresh) }]);
      writeBriefs(files, packets, briefContext(workspace.folder, assessment.target.location, assessment, inventory));
      return packets;
    });
  } catch (error) {
    if (!errorCode(error)) throw error;
    throw new UserError(`Cannot write the packets in ${folder}: ${causeOf(error)}. Mend that, and try again.`);
  }
}

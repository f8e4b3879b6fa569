// Whether a packet's finding still holds. File times are cheap but change for no reason, so content has the last word.
import type { Files } from '../../system/files.ts';
import { groupBy, sum, unique } from '../../text/lists.ts';
import { type Finding, readFindings, type Seen, shortDigest } from '../findings/finding.ts';
import { seenByFirstRelease } from '../findings/migration.ts';
import { digestOfFile, locationOf, type Place, portableName, seenNow, UNKNOWN } from '../findings/seen.ts';
import { outputOf } from './brief.ts';
import type { Packet } from './packet-list.ts';
import type { PlannedPacket } from './plan.ts';
import type { PacketRecord, RecordedPacket } from './record.ts';

const MOST_TOKENS_READ_AHEAD = 10_000_000;

export interface JudgedPacket extends Pick<Packet, 'state' | 'changed'> {
  packet: PlannedPacket;
  /** It may still lie under an older id. */
  finding: Finding | undefined;
  recorded: RecordedPacket;
}

export interface Judgement {
  judged: JudgedPacket[];
  findings: Map<string, Finding>;
  /** The findings whose front matter is yet to be written. */
  unsealed: Set<Finding>;
}

/** Gives each packet its finding: the one of its id, or else one about its files whose own packet is gone. */
function matchFindings(planned: PlannedPacket[], findings: Map<string, Finding>, place: Place): Map<string, Finding> {
  const matched = new Map(planned.flatMap(({ id }) => (findings.has(id) ? [[id, findings.get(id) as Finding]] : [])));
  const homeless = [...findings.values()].filter(({ id, seen }) => seen && !matched.has(id));
  if (homeless.length === 0) return matched;
  const keysOf = (row: string, names: string[]): string[] =>
    (names.length > 0 ? names : ['']).map((it) => `${row} ${it}`);
  const places = planned.flatMap(({ id, row, paths }) =>
    keysOf(
      row,
      paths.map((path) => portableName(place, path)),
    ).map((key) => ({ id, key })),
  );
  const holders = groupBy(places, ({ key }) => key);
  for (const finding of homeless) {
    const keys = keysOf(finding.seen?.row ?? '', Object.keys(finding.seen?.files ?? {}));
    const free = keys.flatMap((key) => holders.get(key) ?? []).filter(({ id }) => !matched.has(id));
    const [best] = [...groupBy(free, ({ id }) => id)].sort(([, a], [, b]) => b.length - a.length);
    if (best) matched.set(best[0], finding);
  }
  return matched;
}

/** The packets' states, from the findings' front matter. The record serves only a finding that was written since. */
export function judgePackets(
  files: Files,
  place: Place,
  planned: PlannedPacket[],
  earlier: PacketRecord | undefined,
  statsOf: (path: string) => { size: number; changed: number } | undefined,
): Judgement {
  const findings = readFindings(files, place.workspace);
  const before = new Map(earlier?.packets.map((packet) => [packet.id, packet]));
  const pathsByName = new Map(planned.flatMap(({ paths }) => paths.map((path) => [portableName(place, path), path])));

  function seenForNew({ id, text, seen }: Finding): Seen | undefined {
    const briefed = before.get(id);
    const stats = files.stat(place.workspace.pathOf(outputOf(id)));
    if (!briefed || !stats || briefed.text === text) return undefined;
    if (briefed.trace) return seen ? undefined : seenByFirstRelease(files, place, briefed, stats);
    if (briefed.handed) return briefed.handed;
    // Nobody was asked for an update, so this is a correction of the old text.
    if (seen && briefed.state === 'done') return undefined;
    const now = seenNow(files, place, briefed);
    for (const path of briefed.paths) {
      const name = portableName(place, path);
      const isOlder = (statsOf(path)?.changed ?? Number.POSITIVE_INFINITY) < stats.mtimeMs;
      if (!isOlder && briefed.stamp !== stampOf(briefed)) now.files[name] = briefed.seen?.files[name] ?? UNKNOWN;
    }
    return now;
  }

  function stampOf({ paths, lines }: Pick<RecordedPacket, 'paths' | 'lines'>): string {
    return shortDigest(JSON.stringify([lines, paths.map((path) => [path, statsOf(path)])]));
  }

  function changedSince(seen: Seen, now: Seen): string[] {
    return unique([...Object.keys(now.files), ...Object.keys(seen.files)]).filter((name) => {
      const path = pathsByName.get(name);
      if (path === undefined || seen.files[name] === undefined) return true;
      const isCutAlike = name in now.files && Boolean(seen.lines) === Boolean(now.lines);
      return seen.files[name] !== (isCutAlike ? now.files[name] : digestOfFile(files, locationOf(place, path)));
    });
  }

  const unsealed = new Set<Finding>();
  for (const finding of findings.values()) {
    const seen = finding.isSealed ? undefined : seenForNew(finding);
    if (seen) unsealed.add(Object.assign(finding, { seen }));
  }
  const matched = matchFindings(planned, findings, place);
  const mayRead = sum(planned, ({ tokens }) => tokens) <= MOST_TOKENS_READ_AHEAD;
  const judged = planned.map((packet): JudgedPacket => {
    const { id, row, paths, lines } = packet;
    const [finding, briefed, stamp] = [matched.get(id), before.get(id), stampOf(packet)];
    const known = briefed?.stamp === stamp ? briefed.seen : undefined;
    const seen = known ?? (finding || mayRead ? seenNow(files, place, packet) : undefined);
    const changed = finding?.seen && seen && changedSince(finding.seen, seen);
    const state = finding ? (changed?.length === 0 ? 'done' : 'stale') : 'waiting';
    const handed = finding?.text === briefed?.text ? briefed?.handed : undefined;
    const recorded = { id, row, paths, lines, stamp, seen, handed, state, text: finding?.text };
    const isKnown = changed?.length && !Object.values(finding?.seen?.files ?? {}).includes(UNKNOWN);
    return {
      packet,
      finding,
      recorded,
      state,
      ...(isKnown && { changed: changed.map((it) => pathsByName.get(it) ?? it) }),
    };
  });
  return { judged, findings, unsealed };
}
